// One HTML page that needs no other file and runs no script. All text that it is given stays text.
#pragma once

#include <map>

#include "render/scene/canvas.hpp"

namespace fuseloop {

/// Every page starts with this.
inline constexpr std::string_view kPageStart =
    "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
    "<meta name=\"generator\" content=\"fuseloop\">";

/// The width of a figure that fills the page.
inline constexpr double kPageWidth = 960;

class Page {
 public:
  enum class Tone : std::uint8_t { plain, good, bad, code, number };

  struct Cell {
    std::string text;
    Tone tone = Tone::plain;
  };
  using Cells = std::vector<Cell>;

  Page(std::string_view title, std::string_view subtitle);

  void badges(const Cells& badges);
  void heading(std::string_view text);
  void paragraph(std::string_view text);
  /// Adds nothing if there are no rows.
  void table(const Cells& header, const std::vector<Cells>& rows);
  /// `name` must suit a file, and be new.
  void figure(const std::string& name, const Canvas& canvas, std::string_view caption);

  std::string html() const { return html_ + "</main></body></html>\n"; }
  /// As SVG, by name.
  const std::map<std::string, std::string>& figures() const { return figures_; }

 private:
  void add_cells(std::string_view tag, const Cells& cells);

  std::string html_;
  std::map<std::string, std::string> figures_;
};

}  // namespace fuseloop
