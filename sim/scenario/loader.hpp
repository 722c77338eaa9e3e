// From files to a Scenario: defaults, then `extends`, then the file, then overrides.
#pragma once

#include "sim/config/value.hpp"
#include "sim/scenario/bundle.hpp"
#include "sim/scenario/scenario.hpp"

namespace fuseloop {

/// A file merged over all that it extends, just as written. Throws InputError.
Value read_scenario_document(const std::filesystem::path& file, const Bundle& bundle);

/// Tells a sweep file from a scenario, also from one with a stray `scenario` key.
bool is_sweep_document(const Value& document);

/// Scenarios from one loader share the maps that they have in common. All throw InputError.
class ScenarioLoader {
 public:
  explicit ScenarioLoader(Registry registry = Registry::built_in(), Bundle bundle = Bundle())
      : registry_(std::move(registry)), bundle_(std::move(bundle)) {}

  const Bundle& bundle() const { return bundle_; }

  /// Each override is "KEY=VALUE".
  Scenario load(const std::string& name_or_path, std::span<const std::string> overrides = {});
  /// The two halves of load(), between which a document may be changed. In what read() gives, a
  /// stored scenario's defaults follow such changes.
  Value read(const std::filesystem::path& file);
  Scenario bind(const Value& document, std::string name);

  std::string schema();
  /// Every key, as Markdown.
  std::string reference();

 private:
  Fields::Body description();

  Registry registry_;
  Bundle bundle_;
  MapLibrary maps_;
};

}  // namespace fuseloop
