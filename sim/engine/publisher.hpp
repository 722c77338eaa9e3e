// Hands the one stream of records to a run's recorders.
#pragma once

#include "fusion/core/readings.hpp"
#include "sim/trace/records.hpp"

namespace fuseloop {

/// It stands between the sensors and the agent, so that recorders hear each reading too.
class Publisher final : public ReadingListener {
 public:
  explicit Publisher(ReadingListener& agent) : agent_(agent) {}

  /// Once, before any recorder. Throws InputError if a name is taken or ill-formed.
  void declare(Signals signals);
  const Signals& signals() const { return signals_; }
  void attach(Recorder& recorder);

  void observe(const OdometryReading& reading) override;
  void observe(const RangeScan& scan) override;
  void observe(const LandmarkScan& scan) override;
  void observe(const CameraFrame& frame) override;

  void mark(const Mark& mark) const { tell(&Recorder::record_mark, mark); }
  /// The next frame is followed by every grid.
  void ask_for_snapshot() { snapshot_wanted_ = true; }
  /// Samples the events and the signals.
  void publish_frame(Time now);

 private:
  template <typename Method, typename... Records>
  void tell(Method method, const Records&... records) const {
    for (Recorder* recorder : recorders_) {
      (recorder->*method)(records...);
    }
  }
  void take_snapshot(Time now) const;

  ReadingListener& agent_;
  Signals signals_;
  std::vector<Recorder*> recorders_;
  std::vector<double> frame_;
  std::vector<double> event_levels_;
  bool snapshot_wanted_ = false;
};

}  // namespace fuseloop
