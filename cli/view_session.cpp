#include "cli/view_session.hpp"

#include <fmt/format.h>

#include "sim/config/input_error.hpp"
#include "sim/experiment/shell.hpp"
#include "sim/scenario/bundle.hpp"
#include "sim/storage/run_folder.hpp"

namespace fuseloop {
namespace {

constexpr Time kNoticeLife = std::chrono::seconds(4);

/// An editor may remove a file for a moment as it saves, which counts as one more change.
std::filesystem::file_time_type stamp_of(const std::filesystem::path& file) {
  std::error_code missing;
  return last_write_time(file, missing);
}

}  // namespace

ViewSession::ViewSession(ScenarioArguments input, const ScenarioLoader& loader, bool is_driven)
    : input_(std::move(input)), loader_(loader), is_driven_(is_driven) {
  if (StoredRun::is_in(input_.scenario)) {
    stored_.emplace(input_.scenario);
    // Or a bundled scenario of the folder's name would take its place.
    input_.scenario = StoredRun::scenario_file(input_.scenario);
  }
  if (stored_ && !is_driven && !input_.seed && input_.overrides.empty()) {
    auto [source, caveat] = stored_->show(load_and_watch());
    source_ = std::move(source);
    playback_ = std::dynamic_pointer_cast<Playback>(source_);
    notice_ = {std::move(caveat), false};
  } else {
    start(new_drive());
  }
}

Scenario ViewSession::load_scenario(std::vector<std::string> overrides) const {
  if (is_driven_) {
    overrides.emplace_back("expect=[]");  // They were of the agent's own driving.
  }
  ScenarioArguments input = input_;
  std::ranges::move(overrides, std::back_inserter(input.overrides));
  ScenarioLoader fresh = loader_;  // One that has been used remembers maps, edited or not.
  Scenario scenario = input.load(fresh);
  if (stored_) {
    scenario.name = stored_->result().scenario;
  }
  return scenario;
}

TimedCommands ViewSession::new_drive() const {
  return is_driven_ ? TimedCommands{{{Time{}, Command{}}}} : TimedCommands{};
}

void ViewSession::start(TimedCommands drive) {
  source_ = playback_ = std::make_shared<Playback>(load_and_watch(), std::move(drive));
}

Scenario ViewSession::load_and_watch() {
  const std::filesystem::path file = loader_.bundle().find_scenario(input_.scenario);
  watch_file(file);
  watch_sources(read_scenario_document(file, loader_.bundle()));
  Scenario scenario = load_scenario({});
  for (const Resolved::Section& section : scenario.resolved.sections) {
    for (const Resolved::Entry& entry : section.entries) {
      watch_file(entry.file);
    }
  }
  return scenario;
}

void ViewSession::watch_file(const std::filesystem::path& file) {
  if (!file.empty() && !watched_.contains(file)) {
    watched_[file] = stamp_of(file);
  }
}

void ViewSession::watch_sources(const Value& value) {
  if (value.source) {
    watch_file(value.source->name);
  }
  if (const auto* table = value.as<Value::Table>()) {
    for (const auto& [key, inner] : *table) {
      watch_sources(inner);
    }
  }
}

void ViewSession::attempt(const std::function<std::string()>& action) {
  try {
    notice_ = {action(), false};
  } catch (const InputError& error) {
    notice_ = {error.what(), true};
  } catch (const std::filesystem::filesystem_error& error) {
    notice_ = {fmt::format("{}: {}", error.path1().string(), error.code().message()), true};
  }
  noticed_at_ = std::chrono::steady_clock::now();
}

void ViewSession::reload_if_edited() {
  const bool is_lasting = notice_.is_error || !playback_;
  if (!is_lasting && std::chrono::steady_clock::now() > noticed_at_ + kNoticeLife) {
    notice_ = {};
  }
  bool is_edited = false;
  for (auto& [file, stamp] : watched_) {
    const auto newest = stamp_of(file);
    is_edited = std::exchange(stamp, newest) != newest || is_edited;
  }
  if (is_edited) {
    attempt([&] {
      start(is_driven_ ? playback_->driven() : TimedCommands{});
      return "Reloaded.";
    });
  }
}

void ViewSession::shift_seed(int by) {
  // The last seed that was asked for may have failed to start, and must be passed all the same.
  const std::int64_t seed =
      asked_seed_.value_or(static_cast<std::int64_t>(source_->history().scene.seed)) + by;
  asked_seed_ = std::clamp<std::int64_t>(seed, 0, kLargestSeed);
  input_.seed = std::to_string(*asked_seed_);
  attempt([&] {
    start(new_drive());
    return "";
  });
}

void ViewSession::forget_drive() {
  attempt([&] {
    start(new_drive());
    return "";
  });
}

void ViewSession::save_drive() {
  attempt([&] {
    TimedCommands drive = playback_->driven();
    drive.entries.push_back({playback_->next_free_instant(), {}});
    std::string commands;
    for (const auto& [from, command] : drive.entries) {
      commands += fmt::format("[{}, {}, {}], ", to_seconds(from), command.speed, command.steering);
    }
    const Scenario scenario = load_scenario({"agent.commands=[" + commands + "]"});
    std::string folder = "drive-1";
    for (int number = 2; std::filesystem::exists(folder); ++number) {
      folder = fmt::format("drive-{}", number);
    }
    run_into_folder(scenario, scenario.seed, folder);
    return fmt::format("Saved. `{} view {}` repeats the drive.", program_name(), folder);
  });
}

}  // namespace fuseloop
