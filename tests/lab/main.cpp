// A user's program for the tests, whose experts add metrics.
#include "cli/cli.hpp"
#include "fusion/command/plain_expert.hpp"

namespace fuseloop::test {
namespace {

/// Objects to nothing. Its metrics are its `value` and whether that is above 1.
template <char Letter>
class Meter final : public PlainExpert {
 public:
  struct Options {
    double value = 1;

    void describe(Fields& fields, const RobotSpec& /*robot*/) {
      fields.real("value", value, metres(0, 100), "What it reports.");
    }
  };

  Meter(const Options& options, const Briefing& briefing)
      : PlainExpert(std::string(1, Letter), briefing), value_(options.value) {}

  void publish(Signals& signals) const override {
    signals.add_metric(Letter + std::string(".value"), "m", "", [this] { return value_; });
    signals.add_metric(
        Letter + std::string(".high"), "", "", [this] { return value_ > 1 ? 1.0 : 0.0; },
        Metric::Kind::yes_or_no);
  }

 private:
  double consistency(Command /*command*/, const Situation& /*situation*/) const override {
    return 1;
  }

  double value_;
};

}  // namespace
}  // namespace fuseloop::test

// NOLINTNEXTLINE(bugprone-exception-escape): a name that is taken should end the program.
int main(int argc, char** argv) {
  auto registry = fuseloop::Registry::built_in();
  registry.experts.add<fuseloop::test::Meter<'z'>>("z", "A meter.");
  registry.experts.add<fuseloop::test::Meter<'a'>>("a", "Another.");
  return fuseloop::run_command_line(argc, argv, std::move(registry));
}
