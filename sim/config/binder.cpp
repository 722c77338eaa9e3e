#include "sim/config/binder.hpp"

#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/config/field_reader.hpp"
#include "sim/config/field_text.hpp"
#include "sim/config/files.hpp"
#include "sim/config/input_error.hpp"
#include "sim/config/problems.hpp"
#include "sim/config/toml.hpp"

namespace fuseloop {
namespace {

std::filesystem::path copy_one_file(const std::filesystem::path& file,
                                    const std::filesystem::path& folder) {
  std::filesystem::path copy = folder / file.filename();
  std::filesystem::copy_file(file, copy);
  return copy;
}

/// A default that was computed from other keys may lie outside the range.
void clamp_default(const Field::Target& target) {
  if (const auto* real = std::get_if<Field::Real>(&target)) {
    *real->value = std::clamp(*real->value, real->domain.min, real->domain.max);
  }
}

/// Empty if it has no default.
std::string default_text(const Field& field) {
  if (field.presence != Presence::defaulted) {
    return {};
  }
  clamp_default(field.target);
  return value_text(field.target);
}

/// Binds one table.
class Binder final : public Fields {
 public:
  Binder(const Value& table, std::string path, std::string header, Problems& problems,
         Resolved& resolved)
      : table_(table),
        path_(std::move(path)),
        problems_(problems),
        resolved_(resolved),
        section_(resolved.sections.size()) {
    resolved.sections.push_back({std::move(header), path_, {}});
  }

  void bind(const Body& body) {
    body(*this);
    for (const auto& [key, value] : *table_.as<Value::Table>()) {
      if (!value.is_default && !dropped_.contains(key) &&
          std::ranges::find(declared_, key) == declared_.end()) {
        problems_.add_unknown_key(value, path_, key, declared_);
      }
    }
  }

  const std::vector<std::string_view>& declared() const { return declared_; }

  bool visit(const Field& field) override {
    const Value* value = take(field.key);
    if (value == nullptr) {
      amended_ ? use_amended_value(field) : use_default(field);
      return false;
    }
    const std::string fallback = default_text(field);
    try {
      read_field(field.target, *value);
    } catch (const InputError& error) {
      report(field.key, error.what());
      return false;
    }
    record(field, value, fallback);
    return true;
  }

  void table(std::string_view key, std::string_view /*doc*/, const Body& body) override {
    const std::string path = dotted(path_, key);
    bind_child(take(key), path, "[" + path + "]", [&](Fields& own) {
      if (amended_) {
        dynamic_cast<Binder&>(own).amended_ = dotted(*amended_, key);
      }
      body(own);
    });
  }

  void amendments(std::string_view key, std::string_view doc, const Body& body) override {
    optional_table(key, doc, [&](Fields& own) {
      dynamic_cast<Binder&>(own).amended_ = path_;
      body(own);
    });
  }

  void optional_table(std::string_view key, std::string_view doc, const Body& body) override {
    const bool is_given = written(key) != nullptr;
    const bool is_there = amended_ ? section_of(dotted(*amended_, key)) != nullptr : is_given;
    if (is_given && !is_there) {
      report(key, fmt::format("there is no [{}]", dotted(amended_.value_or(""), key)));
    }
    if (is_there) {
      table(key, doc, body);
    } else {
      declared_.push_back(key);
    }
  }

  void named_tables(std::string_view key, std::string_view /*doc*/,
                    const NamedBody& body) override {
    const Value* value = take(key);
    if (value == nullptr) {
      return;
    }
    if (value->as<Value::Table>() == nullptr) {
      report(key, fmt::format("must be named tables, as in [{}.NAME]", key));
      return;
    }
    for (const auto& entry : *value->as<Value::Table>()) {
      if (problems_.is_full()) {
        return;
      }
      const std::string path = dotted(dotted(path_, key), entry.first);
      bind_child(&entry.second, path, "[" + path + "]",
                 [&](Fields& fields) { body(entry.first, fields); });
    }
  }

  void table_list(std::string_view key, std::string_view /*doc*/, const Body& body) override {
    const Value* value = take(key);
    if (value == nullptr) {
      return;
    }
    const std::string path = dotted(path_, key);
    const auto* array = value->as<Value::Array>();
    if (array == nullptr) {
      report(key, fmt::format("must be a list of tables, each headed [[{}]]", path));
      return;
    }
    for (std::size_t i = 0; i < array->size() && !problems_.is_full(); ++i) {
      bind_child(&(*array)[i], fmt::format("{}[{}]", path, i), "[[" + path + "]]", body);
    }
  }

  void one_of(std::string_view key, std::string_view fallback,
              std::span<const Alternative> alternatives) override {
    std::vector<std::string_view> names(alternatives.size());
    std::ranges::transform(alternatives, names.begin(), &Alternative::name);
    auto index = static_cast<std::size_t>(std::ranges::find(names, fallback) - names.begin());
    const Presence presence = fallback.empty() ? Presence::required : Presence::defaulted;
    const bool given = visit({key, Field::Word{&index, names}, "", presence});
    const Value* choice = written(key);
    if (!given && (choice != nullptr || fallback.empty())) {
      drop_keys_of(alternatives, std::nullopt);
      return;
    }
    if (given) {
      drop_inherited_keys(alternatives, index, choice->source->layer);
    }
    alternatives[index].body(*this);
  }

  void dropped_keys(const Body& body) override {
    Value dropped{Value::Table{}, table_.source};
    for (const std::string_view key : dropped_) {
      if (std::ranges::find(declared_, key) == declared_.end()) {
        dropped.as<Value::Table>()->emplace(key, *table_.find(key));
      }
    }
    Problems ignored;
    Resolved unused;
    Binder reader(dropped, "", "", ignored, unused);
    body(reader);
  }

  void keep(const Field& field) override {
    std::vector<Resolved::Entry>& entries = resolved_.sections[section_].entries;
    std::erase_if(entries, [&](const Resolved::Entry& entry) { return entry.key == field.key; });
    entries.push_back({std::string(field.key), value_text(field.target), {}, {}});
  }

  void either(const std::vector<std::string_view>& keys) override {
    std::vector<std::pair<int, std::string_view>> given;
    for (const std::string_view key : keys) {
      if (const Value* value = written(key)) {
        given.emplace_back(value->source->layer, key);
      }
    }
    std::ranges::sort(given, std::greater{});
    if (given.empty()) {
      report(keys.front(), fmt::format("is missing; give {}", fmt::join(keys, " or ")));
    } else if (given.size() > 1 && given[0].first == given[1].first) {
      report(given[0].second, fmt::format("cannot stand together with {}", given[1].second));
    }
    for (std::size_t i = 1; i < given.size(); ++i) {
      replaced_.emplace(given[i].second);
    }
  }

  void reject(std::string_view key, const std::string& reason) override {
    // After another problem, the values that it compares may not be the ones that the user meant.
    if (!failed_) {
      report(key, reason);
    }
  }

  void note(std::string_view key, const std::string& text) override {
    if (written(key) != nullptr) {
      resolved_.notes.push_back(place(key) + ": " + text);
    }
  }

  std::string place(std::string_view key) const override {
    const Value* value = written(key);
    if (value == nullptr) {
      return fmt::format("{}: {}", table_.place(), dotted(path_, key));
    }
    return fmt::format("{}: {} = {}", value->place(), dotted(path_, key), value->excerpt());
  }

 private:
  const Value* written(std::string_view key) const {
    const Value* value = table_.find(key);
    return value != nullptr && value->is_default ? nullptr : value;
  }

  const Value* take(std::string_view key) {
    declared_.push_back(key);
    return replaced_.contains(key) ? nullptr : written(key);
  }

  void report(std::string_view key, const std::string& reason) {
    const Value* value = written(key);
    problems_.add(value != nullptr ? *value : table_, place(key) + ": " + reason);
    failed_ = true;
  }

  void use_default(const Field& field) {
    if (field.presence == Presence::required) {
      report(field.key, "is missing; it must be " + allowed_text(field.target));
    } else if (field.presence == Presence::defaulted) {
      clamp_default(field.target);
      record(field, nullptr, {});
    }
  }

  const Resolved::Section* section_of(const std::string& path) const {
    const auto found = std::ranges::find(resolved_.sections, path, &Resolved::Section::path);
    return found == resolved_.sections.end() ? nullptr : &*found;
  }

  /// It is not recorded, so that it goes on following the table that is amended.
  void use_amended_value(const Field& field) const {
    for (const Resolved::Entry& entry : section_of(amended_.value_or(""))->entries) {
      if (entry.key == field.key) {
        read_field(field.target, parse_toml_value(entry.key, entry.value, table_.source));
      }
    }
  }

  void record(const Field& field, const Value* value, std::string_view fallback) {
    Resolved::Entry entry{std::string(field.key), value_text(field.target), {}, {}};
    if (entry.value.empty() && value != nullptr) {
      const auto* file = std::get_if<Field::File>(&field.target);
      entry.file = std::filesystem::absolute(path_in(*value));
      entry.value = toml_string(entry.file.string());
      entry.copy = file != nullptr ? file->copy : copy_one_file;
    }
    if (value == nullptr) {
      entry.origin = Resolved::Origin::by_default;
    } else if (entry.value == fallback) {
      entry.origin = Resolved::Origin::restated;
    }
    resolved_.sections[section_].entries.push_back(std::move(entry));
  }

  void bind_child(const Value* value, const std::string& path, std::string header,
                  const Body& body) {
    if (value != nullptr && value->as<Value::Table>() == nullptr) {
      problems_.add(*value, fmt::format("{}: {} = {}: must be a table, headed {}", value->place(),
                                        path, value->excerpt(), header));
      value = nullptr;
    }
    const Value empty{Value::Table{}, table_.source, table_.line};
    Binder(value != nullptr ? *value : empty, path, std::move(header), problems_, resolved_)
        .bind(body);
  }

  /// A changed type drops the inherited keys that only other types have.
  void drop_inherited_keys(std::span<const Alternative> alternatives, std::size_t chosen,
                           int layer) {
    const auto is_inherited = [layer](const auto& entry) {
      return entry.second.source->layer < layer;
    };
    if (std::ranges::any_of(*table_.as<Value::Table>(), is_inherited)) {
      drop_keys_of(alternatives.first(chosen), layer);
      drop_keys_of(alternatives.subspan(chosen + 1), layer);
    }
  }

  void drop_keys_of(std::span<const Alternative> alternatives, std::optional<int> below_layer) {
    const Value empty{Value::Table{}, table_.source};
    Problems ignored;
    Resolved unused;
    Binder rehearsal(empty, "", "", ignored, unused);
    for (const Alternative& alternative : alternatives) {
      alternative.body(rehearsal);
    }
    for (const std::string_view key : rehearsal.declared_) {
      const Value* value = written(key);
      if (value != nullptr && (!below_layer || value->source->layer < *below_layer)) {
        dropped_.emplace(key);
      }
    }
  }

  const Value& table_;
  std::string path_;
  Problems& problems_;
  Resolved& resolved_;
  std::size_t section_;
  std::vector<std::string_view> declared_;
  std::set<std::string_view> dropped_;   // No error if nothing declares them.
  std::set<std::string_view> replaced_;  // Count as absent.
  std::optional<std::string> amended_;   // The path of the table that this one amends.
  bool failed_ = false;
};

}  // namespace

Resolved bind_document(const Value& document, const Fields::Body& describe) {
  Problems problems;
  Resolved resolved;
  Binder top(document, "", "", problems, resolved);
  top.bind(describe);
  problems.throw_if_any(top.declared(), resolved);
  return resolved;
}

Resolved rehearse_document(const Value& document, const Fields::Body& describe) {
  Problems ignored;
  Resolved resolved;
  Binder(document, "", "", ignored, resolved).bind(describe);
  return resolved;
}

}  // namespace fuseloop
