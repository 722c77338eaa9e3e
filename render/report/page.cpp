#include "render/report/page.hpp"

#include <fmt/format.h>

#include "render/report/svg.hpp"
#include "render/text/style.hpp"

namespace fuseloop {
namespace {

constexpr std::string_view kStyleSheet = R"(
body { margin: 0; color: #202630; background: #fff; font: 15px/1.5 "Liberation Sans", Arial, sans-serif }
main { max-width: 960px; margin: 0 auto; padding: 32px 20px 64px; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 28px }
h2 { margin: 36px 0 12px; padding-bottom: 4px; border-bottom: 1px solid #dee1e6; font-size: 19px }
p, figcaption { margin: 6px 0; color: #626b78 }
figure { margin: 16px 0 24px }
figcaption { font-size: 13px }
svg { display: block; max-width: 100%; height: auto }
table { width: 100%; margin: 12px 0; border-collapse: collapse; font-size: 14px }
th, td { padding: 4px 16px 4px 0; border-bottom: 1px solid #eef0f3; text-align: left; vertical-align: top }
th { color: #626b78; font-size: 12px }
span { display: inline-block; margin: 6px 8px 0 0; padding: 3px 12px; border-radius: 14px; background: #f0f2f5; color: #202630; font-size: 14px }
.good { color: #00664a; font-weight: bold } span.good { background: #dff3ec }
.bad { color: #a84300; font-weight: bold } span.bad { background: #fbe8da }
.code { font-family: "Liberation Mono", monospace; font-size: 13px }
.number { text-align: right; white-space: nowrap }
)";

}  // namespace

Page::Page(std::string_view title, std::string_view subtitle)
    : html_(fmt::format(R"({0}<meta name="viewport" content="width=device-width">)"
                        "<title>{1}</title><style>{2}</style></head>\n<body><main><h1>{1}</h1>\n",
                        kPageStart, escaped(title), kStyleSheet)) {
  paragraph(subtitle);
}

void Page::add_cells(std::string_view tag, const Cells& cells) {
  constexpr std::array kClasses{"plain", "good", "bad", "code", "number"};
  for (const auto& [text, tone] : cells) {
    html_ += fmt::format(R"(<{0} class="{1}">{2}</{0}>)", tag,
                         kClasses[static_cast<std::size_t>(tone)], escaped(text));
  }
}

void Page::badges(const Cells& badges) {
  html_ += "<p>";
  add_cells("span", badges);
  html_ += "</p>\n";
}

void Page::heading(std::string_view text) { html_ += fmt::format("<h2>{}</h2>\n", escaped(text)); }
void Page::paragraph(std::string_view text) { html_ += fmt::format("<p>{}</p>\n", escaped(text)); }

void Page::table(const Cells& header, const std::vector<Cells>& rows) {
  if (rows.empty()) {
    return;
  }
  html_ += "<table><tr>";
  add_cells("th", header);
  for (const Cells& row : rows) {
    html_ += "</tr>\n<tr>";
    add_cells("td", row);
  }
  html_ += "</tr></table>\n";
}

void Page::figure(const std::string& name, const Canvas& canvas, std::string_view caption) {
  const std::string& svg = figures_[name] = to_svg(canvas, name);
  html_ += fmt::format("<figure id=\"{}\">{}<figcaption>{}</figcaption></figure>\n", name, svg,
                       escaped(caption));
}

}  // namespace fuseloop
