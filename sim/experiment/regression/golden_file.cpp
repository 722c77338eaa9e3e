// A golden result as TOML.
#include <fmt/format.h>

#include "sim/config/binder.hpp"
#include "sim/config/files.hpp"
#include "sim/config/output.hpp"
#include "sim/config/toml.hpp"
#include "sim/experiment/regression/golden.hpp"

namespace fuseloop {
namespace {

constexpr int kGoldenFormat = 1;

void describe_metrics(Fields& fields, std::string_view key, Domain domain,
                      std::vector<double>& values) {
  fields.table(key, "", [&](Fields& own) {
    for (const Metric& metric : known_metrics()) {
      own.real(metric.name, values.emplace_back(kUndefined), domain, "", Presence::optional);
    }
  });
}

void describe_golden_run(Fields& fields, Golden& golden) {
  std::uint64_t seed = 0;
  RunRecord run;
  fields.integer("seed", seed, unitless(0, kLargestSeed), "", Presence::required);
  fields.text("outcome", run.outcome, "", Presence::required);
  fields.text("digest", run.digest, "", Presence::required);
  fields.text("checkpoints", run.checkpoints, "", Presence::required);
  describe_metrics(fields, "metrics", unitless(-kInfinity, kInfinity), run.metrics);
  if (!golden.runs.emplace(seed, std::move(run)).second) {
    fields.reject("seed", "is there twice");
  }
}

std::string metric_lines(std::span<const double> values) {
  std::string text;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!std::isnan(values[i])) {
      text += fmt::format("{} = {}\n", known_metrics()[i].name, values[i]);
    }
  }
  return text;
}

std::string checkpoint_lines(std::string_view checkpoints) {
  constexpr std::size_t kLineLength = 90;
  std::string text;
  for (std::size_t at = 0; at < checkpoints.size(); at += kLineLength) {
    text += fmt::format("{}\n", trim_spaces(checkpoints.substr(at, kLineLength)));
  }
  return text;
}

}  // namespace

Golden Golden::read(const std::filesystem::path& file) {
  const auto source = std::make_shared<const Source>(Source{file.string(), file.parent_path()});
  Golden golden;
  bind_document(parse_toml(read_file(file, 2048 * kMebibyte), source), [&](Fields& fields) {
    int format = kGoldenFormat;
    fields.integer("format", format, unitless(kGoldenFormat, kGoldenFormat), "",
                   Presence::required);
    fields.text("platform", golden.platform, "", Presence::required);
    fields.time("checkpoint_step", golden.checkpoint_step, seconds(0.1, 1e6), "",
                Presence::required);
    describe_metrics(fields, "tolerance", unitless(0, kInfinity), golden.tolerances);
    fields.table_list("run", "", [&](Fields& own) { describe_golden_run(own, golden); });
  });
  return golden;
}

void Golden::write(const std::filesystem::path& file) const {
  std::string text = fmt::format(
      "# Written by `fuseloop test --update`, which keeps your edits to the tolerances.\n"
      "format = {}\nplatform = {}\ncheckpoint_step = {}\n\n[tolerance]\n{}",
      kGoldenFormat, toml_string(platform), to_seconds(checkpoint_step), metric_lines(tolerances));
  for (const auto& [seed, run] : runs) {
    text += fmt::format(
        "\n[[run]]\nseed = {}\noutcome = \"{}\"\ndigest = \"{}\"\ncheckpoints = '''\n{}'''\n"
        "\n[run.metrics]\n{}",
        seed, run.outcome, run.digest, checkpoint_lines(run.checkpoints),
        metric_lines(run.metrics));
  }
  OutputFile(file, any_file).commit(text);
}

}  // namespace fuseloop
