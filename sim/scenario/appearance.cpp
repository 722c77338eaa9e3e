#include "sim/scenario/appearance.hpp"

#include <fmt/format.h>

namespace fuseloop {
namespace {

constexpr std::size_t kMostColours = 8;

std::vector<Column> colour_columns() {
  constexpr Domain kLevel = unitless(0, 255);
  return {{"red", kLevel}, {"green", kLevel}, {"blue", kLevel}};
}

Colour to_colour(const Row& row) {
  Colour colour;
  std::ranges::transform(row, colour.begin(),
                         [](double level) { return static_cast<std::uint8_t>(std::lrint(level)); });
  return colour;
}

}  // namespace

void describe_plain_look(Fields& fields, Look& look) {
  fields.real("height", look.height, metres(0.001, 1000),
              "As a camera sees it. It stops the robot and the rangers at any height.");
  Row colour(look.colours.front().begin(), look.colours.front().end());
  fields.visit({"colour", Field::Tuple{&colour, colour_columns()}, "Each from 0 to 255."});
  look.colours = {to_colour(colour)};
}

double describe_poster_face(Fields& fields, Look& look) {
  Vec2 size{1.2, 1.5};
  fields.size("size", size, metres(0.01, 1000), "Its width and height. It stands on the ground.");
  look.height = size.y;
  look.columns = 2;
  look.rows = 3;
  fields.whole_pair("cells", look.columns, look.rows, unitless(1, 16),
                    "The columns and rows of its pattern.");

  std::vector<Row> colours{{240, 200, 30}, {210, 40, 40}, {30, 60, 190}};
  fields.visit({"colours", Field::Rows{&colours, colour_columns()},
                "The cells take these in turn, along each row and down each column."});
  if (colours.size() > kMostColours) {
    fields.reject("colours", fmt::format("may have at most {} colours", kMostColours));
  }
  look.colours.resize(colours.size());
  std::ranges::transform(colours, look.colours.begin(), to_colour);
  return size.x;
}

}  // namespace fuseloop
