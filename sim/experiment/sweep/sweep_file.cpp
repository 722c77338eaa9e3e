#include "sim/experiment/sweep/sweep_file.hpp"

#include <ranges>

#include <fmt/format.h>

#include "sim/config/binder.hpp"
#include "sim/config/input_error.hpp"
#include "sim/config/schema.hpp"
#include "sim/scenario/bundle.hpp"
#include "sim/trace/json.hpp"

namespace fuseloop {
namespace {

constexpr int kSweepFormat = 1;

/// One [[vary]] table.
struct VaryTable {
  std::string key;
  Value::Array values;
  Row range;
  Row between;
  bool whole = false;
  bool zip = false;

  void describe(Fields& fields, bool is_first, bool has_samples) {
    fields.text("key", key, "The scenario key, as for --set.", Presence::required);
    fields.either({"values", "range", "between"});
    if (std::string stand_in;
        fields.text("values", stand_in, "", Presence::optional) && values.empty()) {
      fields.reject("values", "must be a list of one value or more");
    }
    fields.visit({"range", Field::Tuple{&range, range_columns()},
                  "Values in equal steps, both ends included.", Presence::optional});
    fields.visit({"between", Field::Tuple{&between, {{"low", kAnyBound}, {"high", kAnyBound}}},
                  "Draws values for the Latin hypercube.", Presence::optional});
    fields.flag("whole", whole, "Draw whole numbers.");
    fields.flag("zip", zip, "Move in step with the key before.");
    if (!between.empty() && between[0] >= between[1]) {
      fields.reject("between", "must rise");
    } else if (!between.empty() && !has_samples) {
      fields.reject("between", "needs a number of `samples` at the top of the file");
    } else if (whole && between.empty()) {
      fields.reject("whole", "applies only to `between`");
    } else if (zip && (is_first || !between.empty())) {
      fields.reject("zip", "joins `values` or a `range` to the [[vary]] before it");
    }
  }
};

struct SweepTables {
  std::string scenario;
  std::string scenario_place;
  std::optional<std::size_t> seeds;
  std::optional<std::string> baseline;
  std::size_t samples = 0;
  std::uint64_t sample_seed = 1;
  std::vector<VaryTable> varied;

  void describe(Fields& fields) {
    int format = kSweepFormat;
    fields.integer("format", format, unitless(kSweepFormat, kSweepFormat),
                   "The version of the sweep format.", Presence::required);
    std::string description;
    fields.text("description", description, "One line, shown by `fuseloop list`.");
    fields.text("scenario", scenario, "A file, or a bundled scenario.", Presence::required);
    scenario_place = fields.place("scenario");
    if (std::size_t count = 0;
        fields.integer("seeds", count, unitless(1, kMostSeeds), "How many seeds each point gets.",
                       Presence::optional)) {
      seeds = count;
    }
    if (std::string point;
        fields.text("baseline", point, "KEY=VALUE,... of the points to compare with.",
                    Presence::optional)) {
      baseline = point;
    }
    fields.integer("samples", samples, unitless(1, kMostPoints), "The size of the Latin hypercube.",
                   Presence::optional);
    fields.integer("sample_seed", sample_seed, unitless(0, kLargestSeed),
                   "Decides the Latin hypercube.");
    std::size_t index = 0;
    fields.table_list("vary", "One varied key.", [&](Fields& own) {
      varied.at(index).describe(own, index == 0, samples > 0);
      ++index;
    });
    if (samples > 0 && std::ranges::all_of(varied, &Row::empty, &VaryTable::between)) {
      fields.reject("samples", "needs a [[vary]] with `between`");
    }
  }
};

void raise_to_sweep_layer(Value& value) {
  value.source =
      std::make_shared<const Source>(Source{value.source->name, value.source->folder, kSweepLayer});
  if (auto* table = value.as<Value::Table>()) {
    std::ranges::for_each(*table | std::views::values, raise_to_sweep_layer);
  } else if (auto* array = value.as<Value::Array>()) {
    std::ranges::for_each(*array, raise_to_sweep_layer);
  }
}

/// `values` holds whatever the scenario takes, which no field can. So each list is taken out, and
/// leaves a text in its place.
std::vector<VaryTable> take_value_lists(Value::Array& tables) {
  std::vector<VaryTable> varied(tables.size());
  for (std::size_t i = 0; i < tables.size(); ++i) {
    if (const Value* found = tables[i].find("values")) {
      if (const auto* list = found->as<Value::Array>()) {
        varied[i].values = *list;
      }
      tables[i].as<Value::Table>()->at("values").content = found->excerpt();
    }
  }
  return varied;
}

template <typename Make>
auto located_at(const std::string& place, Make make) {
  try {
    return make();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", place, error.what()));
  }
}

SweepAxis axis_of(const VaryTable& table, const SweepTables& sweep, const Value& origin) {
  SweepAxis axis{table.key, table.values, origin.place()};
  if (!table.range.empty()) {
    axis.values = located_at(origin.find("range")->place() + ": range",
                             [&] { return range_values(table.range, origin); });
  } else if (!table.between.empty()) {
    const double high = table.between[1] + (table.whole ? 1 : 0);
    for (const double value :
         stratified_values(table.between[0], high, sweep.samples, table.key, sweep.sample_seed)) {
      axis.values.push_back({table.whole ? std::floor(value) : value, origin.source, origin.line});
    }
  }
  return axis;
}

SweepFile bind_sweep(Value document, ScenarioLoader& loader) {
  raise_to_sweep_layer(document);
  Value::Array none;
  const auto vary = document.as<Value::Table>()->find("vary");
  auto* listed = document.find("vary") != nullptr ? vary->second.as<Value::Array>() : nullptr;
  Value::Array& tables = listed != nullptr ? *listed : none;

  SweepTables sweep;
  sweep.varied = take_value_lists(tables);
  bind_document(document, [&](Fields& fields) { sweep.describe(fields); });
  SweepDesign design(loader.read(located_at(sweep.scenario_place, [&] {
    return loader.bundle().find_scenario(sweep.scenario, document.find("scenario")->source->folder);
  })));

  std::optional<std::size_t> previous;
  std::optional<std::size_t> hypercube;
  for (std::size_t i = 0; i < tables.size(); ++i) {
    const VaryTable& table = sweep.varied[i];
    SweepAxis axis = axis_of(table, sweep, tables[i]);
    if (table.between.empty()) {
      previous = design.add(std::move(axis), table.zip ? previous : std::nullopt);
    } else {
      previous = hypercube = design.add(std::move(axis), hypercube);
    }
  }
  return {std::move(design), sweep.seeds, sweep.baseline};
}

}  // namespace

SweepFile read_sweep(const std::string& name_or_path, ScenarioLoader& loader) {
  Value document = loader.read(loader.bundle().find_scenario(name_or_path));
  // With a misspelt key too, it is meant as a sweep file here.
  if (document.find("scenario") != nullptr || document.find("vary") != nullptr) {
    return bind_sweep(std::move(document), loader);
  }
  return {SweepDesign(std::move(document)), {}, {}};
}

std::string sweep_schema() {
  SweepTables sweep;
  sweep.varied.resize(1);
  Json schema = Json::parse(json_schema("A fuseloop sweep.", [&](Fields& fields) {
    std::string base;
    fields.text("extends", base, "A sweep file to start from.", Presence::optional);
    sweep.describe(fields);
  }));
  schema["properties"]["vary"]["items"]["properties"]["values"] = {
      {"type", "array"}, {"minItems", 1}, {"description", "The key's values."}};
  return json_text(schema);
}

}  // namespace fuseloop
