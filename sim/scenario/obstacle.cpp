#include "sim/scenario/obstacle.hpp"

#include <fmt/format.h>

#include "sim/config/spelling.hpp"
#include "sim/scenario/appearance.hpp"

namespace fuseloop {
namespace {

constexpr Domain kAnyRadius = metres(0.001, 1000);
constexpr double kFastestObstacle = 100;

void check_path(Fields& fields, const TimedPath& path) {
  const auto& stops = path.stops;
  const auto unordered =
      std::ranges::adjacent_find(stops, std::greater_equal{}, &TimedPath::Stop::time);
  const Pose lap = between(stops.front().pose, stops.back().pose);
  if (unordered != stops.end()) {
    fields.reject("path", fmt::format("its times must increase, but {} follows {}",
                                      (unordered + 1)->time, unordered->time));
  } else if (const double speed = path.top_speed(1); speed > kFastestObstacle) {
    fields.reject("path", fmt::format("moves at {:.3g} m/s, and the limit is {}; for a jump, use a "
                                      "move event",
                                      speed, kFastestObstacle));
  } else if (path.loop && (norm(lap.position) > 1e-9 || std::abs(lap.heading) > 0.01)) {
    fields.reject("loop", "needs a path that ends where it starts");
  }
}

/// `position` says whether the shape needs to be told where it is.
TimedPath describe_motion(Fields& fields, Presence position) {
  if (position == Presence::required) {
    fields.either({"at", "path"});
  }
  Pose pose;
  const bool placed =
      fields.point("at", pose.position,
                   position == Presence::required ? "Where its centre is." : "Shifts its points.",
                   Presence::optional);
  fields.real("heading", pose.heading, kAnyHeading, "Turns it about `at`.");

  std::vector<Column> columns = pose_columns();
  columns.insert(columns.begin(), {"time", kAnyInstant});
  std::vector<Row> rows;
  const bool moves =
      fields.visit({"path", Field::Rows{&rows, columns, 2},
                    "In place of `at`: it moves evenly through these, and waits at either end.",
                    Presence::optional});
  TimedPath path{.stops = {{0, pose}}};
  fields.flag("loop", path.loop, "Repeat the path, which must end where it starts.");
  if (moves) {
    path.stops.clear();
    for (const Row& row : rows) {
      path.stops.push_back({row[0], {{row[1], row[2]}, pose.heading + row[3]}});
    }
    check_path(fields, path);
  }
  if (moves && placed) {
    fields.reject("path", "cannot stand together with at");
  }
  return path;
}

void describe_box(Fields& fields, Obstacle& obstacle) {
  Vec2 size;
  fields.size("size", size, metres(0.001, 1e6), "Its sides.", Presence::required);
  obstacle.form.emplace<Shapes>().add_box({}, size);
  obstacle.path = describe_motion(fields, Presence::required);
}

void describe_disc(Fields& fields, Obstacle& obstacle) {
  double radius = 1;
  fields.real("radius", radius, kAnyRadius, "Its radius.", Presence::required);
  obstacle.form.emplace<Shapes>().add_disc({}, radius);
  obstacle.path = describe_motion(fields, Presence::required);
}

void describe_polygon(Fields& fields, Obstacle& obstacle) {
  std::vector<Vec2> corners;
  if (fields.points("points", corners, 3, "Its corners, in either direction.")) {
    obstacle.form.emplace<Shapes>().add_polygon(corners);
  }
  obstacle.path = describe_motion(fields, Presence::optional);
}

void describe_wall(Fields& fields, Obstacle& obstacle) {
  std::vector<Vec2> points;
  fields.points("points", points, 2, "The points that it runs through.");
  obstacle.form.emplace<Shapes>().add_wall(points);
  obstacle.path = describe_motion(fields, Presence::optional);
}

void describe_poster(Fields& fields, Obstacle& obstacle) {
  const double half = describe_poster_face(fields, obstacle.look) / 2;
  obstacle.form.emplace<Shapes>().add_wall(std::array{Vec2{0, half}, Vec2{0, -half}});
  obstacle.path = describe_motion(fields, Presence::required);
}

void describe_discs(Fields& fields, Obstacle& obstacle) {
  std::optional<double> radius;
  fields.real("radius", radius, kAnyRadius, "That of every disc, in place of the file's column.");
  std::vector<Column> columns = point_columns();
  if (!radius) {
    columns.push_back({"radius", kAnyRadius});
  }
  std::vector<Row> rows;
  fields.csv_file("file", rows, columns, "One disc a row.", Presence::required,
                  radius ? "" : "give all discs one, as in radius = 0.1 beside `file`");
  Shapes& shapes = obstacle.form.emplace<Shapes>();
  for (const Row& row : rows) {
    shapes.add_disc({row[0], row[1]}, radius ? *radius : row[2]);
  }
}

void describe_map(Fields& fields, Obstacle& obstacle, MapLibrary& maps) {
  enum class Unknown : std::uint8_t { solid, free };
  Unknown unknown = Unknown::solid;
  fields.word("unknown", unknown, {"solid", "free"}, "What unknown cells are.");
  const auto read = [&](const std::filesystem::path& file) {
    const LoadedMap map = maps.load(file, unknown == Unknown::solid);
    if (unknown == Unknown::solid) {
      note_free_grey(fields, "file", map);
    }
    obstacle.form = map;
  };
  fields.visit(
      {"file", Field::File{read, copy_ros_map}, "The map's YAML file.", Presence::required});
}

}  // namespace

void Obstacle::describe(Fields& fields, const Context& context) {
  const auto kind = [this](std::string_view word, std::string_view doc, auto body) {
    return Fields::Alternative{word, doc, [this, word, body](Fields& own) {
                                 *this = {name, word, {}, {}};
                                 body(own, *this);
                                 if (word != "poster") {
                                   describe_plain_look(own, look);
                                 }
                               }};
  };
  const std::array kinds{
      kind("box", "A rectangle.", describe_box),
      kind("disc", "A round post.", describe_disc),
      kind("polygon", "A filled polygon, which may be concave.", describe_polygon),
      kind("wall", "A line with no thickness.", describe_wall),
      kind("poster",
           "A patterned board that faces along its heading, and is printed on both sides.",
           describe_poster),
      kind("scatter", "Boxes or discs at places drawn from the seed.",
           [&](Fields& own, Obstacle& obstacle) {
             obstacle.form.emplace<Scatter>().describe(own, context.arena, context.robot_reach);
           }),
      kind("discs", "Discs from a CSV file.", describe_discs),
      kind("ros_map", "An occupancy map in the format of ROS map_server.",
           [&](Fields& own, Obstacle& obstacle) { describe_map(own, obstacle, context.maps); }),
  };
  fields.one_of("type", "", kinds);
  fields.flag("hidden", hidden, "Not there until an event shows it.");
  fields.flag(
      "pushes", pushes,
      "As it moves, it shoves the robot aside. Otherwise it stops the robot, and passes through.");
}

const Obstacle* describe_obstacle_name(Fields& fields, std::string_view key, std::string_view doc,
                                       Presence presence, std::span<const Obstacle> obstacles) {
  std::string name;
  if (!fields.text(key, name, doc, presence)) {
    return nullptr;
  }
  const auto found = std::ranges::lower_bound(obstacles, name, {}, &Obstacle::name);
  if (found != obstacles.end() && found->name == name) {
    return &*found;
  }
  std::vector<std::string_view> names(obstacles.size());
  std::ranges::transform(obstacles, names.begin(), &Obstacle::name);
  fields.reject(key, names.empty() ? "the scenario has no obstacles"
                                   : fmt::format("unknown obstacle; the nearest is {}",
                                                 nearest_word(name, names)));
  return nullptr;
}

}  // namespace fuseloop
