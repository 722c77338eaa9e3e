#include "fusion/core/fields.hpp"

namespace fuseloop {
namespace {

bool visit_pair(Fields& fields, std::string_view key, Vec2& value, Domain domain,
                std::string_view doc, Presence presence) {
  Row row{value.x, value.y};
  const bool given =
      fields.visit({key, Field::Tuple{&row, {{"x", domain}, {"y", domain}}}, doc, presence});
  value = {row[0], row[1]};
  return given;
}

}  // namespace

std::vector<Vec2> to_points(const std::vector<Row>& rows) {
  std::vector<Vec2> points;
  points.reserve(rows.size());
  for (const Row& row : rows) {
    points.push_back({row[0], row[1]});
  }
  return points;
}

std::vector<Column> point_columns() { return {{"x", kAnyCoordinate}, {"y", kAnyCoordinate}}; }

std::vector<Column> pose_columns(Domain coordinates) {
  return {{"x", coordinates}, {"y", coordinates}, {"heading", kAnyHeading, true}};
}

bool Fields::flag(std::string_view key, bool& value, std::string_view doc) {
  return visit({key, &value, doc});
}

bool Fields::text(std::string_view key, std::string& value, std::string_view doc,
                  Presence presence) {
  return visit({key, &value, doc, presence});
}

bool Fields::real(std::string_view key, double& value, Domain domain, std::string_view doc,
                  Presence presence) {
  return visit({key, Field::Real{&value, domain}, doc, presence});
}

bool Fields::real(std::string_view key, std::optional<double>& value, Domain domain,
                  std::string_view doc) {
  double number = 0;
  const bool given = real(key, number, domain, doc, Presence::optional);
  value = given ? std::optional(number) : std::nullopt;
  return given;
}

bool Fields::time(std::string_view key, Time& value, Domain domain, std::string_view doc,
                  Presence presence) {
  double in_seconds = to_seconds(value);
  const bool given = real(key, in_seconds, domain, doc, presence);
  value = to_time(in_seconds);
  return given;
}

bool Fields::point(std::string_view key, Vec2& value, std::string_view doc, Presence presence) {
  return visit_pair(*this, key, value, kAnyCoordinate, doc, presence);
}

bool Fields::size(std::string_view key, Vec2& value, Domain domain, std::string_view doc,
                  Presence presence) {
  return visit_pair(*this, key, value, domain, doc, presence);
}

bool Fields::whole_pair(std::string_view key, int& x, int& y, Domain domain, std::string_view doc) {
  Vec2 pair{static_cast<double>(x), static_cast<double>(y)};
  const bool given = visit_pair(*this, key, pair, domain, doc, Presence::defaulted);
  x = static_cast<int>(pair.x);
  y = static_cast<int>(pair.y);
  if (x != pair.x || y != pair.y) {
    reject(key, "must be whole numbers");
  }
  return given;
}

bool Fields::pose(std::string_view key, Pose& value, Domain coordinates, std::string_view doc,
                  Presence presence) {
  Row row{value.position.x, value.position.y, value.heading};
  const bool given = visit({key, Field::Tuple{&row, pose_columns(coordinates)}, doc, presence});
  value = {{row[0], row[1]}, wrap_angle(row[2])};
  return given;
}

bool Fields::points(std::string_view key, std::vector<Vec2>& value, std::size_t at_least,
                    std::string_view doc, Presence presence) {
  std::vector<Row> rows;
  const bool given = visit({key, Field::Rows{&rows, point_columns(), at_least}, doc, presence});
  if (given) {
    value = to_points(rows);
  }
  return given;
}

bool Fields::csv_file(std::string_view key, std::vector<Row>& rows, std::vector<Column> columns,
                      std::string_view doc, Presence presence, std::string_view instead_of_last) {
  Field::CsvFile file{&rows, std::move(columns), {}, instead_of_last};
  visit({"columns", Field::Texts{&file.headings},
         R"(For a CSV file with no header: the name of each field, as in `["id", "x", "y"]`.)",
         Presence::optional});
  return visit({key, std::move(file), doc, presence});
}

bool Fields::points_file(std::string_view key, std::vector<Vec2>& value, std::string_view doc) {
  std::vector<Row> rows;
  const bool given = csv_file(key, rows, point_columns(), doc, Presence::optional);
  if (given) {
    value = to_points(rows);
  }
  return given;
}

}  // namespace fuseloop
