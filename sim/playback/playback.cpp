#include "sim/playback/playback.hpp"

#include <ranges>

#include "sim/playback/replay_cursor.hpp"

namespace fuseloop {
namespace {

/// The wall time that a seek should take at most, and how many cursors may wait to ensure it.
constexpr Time kLongestSeek = std::chrono::milliseconds(60);
constexpr std::int64_t kMostWaitingCursors = 16;
/// Playing on past a waiting cursor should not use it up.
constexpr Time kLeastGain = std::chrono::seconds(5);

}  // namespace

Playback::Playback(Scenario scenario, TimedCommands drive)
    : scenario_(std::move(scenario)),
      drive_(std::move(drive)),
      lead_(std::make_unique<ReplayCursor>(scenario_, drive_, &history_)),
      shown_(std::make_unique<ReplayCursor>(scenario_, drive_)) {}

Playback::~Playback() = default;

Time Playback::horizon() const { return lead_->position(); }

Time Playback::next_free_instant() const {
  using std::chrono::milliseconds;
  // After a reload, the commands may reach further than the new run has got.
  return std::max<Time>(floor<milliseconds>(horizon()) + milliseconds(1),
                        drive_.entries.empty() ? Time{} : drive_.entries.back().from);
}

void Playback::drive(Command desired) {
  if (desired != drive_.at(Time::max()) && !history_.result) {
    drive_.entries.push_back({next_free_instant(), desired});
  }
}

const RunResult& Playback::finish() {
  while (!history_.result) {
    complete(kNoDeadline);
  }
  return *history_.result;
}

bool Playback::lead_to(Time time, Deadline deadline) {
  if (history_.result) {
    return true;
  }
  const auto started = std::chrono::steady_clock::now();
  const bool is_there = lead_->advance(time, deadline);
  lead_cost_ += std::chrono::steady_clock::now() - started;
  return is_there;
}

bool Playback::reach(Time time, Deadline deadline) {
  // With the next frame known, motion can be shown smoothly.
  if (!lead_to(time + to_time(scenario_.robot.control_period()), deadline)) {
    return false;
  }
  time = std::min(time, horizon());
  choose_cursor(time);
  return shown_->advance(time, deadline);
}

void Playback::choose_cursor(Time time) {
  if (shown_->position() > time) {
    shown_.reset();
  }
  for (std::unique_ptr<ReplayCursor>& cursor : std::views::reverse(waiting_)) {
    if (cursor && cursor->position() <= time &&
        (!shown_ || cursor->position() > shown_->position() + kLeastGain)) {
      shown_ = std::move(cursor);
    }
  }
  if (!shown_) {
    shown_ = std::make_unique<ReplayCursor>(scenario_, drive_);
  }
}

const Moment& Playback::moment(Grids grids) {
  if (!moment_ || moment_->sample.time != shown_->frame_time() ||
      moment_->is_last != shown_->has_ended() || moment_grids_ < grids) {
    moment_grids_ = grids;
    return moment_.emplace(shown_->moment(grids));
  }
  return *moment_;
}

bool Playback::prepare(Deadline deadline) {
  if (!complete(deadline)) {
    return false;
  }
  const std::int64_t count = std::min(lead_cost_ / kLongestSeek, kMostWaitingCursors);
  waiting_.resize(static_cast<std::size_t>(count));
  Time place{};
  for (std::unique_ptr<ReplayCursor>& cursor : waiting_) {
    place += horizon() / (count + 1);
    if (!cursor) {
      cursor = std::make_unique<ReplayCursor>(scenario_, drive_);
    }
    if (!cursor->advance(place, deadline)) {
      return false;
    }
  }
  return true;
}

}  // namespace fuseloop
