#pragma once

#include <map>
#include <utility>

#include "cli/command.hpp"
#include "render/player/session.hpp"
#include "sim/playback/stored_run.hpp"

namespace fuseloop {

/// A scenario's file, as the viewer watches it.
class ViewSession final : public Session {
 public:
  /// Throws InputError if the scenario is bad from the start.
  ViewSession(ScenarioArguments input, const ScenarioLoader& loader, bool is_driven);

  std::shared_ptr<RunSource> source() const override { return source_; }
  const Notice& notice() const override { return notice_; }
  void reload_if_edited() override;
  void shift_seed(int by) override;

  bool is_driven() const override { return is_driven_; }
  void steer(Command desired) override { playback_->drive(desired); }
  void forget_drive() override;
  void save_drive() override;

 private:
  Scenario load_scenario(std::vector<std::string> overrides) const;
  Scenario load_and_watch();
  void start(TimedCommands drive);
  /// A drive is at a standstill until a key is pressed.
  TimedCommands new_drive() const;
  void watch_file(const std::filesystem::path& file);
  void watch_sources(const Value& value);
  /// Its return value, or its InputError, becomes the notice.
  void attempt(const std::function<std::string()>& action);

  ScenarioArguments input_;
  std::optional<std::int64_t> asked_seed_;
  const ScenarioLoader& loader_;
  bool is_driven_;
  std::optional<StoredRun> stored_;
  std::shared_ptr<RunSource> source_;
  std::shared_ptr<Playback>
      playback_;  // The same, or null for a stored run that cannot be repeated.
  std::map<std::filesystem::path, std::filesystem::file_time_type> watched_;
  Notice notice_;
  std::chrono::steady_clock::time_point noticed_at_;
};

}  // namespace fuseloop
