#include "sim/kernel/scheduler.hpp"

#include "tests/support/catch.hpp"

namespace fuseloop::test {
namespace {

using namespace std::chrono_literals;

void run_to(Scheduler& scheduler, Time limit, Phase phase = Phase::publish) {
  while (scheduler.run_next(limit, phase)) {
  }
}

TEST_CASE("events run by time, then phase, then source, whatever the order of scheduling") {
  Scheduler scheduler;
  std::string order;
  const auto source = [&](Phase phase, char letter) {
    return scheduler.add_source(phase, [&order, letter] { order += letter; });
  };
  const auto control = source(Phase::control, 'c');
  const auto first = source(Phase::sample, '1');
  const auto second = source(Phase::sample, '2');
  const auto physics = source(Phase::physics, 'p');
  scheduler.schedule(physics, 2ns);
  for (const auto id : {second, control, physics, first}) {
    scheduler.schedule(id, 1ns);
  }
  run_to(scheduler, 1ns, Phase::sample);
  CHECK(order == "p12");
  run_to(scheduler, 2ns);
  CHECK(order == "p12cp");
}

TEST_CASE("a delay line keeps order and latency, with many messages in flight") {
  const Time latency = GENERATE(0ms, 30ms, 100ms, 350ms);
  Scheduler scheduler;
  std::vector<Time> received;
  DelayLine<Time> line(scheduler, Phase::deliver, latency, [&](Time sent) {
    CHECK(scheduler.now() == sent + latency);
    received.push_back(sent);
  });
  scheduler.add_at_rate(Phase::sample, 10, [&] { line.send(scheduler.now()); });
  run_to(scheduler, 1s + latency);
  CHECK(received.size() == 11);
  CHECK(std::ranges::is_sorted(received));
}

}  // namespace
}  // namespace fuseloop::test
