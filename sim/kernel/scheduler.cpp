#include "sim/kernel/scheduler.hpp"

#include <algorithm>

namespace fuseloop {
namespace {

constexpr int kPhaseShift = 32;

}  // namespace

Scheduler::SourceId Scheduler::add_source(Phase phase, Handler handler) {
  sources_.push_back({phase, std::move(handler)});
  return static_cast<SourceId>(sources_.size() - 1);
}

void Scheduler::schedule(SourceId source, Time time) {
  const auto index = static_cast<std::uint64_t>(source);
  heap_.push_back({time, static_cast<std::uint64_t>(sources_[index].phase) << kPhaseShift | index});
  std::ranges::push_heap(heap_, std::greater{});
}

void Scheduler::add_periodic(Phase phase, double period, Handler handler, std::int64_t first) {
  const SourceId id = add_source(phase, std::move(handler));
  sources_.back().period = period;
  sources_.back().ticks = first;
  schedule_tick(id);
}

void Scheduler::schedule_tick(SourceId id) {
  Source& source = sources_[static_cast<std::size_t>(id)];
  schedule(id, tick(source.ticks++, source.period));
}

bool Scheduler::run_next(Time limit, Phase phase) {
  const Event last_allowed{limit, ((static_cast<std::uint64_t>(phase) + 1) << kPhaseShift) - 1};
  if (heap_.empty() || heap_.front() > last_allowed) {
    return false;
  }
  std::ranges::pop_heap(heap_, std::greater{});
  const Event event = heap_.back();
  heap_.pop_back();

  now_ = event.time;
  const auto index = static_cast<std::uint32_t>(event.phase_and_source);
  if (sources_[index].period > 0) {
    schedule_tick(static_cast<SourceId>(index));
  }
  sources_[index].handler();
  return true;
}

}  // namespace fuseloop
