#include "sim/scenario/loader.hpp"

#include <set>

#include <fmt/format.h>

#include "sim/config/binder.hpp"
#include "sim/config/files.hpp"
#include "sim/config/input_error.hpp"
#include "sim/config/schema.hpp"
#include "sim/config/toml.hpp"
#include "sim/scenario/bundle.hpp"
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

Value read_chain(std::vector<std::filesystem::path> chain, const Bundle& bundle) {
  const std::filesystem::path file = chain.back();
  const Source source{file.string(), file.parent_path(), -static_cast<int>(chain.size())};
  Value document =
      parse_toml(read_file(file, kLargestScenario), std::make_shared<const Source>(source));
  const auto extends = document.as<Value::Table>()->extract("extends");
  if (!extends) {
    return document;
  }
  chain.push_back(find_base(extends.mapped(), chain, bundle));
  Value merged = read_chain(std::move(chain), bundle);
  merge(merged, std::move(document));
  return merged;
}

}  // namespace

Value read_scenario_document(const std::filesystem::path& file, const Bundle& bundle) {
  return read_chain({file}, bundle);
}

bool is_sweep_document(const Value& document) {
  return document.find("scenario") != nullptr || document.find("vary") != nullptr;
}

Scenario ScenarioLoader::load(const std::string& name_or_path,
                              std::span<const std::string> overrides) {
  const std::filesystem::path file = bundle_.find_scenario(name_or_path);
  Value document = read_scenario_document(file, bundle_);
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

std::string ScenarioLoader::schema() {
  return json_schema("A fuseloop scenario.",
                     [&](Fields& fields) { Scenario().describe(fields, registry_, maps_); });
}

std::string ScenarioLoader::reference() {
  return reference_tables([&](Fields& fields) { Scenario().describe(fields, registry_, maps_); });
}

}  // namespace fuseloop
