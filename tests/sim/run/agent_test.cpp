// The line between the agent and the rest of a run.
#include "sim/run/simulation.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

namespace fuseloop::test {
namespace {

using namespace std::chrono_literals;

/// Gives a run's readings to an agent of its own, and asks that for a command in each cycle.
struct Understudy final : Recorder {
  explicit Understudy(std::unique_ptr<Agent> fresh) : agent(std::move(fresh)) {}

  void record_odometry(const OdometryReading& reading) override { agent->observe(reading); }
  void record_ranges(const RangeScan& scan) override { agent->observe(scan); }
  void record_scan(const LandmarkScan& scan) override { agent->observe(scan); }
  void record_image(const CameraFrame& frame) override { agent->observe(frame); }
  void record_frame(const Frame& frame) override {
    const Command command = agent->control(frame.time);
    speeds.push_back(command.speed);
    steerings.push_back(command.steering);
  }

  std::unique_ptr<Agent> agent;
  std::vector<double> speeds;
  std::vector<double> steerings;
};

TEST_CASE("a run's deliveries, fed to a fresh controller, give the same commands") {
  const auto [name, change] = GENERATE(table<std::string, std::string>({
      {"showcase", "sensors.odometry={latency=0.07, dropout=0.5}"},
      {"field", "sensors.rangers={latency=0.15, rate=13}"},
      {"kidnapped", "localizer={type='particle', particles=50}"},
      {"failing_sensor", "seed=2"},
  }));
  INFO(name);
  const Scenario scenario = ScenarioLoader().load(name, std::array{change});
  Simulation simulation(scenario, scenario.seed);
  Understudy understudy(scenario.agent(simulation.briefing()));
  Recording run;
  simulation.attach(understudy);
  simulation.attach(run);
  simulation.run();

  // The last frame is the end of the run, and no cycle.
  const auto in_cycles = [](std::vector<double> values) {
    values.pop_back();
    return values;
  };
  CHECK(std::ranges::max(understudy.speeds) > 0.9);
  CHECK(in_cycles(understudy.speeds) == in_cycles(run.series.at("command.speed")));
  CHECK(in_cycles(understudy.steerings) == in_cycles(run.series.at("command.steering")));
}

}  // namespace
}  // namespace fuseloop::test
