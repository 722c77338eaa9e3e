#include "sim/engine/publisher.hpp"

#include <set>
#include <utility>

#include "sim/config/input_error.hpp"

namespace fuseloop {
namespace {

/// Files, plots and expectations find a signal or a metric by its name.
void check_names(const Signals& signals) {
  std::set<std::string_view> names;
  for (const Signal& signal : signals.scalars) {
    if (!names.insert(signal.name).second) {
      throw InputError("two components publish a signal named " + signal.name);
    }
  }
  names.clear();
  for (const MetricSource& source : signals.metrics) {
    const std::string& name = source.metric.name;
    // It becomes a column in SQL, where letter case tells no two apart.
    const bool is_plain =
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.") == std::string::npos;
    if (!is_plain || name.find('.') == std::string::npos) {
      throw InputError("a component publishes a metric named " + name +
                       "; name it group.name, in small letters, digits and underscores");
    }
    if (!names.insert(name).second) {
      throw InputError("two components publish a metric named " + name);
    }
  }
}

}  // namespace

void Publisher::declare(Signals signals) {
  check_names(signals);
  signals_ = std::move(signals);
  frame_.resize(signals_.scalars.size());
  for (const EventSource& source : signals_.events) {
    event_levels_.push_back(source.level());
  }
}

void Publisher::attach(Recorder& recorder) {
  recorder.begin(signals_.scalars);
  recorders_.push_back(&recorder);
}

void Publisher::observe(const OdometryReading& reading) {
  tell(&Recorder::record_odometry, reading);
  agent_.observe(reading);
}

void Publisher::observe(const RangeScan& scan) {
  tell(&Recorder::record_ranges, scan);
  agent_.observe(scan);
}

void Publisher::observe(const LandmarkScan& scan) {
  tell(&Recorder::record_scan, scan);
  agent_.observe(scan);
}

void Publisher::observe(const CameraFrame& frame) {
  tell(&Recorder::record_image, frame);
  agent_.observe(frame);
}

void Publisher::publish_frame(Time now) {
  for (std::size_t index = 0; index < event_levels_.size(); ++index) {
    const auto& [kind, detail, read_level] = signals_.events[index];
    const double level = read_level();
    if (std::exchange(event_levels_[index], level) < level) {
      mark({now, kind, detail});
    }
  }
  std::ranges::transform(signals_.scalars, frame_.begin(),
                         [](const Signal& signal) { return signal.read(); });
  tell(&Recorder::record_frame, Frame{now, frame_});
  if (std::exchange(snapshot_wanted_, false)) {
    take_snapshot(now);
  }
}

void Publisher::take_snapshot(Time now) const {
  tell(&Recorder::record_snapshot, now);
  for (const GridSource& source : signals_.grids) {
    for (const Grid& grid : source.draw()) {
      tell(&Recorder::record_grid, now, grid);
    }
  }
}

}  // namespace fuseloop
