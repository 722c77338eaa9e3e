#pragma once

#include <stdexcept>

#include "fusion/core/fields.hpp"

namespace fuseloop {

/// The fields of a scenario that says nothing, for a program without scenarios. Many defaults are
/// computed from the robot, so options are valid only once they have been described.
class Defaults final : public Fields {
 public:
  bool visit(const Field& field) override {
    if (field.presence == Presence::required) {
      reject(field.key, "has no default");
    }
    return false;
  }
  void one_of(std::string_view key, std::string_view fallback,
              std::span<const Alternative> alternatives) override {
    const auto chosen = std::ranges::find(alternatives, fallback, &Alternative::name);
    if (chosen == alternatives.end()) {
      reject(key, "cannot be " + std::string(fallback));
    }
    chosen->body(*this);
  }
  void either(const std::vector<std::string_view>& keys) override {
    reject(keys.front(), "has no default");
  }
  /// Throws std::invalid_argument.
  [[noreturn]] void reject(std::string_view key, const std::string& reason) override {
    throw std::invalid_argument(place(key) + ": " + reason);
  }
  std::string place(std::string_view key) const override { return std::string(key); }

  void table(std::string_view /*key*/, std::string_view /*doc*/, const Body& body) override {
    body(*this);
  }
  void optional_table(std::string_view /*key*/, std::string_view /*doc*/,
                      const Body& /*body*/) override {}
  void named_tables(std::string_view /*key*/, std::string_view /*doc*/,
                    const NamedBody& /*body*/) override {}
  void table_list(std::string_view /*key*/, std::string_view /*doc*/,
                  const Body& /*body*/) override {}
};

}  // namespace fuseloop
