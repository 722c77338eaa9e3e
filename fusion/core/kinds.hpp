// Sets of alternatives that a scenario picks from by name, as in `type = "route"`.
#pragma once

#include <memory>

#include "fusion/core/briefing.hpp"
#include "fusion/core/fields.hpp"

namespace fuseloop {

/// Makes a fresh component for each run.
template <typename Interface>
using Factory = std::function<std::unique_ptr<Interface>(const Briefing&)>;

/// The implementations of one interface. Each has a nested struct Options with
/// describe(Fields&, const RobotSpec&), and a constructor from (const Options&, const Briefing&).
template <typename Interface>
class Kinds {
 public:
  template <std::derived_from<Interface> Component>
  void add(std::string name, std::string doc) {
    kinds_.push_back({std::move(name), std::move(doc), &configure<Component>});
  }

  /// Declares `key` and the options of the kind that it names.
  Factory<Interface> choose(Fields& fields, std::string_view fallback, const RobotSpec& robot,
                            std::string_view key = "type") const {
    Factory<Interface> chosen;
    std::vector<Fields::Alternative> alternatives;
    alternatives.reserve(kinds_.size());
    for (const Kind& kind : kinds_) {
      alternatives.push_back(
          {kind.name, kind.doc, [&](Fields& options) { chosen = kind.configure(options, robot); }});
    }
    fields.one_of(key, fallback, alternatives);
    return chosen;
  }

 private:
  struct Kind {
    std::string name;
    std::string doc;
    Factory<Interface> (*configure)(Fields&, const RobotSpec&);
  };

  template <typename Component>
  static Factory<Interface> configure(Fields& fields, const RobotSpec& robot) {
    typename Component::Options options;
    options.describe(fields, robot);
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
