// Sets of alternatives that a scenario picks from by name, as in `type = "route"`.
#pragma once

#include <memory>
#include <stdexcept>

#include "fusion/core/briefing.hpp"
#include "fusion/core/fields.hpp"

namespace fuseloop {

/// Makes a fresh component for each run.
template <typename Interface>
using Factory = std::function<std::unique_ptr<Interface>(const Briefing&)>;

/// The implementations of one interface. Each has a nested struct Options with
/// describe(Fields&, const Context&), and a constructor from (const Options&, const Briefing&).
template <typename Interface, typename Context = RobotSpec>
class Kinds {
 public:
  /// Throws std::invalid_argument if the name is taken.
  template <std::derived_from<Interface> Component>
  void add(std::string name, std::string doc) {
    if (std::ranges::find(kinds_, name, &Kind::name) != kinds_.end()) {
      throw std::invalid_argument("the registry already has a component named " + name);
    }
    kinds_.push_back({std::move(name), std::move(doc), &configure<Component>});
  }

  /// Declares keys that go with the kind of this name, but are not among its options.
  using SharedKeys = std::function<void(std::string_view name, Fields&)>;

  /// Declares `key` and the options of the kind that it names.
  Factory<Interface> choose(Fields& fields, std::string_view fallback, const Context& context,
                            std::string_view key = "type",
                            const SharedKeys& shared_keys = {}) const {
    Factory<Interface> chosen;
    std::vector<Fields::Alternative> alternatives;
    alternatives.reserve(kinds_.size());
    for (const Kind& kind : kinds_) {
      alternatives.push_back({kind.name, kind.doc, [&](Fields& options) {
                                if (shared_keys) {
                                  shared_keys(kind.name, options);
                                }
                                chosen = kind.configure(options, context);
                              }});
    }
    fields.one_of(key, fallback, alternatives);
    return chosen;
  }

  /// Declares a table [key.NAME] for each kind. Chooses all whose table is there and enabled.
  std::vector<Factory<Interface>> choose_any(Fields& fields, std::string_view key,
                                             std::string_view doc, const Context& context) const {
    std::vector<Factory<Interface>> chosen;
    const auto describe = [&](const Kind& kind, Fields& options) {
      bool enabled = true;
      options.flag("enabled", enabled, "False is as if this table were absent.");
      Factory<Interface> factory = kind.configure(options, context);
      if (enabled) {
        chosen.push_back(std::move(factory));
      }
    };
    if (!kinds_.empty()) {
      fields.table(key, doc, [&](Fields& tables) {
        for (const Kind& kind : kinds_) {
          tables.optional_table(kind.name, kind.doc, std::bind_front(describe, kind));
        }
      });
    }
    return chosen;
  }

 private:
  struct Kind {
    std::string name;
    std::string doc;
    Factory<Interface> (*configure)(Fields&, const Context&);
  };

  template <typename Component>
  static Factory<Interface> configure(Fields& fields, const Context& context) {
    typename Component::Options options;
    options.describe(fields, context);
    return [options = std::move(options)](const Briefing& briefing) {
      return std::make_unique<Component>(options, briefing);
    };
  }

  std::vector<Kind> kinds_;
};

/// The Options of a component that has none.
struct NoOptions {
  void describe(Fields& /*fields*/, const RobotSpec& /*robot*/) {}
};

}  // namespace fuseloop
