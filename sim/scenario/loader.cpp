#include "sim/scenario/loader.hpp"

#include <set>
#include <utility>

#include <fmt/format.h>

#include "sim/config/binder.hpp"
#include "sim/config/files.hpp"
#include "sim/config/input_error.hpp"
#include "sim/config/schema.hpp"
#include "sim/config/toml.hpp"
#include "sim/scenario/bundle.hpp"
#include "sim/scenario/dropped_tables.hpp"
#include "sim/scenario/stored_defaults.hpp"
#include "sim/scenario/world_size.hpp"

namespace fuseloop {
namespace {

constexpr std::size_t kLongestChain = 32;
constexpr std::size_t kLargestScenario = 16 * kMebibyte;

/// `chain` holds the files that extend this one.
std::filesystem::path find_base(const Value& extends, std::span<const std::filesystem::path> chain,
                                const Bundle& bundle) {
  try {
    if (extends.as<std::string>() == nullptr) {
      throw InputError("must be the path of a file, or the name of a bundled scenario");
    }
    std::filesystem::path base =
        bundle.find_scenario(*extends.as<std::string>(), extends.source->folder);
    const auto is_base = [&](const auto& file) { return std::filesystem::equivalent(file, base); };
    if (std::ranges::any_of(chain, is_base)) {
      throw InputError("leads round in a circle");
    }
    if (chain.size() >= kLongestChain) {
      throw InputError(fmt::format("a chain of extends may have at most {} files", kLongestChain));
    }
    return base;
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("{}: extends = {}: {}", extends.place(), extends.excerpt(), error.what()));
  }
}

/// Without `describe`, stored defaults stay as written.
Value read_chain(std::vector<std::filesystem::path> chain, const Bundle& bundle,
                 const Fields::Body& describe) {
  const std::filesystem::path file = chain.back();
  const Source source{file.string(), file.parent_path(), -static_cast<int>(chain.size())};
  const std::string text = read_file(file, kLargestScenario);
  Value document = parse_toml(text, std::make_shared<const Source>(source));
  if (const auto extends = document.as<Value::Table>()->extract("extends")) {
    chain.push_back(find_base(extends.mapped(), chain, bundle));
    Value own = std::exchange(document, read_chain(std::move(chain), bundle, describe));
    merge(document, std::move(own));
  }
  if (describe) {
    flag_stored_defaults(document, file, text, describe);
  }
  return document;
}

}  // namespace

Value read_scenario_document(const std::filesystem::path& file, const Bundle& bundle) {
  return read_chain({file}, bundle, nullptr);
}

bool is_sweep_document(const Value& document) {
  static const std::set<std::string_view> sweep_keys{
      "format", "description", "scenario", "seeds", "baseline", "samples", "sample_seed", "vary"};
  return (document.find("scenario") != nullptr || document.find("vary") != nullptr) &&
         std::ranges::all_of(*document.as<Value::Table>(),
                             [](const auto& entry) { return sweep_keys.contains(entry.first); });
}

Fields::Body ScenarioLoader::description() {
  return [this](Fields& fields) { Scenario().describe(fields, registry_, maps_); };
}

Value ScenarioLoader::read(const std::filesystem::path& file) {
  return read_chain({file}, bundle_, description());
}

Scenario ScenarioLoader::load(const std::string& name_or_path,
                              std::span<const std::string> overrides) {
  const std::filesystem::path file = bundle_.find_scenario(name_or_path);
  Value document = read(file);
  for (const std::string& assignment : overrides) {
    apply_override(document, assignment);
  }
  return bind(document, file.stem().string());
}

Scenario ScenarioLoader::bind(const Value& document, std::string name) {
  if (is_sweep_document(document)) {
    throw InputError(document.source->name +
                     ": is a sweep file, since it has `scenario` or [[vary]]; give it to `fuseloop "
                     "sweep`, or give its scenario to this command");
  }
  Scenario scenario;
  scenario.name = std::move(name);
  scenario.resolved =
      bind_document(document, [&](Fields& fields) { scenario.describe(fields, registry_, maps_); });
  std::ranges::move(dropped_table_notes(document), std::back_inserter(scenario.resolved.notes));

  // Run folders and sweeps store it in this form, and must be able to read it again.
  if (scenario.resolved.to_toml().size() > kLargestScenario) {
    throw InputError(fmt::format(
        "{}: with its defaults and all that it extends, it is larger than the limit of {} MiB",
        document.source->name, kLargestScenario / kMebibyte));
  }
  std::vector<std::string> scripted;
  for (const ScriptEvent& event : scenario.events) {
    if (const std::string* obstacle = event.obstacle()) {
      scripted.push_back(*obstacle);
    }
  }
  if (std::set(scripted.begin(), scripted.end()).size() > kMostMovers) {
    throw InputError(fmt::format("{}: events may name at most {} obstacles",
                                 document.find("events")->place(), kMostMovers));
  }
  if (scenario.target) {
    scripted.push_back(scenario.target->name);
  }
  scenario.world.prepare(scripted);
  return scenario;
}

std::string ScenarioLoader::schema() { return json_schema("A fuseloop scenario.", description()); }

std::string ScenarioLoader::reference() { return reference_tables(description()); }

}  // namespace fuseloop
