#pragma once

#include "sim/engine/judged_run.hpp"
#include "sim/trace/run_source.hpp"

namespace fuseloop {

/// All but its landmarks.
StaticScene static_scene_of(const Scenario& scenario, const Simulation& simulation);
/// None for a body that is hidden.
std::vector<std::optional<Pose>> body_poses(const World& world, Time time);

/// One pass through a run, which can stop anywhere and show what the robot has in mind.
class ReplayCursor final : private Recorder {
 public:
  /// It passes in the commands of `drive`, which may gain later ones, and fills `history` if there
  /// is one. All three must outlive it.
  ReplayCursor(const Scenario& scenario, const TimedCommands& drive, History* history = nullptr);

  /// Returns whether it has got to `time`, or to the end.
  bool advance(Time time, RunSource::Deadline deadline);
  Time position() const { return position_; }
  /// That of its last frame.
  Time frame_time() const { return sample_.time; }
  bool has_ended() const { return outcome_.has_value(); }
  Moment moment(Grids grids) const;

 private:
  void run_to_position();
  void record_landmarks(std::span<const Vec2> landmarks) override;
  void record_frame(const Frame& frame) override;
  void record_mark(const Mark& mark) override;
  void record_snapshot(Time time) override;
  void record_image(const CameraFrame& frame) override { image_ = frame.image; }
  void record_diagnosis(const Diagnosis& diagnosis) override { diagnosis_ = diagnosis; }

  JudgedRun run_;
  const TimedCommands& drive_;
  std::size_t commands_passed_ = 0;
  History* history_;
  Time position_{};
  std::optional<Outcome> outcome_;
  Sample sample_;
  Diagnosis diagnosis_;
  std::shared_ptr<const Image> image_;
};

}  // namespace fuseloop
