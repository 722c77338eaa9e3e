#include "sim/config/schema.hpp"

#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "sim/config/field_text.hpp"

namespace fuseloop {
namespace {

using SchemaJson = nlohmann::ordered_json;

SchemaJson typed(std::string_view type) { return {{"type", type}}; }

/// Nothing matches it. For a plain `false`, Taplo repeats its error on every line of the table.
SchemaJson unknown_key() { return {{"not", {{"title", "unknown key"}}}}; }

/// Each keyword applies to one type only, so a wrong value breaks just one, where anyOf would list
/// every branch.
SchemaJson or_text(SchemaJson schema, const std::string& pattern) {
  if (schema.contains("pattern")) {
    schema["pattern"] = schema["pattern"].get<std::string>() + "|" + pattern;
  } else {
    schema["type"] = SchemaJson::array({schema["type"], "string"});
    schema["pattern"] = pattern;
  }
  return schema;
}

SchemaJson number_schema(const Domain& domain, std::string_view type = "number") {
  const SchemaJson number{{"type", type}, {"minimum", domain.min}, {"maximum", domain.max}};
  return is_angular(domain) ? or_text(number, "^[-+]?[0-9.]+([eE][-+]?[0-9]+)? *deg") : number;
}

SchemaJson row_schema(const std::vector<Column>& columns) {
  SchemaJson schema = typed("array");
  for (const Column& column : columns) {
    schema["items"].push_back(number_schema(column.domain));
  }
  schema["minItems"] = columns.size() - (columns.back().optional ? 1 : 0);
  schema["maxItems"] = columns.size();
  return schema;
}

struct TargetSchema {
  SchemaJson operator()(bool* /*flag*/) const { return typed("boolean"); }
  SchemaJson operator()(const Field::Real& real) const {
    const SchemaJson number = number_schema(real.domain);
    return real.word.empty() ? number : or_text(number, fmt::format("^{}$", real.word));
  }
  SchemaJson operator()(const Field::Integer& whole) const {
    return number_schema(whole.domain, "integer");
  }
  SchemaJson operator()(const Field::Word& word) const {
    SchemaJson listed{{"enum", word.words}};
    if (word.dotted == nullptr) {
      return listed;
    }
    return {{"type", "string"},
            {"examples", word.words},
            {"if", {{"pattern", "[.]"}}},
            {"else", listed}};
  }
  SchemaJson operator()(const Field::Tuple& tuple) const {
    const SchemaJson row = row_schema(tuple.columns);
    return tuple.words.words.empty()
               ? row
               : or_text(row, fmt::format("^({})$", fmt::join(tuple.words.words, "|")));
  }
  SchemaJson operator()(const Field::Rows& rows) const {
    return {{"type", "array"}, {"items", row_schema(rows.columns)}, {"minItems", rows.at_least}};
  }
  SchemaJson operator()(const Field::Texts& /*list*/) const {
    return {{"type", "array"}, {"items", typed("string")}};
  }
  SchemaJson operator()(const auto& /*text_or_file*/) const { return typed("string"); }
};

/// Turns the fields of one table into a schema, and into rows of the reference page.
class Cataloguer final : public Fields {
 public:
  explicit Cataloguer(std::string path) : path_(std::move(path)) {}

  bool visit(const Field& field) override {
    SchemaJson schema = std::visit(TargetSchema{}, field.target);
    const std::string allowed = allowed_text(field.target);
    schema["description"] = fmt::format("{} It is {}.", field.doc, allowed);
    std::string fallback = field.presence == Presence::required ? "required" : "";
    if (field.presence == Presence::defaulted) {
      // These values read the same as TOML and as JSON.
      schema["default"] = SchemaJson::parse(value_text(field.target));
      const auto* real = std::get_if<Field::Real>(&field.target);
      fallback = real != nullptr && real->word.empty()
                     ? fmt::format("`{:.4g}`", *real->value)
                     : fmt::format("`{}`", value_text(field.target));
    }
    properties_[std::string(field.key)] = std::move(schema);
    rows_ += fmt::format("| `{}` | {} | {} | {} |\n", field.key, fallback, allowed, field.doc);
    return false;
  }

  void table(std::string_view key, std::string_view doc, const Body& body) override {
    const std::string path = child_path(key);
    properties_[std::string(key)] = child(path, "[" + path + "]", doc, body);
  }

  /// The page has all of their keys already.
  void amendments(std::string_view key, std::string_view doc, const Body& body) override {
    const std::string before = sections_;
    table(key, doc, body);
    sections_ = fmt::format("{}\n## `[{}]`\n\n{}\n", before, child_path(key), doc);
  }

  void named_tables(std::string_view key, std::string_view doc, const NamedBody& body) override {
    const std::string path = child_path(key) + ".NAME";
    const Body any_name = [&](Fields& fields) { body("NAME", fields); };
    properties_[std::string(key)] = {
        {"type", "object"}, {"additionalProperties", child(path, "[" + path + "]", doc, any_name)}};
  }

  void table_list(std::string_view key, std::string_view doc, const Body& body) override {
    const std::string path = child_path(key);
    properties_[std::string(key)] = {{"type", "array"},
                                     {"items", child(path, "[[" + path + "]]", doc, body)}};
  }

  void one_of(std::string_view key, std::string_view fallback,
              std::span<const Alternative> alternatives) override {
    std::vector<std::string_view> names(alternatives.size());
    std::ranges::transform(alternatives, names.begin(), &Alternative::name);
    auto index = static_cast<std::size_t>(std::ranges::find(names, fallback) - names.begin());
    visit({key, Field::Word{&index, names}, "Picks the other keys, below.",
           fallback.empty() ? Presence::required : Presence::defaulted});

    std::string previous_rows;
    for (const Alternative& alternative : alternatives) {
      Cataloguer own(path_);
      alternative.body(own);
      const bool repeats = !own.rows_.empty() && own.rows_ == previous_rows;
      sections_ +=
          fmt::format("\n### `{} = \"{}\"`\n\n{}{}", key, alternative.name, alternative.doc,
                      repeats ? " The keys are the same as above.\n" : "\n" + own.page());
      previous_rows = own.rows_;
      own.choice_ = {std::string(key), std::string(alternative.name)};
      alternatives_.push_back(std::move(own));
    }
  }

  void either(const std::vector<std::string_view>& /*keys*/) override {}
  void reject(std::string_view /*key*/, const std::string& /*reason*/) override {}
  std::string place(std::string_view /*key*/) const override { return {}; }

  /// `outer` has the keys of the table in which this is an alternative.
  SchemaJson schema(std::string_view doc, const SchemaJson& outer = SchemaJson::object()) const {
    SchemaJson result{{"description", doc}, {"type", "object"}, {"properties", properties_}};
    for (const auto& shared : outer.items()) {
      result["properties"].emplace(shared.key(), true);
    }
    if (alternatives_.empty()) {
      result["additionalProperties"] = unknown_key();
      return result;
    }
    // Exactly one of these branches applies, so one slip gives one error.
    const SchemaJson shared = result["properties"];
    for (const Cataloguer& alternative : alternatives_) {
      const auto& [key, word] = alternative.choice_;
      result["allOf"].push_back(
          {{"if", {{"properties", {{key, {{"const", word}}}}}, {"required", {key}}}},
           {"then", alternative.schema(word, shared)}});
    }
    result["allOf"].push_back({{"if", {{"required", {alternatives_.front().choice_.first}}}},
                               {"else", schema_without_choice(shared)}});
    // Editors complete only the keys that stand outside any branch.
    for (const auto& [key, meanings] : keys_of_alternatives()) {
      result["properties"].emplace(
          key, SchemaJson{{"description", meanings.front().value("description", "")}});
    }
    return result;
  }

  std::string page() const {
    const std::string head = "\n| Key | Default | Allowed | Meaning |\n|---|---|---|---|\n";
    return (rows_.empty() ? "" : head + rows_) + sections_;
  }

 private:
  /// Each key with its different schemas.
  std::map<std::string, std::vector<SchemaJson>> keys_of_alternatives() const {
    std::map<std::string, std::vector<SchemaJson>> keys;
    for (const Cataloguer& alternative : alternatives_) {
      const SchemaJson own = alternative.schema("")["properties"];
      for (const auto& property : own.items()) {
        if (auto& known = keys[property.key()]; std::ranges::count(known, property.value()) == 0) {
          known.push_back(property.value());
        }
      }
    }
    return keys;
  }

  /// The choice may be inherited, so the keys of any alternative may stand without it.
  SchemaJson schema_without_choice(const SchemaJson& shared) const {
    SchemaJson result{{"additionalProperties", unknown_key()}};
    for (const auto& [key, meanings] : keys_of_alternatives()) {
      result["properties"][key] =
          meanings.size() == 1 ? meanings.front() : SchemaJson{{"anyOf", meanings}};
    }
    for (const auto& property : shared.items()) {
      result["properties"][property.key()] = true;
    }
    return result;
  }

  std::string child_path(std::string_view key) const {
    return path_.empty() ? std::string(key) : fmt::format("{}.{}", path_, key);
  }

  SchemaJson child(const std::string& path, const std::string& header, std::string_view doc,
                   const Body& body) {
    Cataloguer own(path);
    body(own);
    sections_ += fmt::format("\n## `{}`\n\n{}\n{}", header, doc, own.page());
    return own.schema(doc);
  }

  std::string path_;
  SchemaJson properties_ = SchemaJson::object();
  std::vector<Cataloguer> alternatives_;
  std::pair<std::string, std::string> choice_;  // The key and the word that pick this alternative.
  std::string rows_;
  std::string sections_;
};

}  // namespace

std::string json_schema(std::string_view title, const Fields::Body& describe) {
  Cataloguer root("");
  describe(root);
  SchemaJson schema{{"$schema", "http://json-schema.org/draft-07/schema#"}};
  schema.update(root.schema(title));
  return schema.dump(2) + "\n";
}

std::string reference_tables(const Fields::Body& describe) {
  Cataloguer root("");
  describe(root);
  return root.page();
}

}  // namespace fuseloop
