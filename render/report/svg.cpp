#include "render/report/svg.hpp"

#include <fmt/format.h>

#include "render/text/style.hpp"
#include "sim/trace/png.hpp"

namespace fuseloop {
namespace {

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t start = 0; start < bytes.size(); start += 3) {
    const std::string_view group = bytes.substr(start, 3);
    std::uint32_t bits = 0;
    for (std::size_t index = 0; index < 3; ++index) {
      bits = bits << 8U | (index < group.size() ? static_cast<std::uint8_t>(group[index]) : 0U);
    }
    for (std::size_t digit = 0; digit < 4; ++digit) {
      text += digit <= group.size() ? kDigits[bits >> (18 - 6 * digit) & 63U] : '=';
    }
  }
  return text;
}

std::string paint(std::string_view role, Ink ink) {
  return fmt::format(R"({}="#{:02x}{:02x}{:02x}")", role, ink.red, ink.green, ink.blue) +
         (ink.alpha < 255 ? fmt::format(R"( {}-opacity="{:.2f}")", role, ink.alpha / 255.0) : "");
}

std::string coordinates(const Points& points) {
  std::string text;
  for (const auto [x, y] : points) {
    text += fmt::format("{:.1f},{:.1f} ", x, y);
  }
  return text;
}

struct SvgWriter {
  std::string_view name;
  int clips = 0;

  std::string operator()(const Canvas::Stroke& stroke) const {
    const auto& [ink, width, dashed] = stroke.pen;
    return fmt::format(R"(<polyline points="{}" {} stroke-width="{}"{}/>)",
                       coordinates(stroke.points), paint("stroke", ink), width,
                       dashed ? fmt::format(R"( stroke-dasharray="{} {}")", kDash, kDashGap) : "");
  }

  std::string operator()(const Canvas::Fill& fill) const {
    return fmt::format(R"(<polygon points="{}" {}/>)", coordinates(fill.points),
                       paint("fill", fill.ink));
  }

  std::string operator()(const Canvas::Label& label) const {
    constexpr std::array kAnchors{"start", "middle", "end"};
    const auto& [ink, size, align, bold] = label.font;
    return fmt::format(
        R"(<text x="{:.1f}" y="{:.1f}" font-size="{}" text-anchor="{}" {}{}>{}</text>)", label.at.x,
        label.at.y + 0.35 * size, size, kAnchors[static_cast<std::size_t>(align)],
        paint("fill", ink), bold ? R"( font-weight="bold")" : "", escaped(label.text));
  }

  std::string operator()(const Canvas::Picture& picture) const {
    const auto& [raster, corner, across, down] = picture;
    const int width = raster->width;
    const int height = raster->height;
    return fmt::format(
        R"svg(<image width="{}" height="{}" transform="matrix({:g} {:g} {:g} {:g} {:g} {:g})"{} )svg"
        R"(href="data:image/png;base64,{}"/>)",
        width, height, across.x / width, across.y / width, down.x / height, down.y / height,
        corner.x, corner.y,
        raster->smooth ? ""
                       : R"( image-rendering="optimizeSpeed" style="image-rendering:pixelated")",
        base64(to_png(raster->pixels.data(), width, height, 4)));
  }

  std::string operator()(const Canvas::Clip& clip) {
    return fmt::format(R"(</g><clipPath id="{0}-{1}"><polygon points="{2}"/></clipPath>)"
                       R"svg(<g clip-path="url(#{0}-{1})">)svg",
                       name, ++clips, coordinates(corners_of(clip.box)));
  }
};

}  // namespace

std::string to_svg(const Canvas& canvas, std::string_view name) {
  std::string text = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
      R"(viewBox="0 0 {0:.0f} {1:.0f}" font-family="Liberation Sans,Arial,sans-serif" fill="none" )"
      R"(stroke-linejoin="round"><rect width="100%" height="100%" fill="#fff"/><g>)",
      canvas.size.x, canvas.size.y);
  SvgWriter writer{name};
  for (const Canvas::Item& item : canvas.items) {
    text += std::visit(writer, item) + "\n";
  }
  return text + "</g></svg>\n";
}

}  // namespace fuseloop
