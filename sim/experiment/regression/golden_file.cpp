// A golden result as TOML.
#include <fstream>

#include <fmt/format.h>

#include "sim/config/binder.hpp"
#include "sim/config/files.hpp"
#include "sim/config/output.hpp"
#include "sim/config/toml.hpp"
#include "sim/experiment/regression/golden.hpp"

namespace fuseloop {
namespace {

constexpr int kGoldenFormat = 1;

using NamedValues = std::vector<Golden::Tolerance>;

/// Those that `table` has of the known metrics, and then of the components'.
NamedValues describe_metrics(Fields& fields, std::string_view key, const Value* table,
                             Domain domain) {
  NamedValues values;
  fields.table(key, "", [&](Fields& own) {
    const auto describe = [&](std::string_view name) {
      if (double value = 0; own.real(name, value, domain, "", Presence::optional)) {
        values.push_back({std::string(name), value});
      }
    };
    std::ranges::for_each(known_metrics(), describe, &Metric::name);
    if (const auto* entries = table != nullptr ? table->as<Value::Table>() : nullptr) {
      for (const auto& [name, value] : *entries) {
        if (name.find('.') != std::string::npos) {
          describe(name);
        }
      }
    }
  });
  return values;
}

void describe_golden_run(Fields& fields, const Value& table, Golden& golden) {
  std::uint64_t seed = 0;
  RunRecord run;
  fields.integer("seed", seed, unitless(0, kLargestSeed), "", Presence::required);
  fields.text("outcome", run.outcome, "", Presence::required);
  fields.text("digest", run.digest, "", Presence::required);
  fields.text("checkpoints", run.checkpoints, "", Presence::required);
  run.metrics.assign(known_metrics().size(), kUndefined);
  for (const auto& [name, value] : describe_metrics(fields, "metrics", table.find("metrics"),
                                                    unitless(-kInfinity, kInfinity))) {
    const auto known = std::ranges::find(known_metrics(), name, &Metric::name);
    if (known == known_metrics().end()) {
      run.component_metrics.push_back({name, {}, {}, value});
    } else {
      run.metrics[static_cast<std::size_t>(known - known_metrics().begin())] = value;
    }
  }
  if (!golden.runs.emplace(seed, std::move(run)).second) {
    fields.reject("seed", "is there twice");
  }
}

/// They may have any key and any value, which no field can.
GoldenInputs take_inputs(Value& document) {
  GoldenInputs inputs;
  const Value* table = document.find("inputs");
  if (table != nullptr && table->as<Value::Table>() != nullptr) {
    for (const auto& [key, value] : *table->as<Value::Table>()) {
      inputs.emplace(key, inline_toml(value));
    }
    document.as<Value::Table>()->erase("inputs");
  }
  return inputs;
}

std::string number_line(std::string_view name, double value) {
  return std::isnan(value) ? "" : fmt::format("{} = {}\n", toml_key(name), value);
}

std::string metric_lines(const RunRecord& run, const NamedValues& tolerances) {
  std::string text;
  for (const Golden::Tolerance& tolerance : tolerances) {
    text += number_line(tolerance.metric, run.metric(tolerance.metric));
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

bool Golden::is_in(const std::filesystem::path& file) {
  if (std::error_code unreadable;
      file.extension() != ".golden" || !is_regular_file(file, unreadable)) {
    return false;
  }
  std::string start(4096, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  return start.find("checkpoint_step") != std::string::npos;
}

Golden Golden::read(const std::filesystem::path& file) {
  const auto source = std::make_shared<const Source>(Source{file.string(), file.parent_path()});
  Value document = parse_toml(read_file(file, 2048 * kMebibyte), source);
  Golden golden;
  golden.inputs = take_inputs(document);
  bind_document(document, [&](Fields& fields) {
    int format = kGoldenFormat;
    fields.integer("format", format, unitless(kGoldenFormat, kGoldenFormat), "",
                   Presence::required);
    fields.text("platform", golden.platform, "", Presence::required);
    fields.time("checkpoint_step", golden.checkpoint_step, seconds(0.1, 1e6), "",
                Presence::required);
    golden.tolerances =
        describe_metrics(fields, "tolerance", document.find("tolerance"), unitless(0, kInfinity));
    std::size_t index = 0;
    fields.table_list("run", "", [&](Fields& own) {
      describe_golden_run(own, document.find("run")->as<Value::Array>()->at(index++), golden);
    });
  });
  return golden;
}

void Golden::write(const std::filesystem::path& file) const {
  std::string text = fmt::format(
      "# Written by `fuseloop test --update`, which keeps your edits to the tolerances.\n"
      "format = {}\nplatform = {}\ncheckpoint_step = {}\n\n[tolerance]\n",
      kGoldenFormat, toml_string(platform), to_seconds(checkpoint_step));
  for (const auto& [metric, value] : tolerances) {
    text += number_line(metric, value);
  }
  for (const auto& [seed, run] : runs) {
    text += fmt::format(
        "\n[[run]]\nseed = {}\noutcome = \"{}\"\ndigest = \"{}\"\ncheckpoints = '''\n{}'''\n"
        "\n[run.metrics]\n{}",
        seed, run.outcome, run.digest, checkpoint_lines(run.checkpoints),
        metric_lines(run, tolerances));
  }
  text += "\n[inputs]\n";
  for (const auto& [key, value] : inputs) {
    text += fmt::format("{} = {}\n", toml_key(key), value);
  }
  OutputFile(file, any_file).commit(text);
}

}  // namespace fuseloop
