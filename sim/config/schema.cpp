#include "sim/config/schema.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "sim/config/field_text.hpp"

namespace fuseloop {
namespace {

using SchemaJson = nlohmann::ordered_json;

SchemaJson typed(std::string_view type) { return {{"type", type}}; }

SchemaJson any_of(const SchemaJson& a, const SchemaJson& b) {
  return {{"anyOf", SchemaJson::array({a, b})}};
}

SchemaJson number_schema(const Domain& domain, std::string_view type = "number") {
  SchemaJson number{{"type", type}, {"minimum", domain.min}, {"maximum", domain.max}};
  if (!is_angular(domain)) {
    return number;
  }
  return any_of(number, {{"type", "string"}, {"pattern", "^[-+]?[0-9.]+([eE][-+]?[0-9]+)? *deg"}});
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
    return real.word.empty() ? number : any_of({{"const", real.word}}, number);
  }
  SchemaJson operator()(const Field::Integer& whole) const {
    return number_schema(whole.domain, "integer");
  }
  SchemaJson operator()(const Field::Word& word) const {
    const SchemaJson listed{{"enum", word.words}};
    return word.dotted == nullptr ? listed
                                  : any_of(listed, {{"type", "string"}, {"pattern", "[.]"}});
  }
  SchemaJson operator()(const Field::Tuple& tuple) const {
    const SchemaJson row = row_schema(tuple.columns);
    return tuple.words.words.empty() ? row : any_of((*this)(tuple.words), row);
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
      own.properties_[std::string(key)] = {{"const", alternative.name}};
      alternative.body(own);
      alternatives_.push_back(own.schema(alternative.doc));
      const bool repeats = !own.rows_.empty() && own.rows_ == previous_rows;
      sections_ +=
          fmt::format("\n### `{} = \"{}\"`\n\n{}{}", key, alternative.name, alternative.doc,
                      repeats ? " The keys are the same as above.\n" : "\n" + own.page());
      previous_rows = own.rows_;
    }
  }

  void either(const std::vector<std::string_view>& /*keys*/) override {}
  void reject(std::string_view /*key*/, const std::string& /*reason*/) override {}
  std::string place(std::string_view /*key*/) const override { return {}; }

  SchemaJson schema(std::string_view doc) const {
    SchemaJson result{{"description", doc}, {"type", "object"}, {"properties", properties_}};
    if (alternatives_.empty()) {
      result["additionalProperties"] = false;
    }
    for (SchemaJson alternative : alternatives_) {
      for (const auto& shared : properties_.items()) {
        alternative["properties"].emplace(shared.key(), true);
      }
      result["anyOf"].push_back(std::move(alternative));
    }
    return result;
  }

  std::string page() const {
    const std::string head = "\n| Key | Default | Allowed | Meaning |\n|---|---|---|---|\n";
    return (rows_.empty() ? "" : head + rows_) + sections_;
  }

 private:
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
  std::vector<SchemaJson> alternatives_;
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
