#include "sim/config/csv.hpp"

#include <string>

#include <fmt/format.h>

#include "fusion/core/maths.hpp"
#include "sim/config/csv_scanner.hpp"
#include "sim/config/files.hpp"
#include "sim/config/input_error.hpp"
#include "sim/storage/text_file.hpp"
#include "tests/support/files.hpp"
#include "tests/support/property.hpp"

namespace fuseloop::test {
namespace {

using CsvNames = std::vector<std::string_view>;
using CsvValues = std::vector<double>;

CsvTable table_from(std::string_view text, const CsvNames& names = {"x", "y"}) {
  const ScratchFolder folder;
  return read_csv(folder.write("table.csv", text), names);
}

std::string csv_refusal(std::string_view text) {
  try {
    table_from(text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST_CASE("a CSV file reads the same however it was saved") {
  const std::string text = GENERATE(values<std::string>({
      "x,y\n1.5,-2\n30,0.25\n",
      "x,y\r\n1.5,-2\r\n30,0.25",
      "x,y\r1.5,-2\r30,0.25\r",
      "\xEF\xBB\xBFx,y\n1.5,-2\n30,0.25\n",
      "Y,X\n-2,1.5\n0.25,30\n",
      "x_m,y (m)\n+1.5,-2.\n3e1,.25\n",
      "x [mm],y/cm\n1500,-200\n30000,25\n",
      "# x, y\n 1.5 , -2 \n30,\t0.25\n",
      "#,x,y\n1,1.5,-2\n2,30,0.25\n",
      "\"# x\",\"y\"\n\"1.5\",\" -2 \"\n\"30\",\"0.25\"\n",
      "x;y\n1,5;-2\n;\n;;;\n30;0,25\n",
      "sep=;\nx;y\n1.5;-2\n30;0.25\n",
      "x,y\n\"1,500\",-2\n30,\"0,25\"\n",
      "x (m)\tnote\ty (m)\n1,5\t\t-2\n30\tan oak\t0,25\n",
      "| x | y |\n| 1.5 | -2 |\n| 30 | 0.25 |\n",
      "  x (cm)  y (m)\n  150 \t -2\n 3000   0.25  \n",
      "x,y,\n1.5,-2\n30,0.25,,\n",
      "x_std,xm,x,y\nnan,,1.5,-2\n1,2,30,0.25\n",
      "name,x,y\n\"an \"\"oak\"\", old\n# and tall\",1.5,-2\n5\" post,30,0.25\n",
      "\"Survey of x and y\nRun 3 of 5\n\nx,y\n\n1.5,-2\n# \"checked\n#7,8\n30,0.25\n\n",
      "Trees by x and y\nx y\n1.5 -2\n30 0.25\n",
      "# x,y\n# x and y are in metres\n1.5,-2\n30,0.25\n",
      "x_cm,y_cm\n# x,y\n150,-200\n3000,25\n",
  }));
  CAPTURE(text);
  CHECK(table_from(text).values == CsvValues{1.5, -2, 30, 0.25});
}

CsvTable table_with_headings(std::string_view text, std::vector<std::string> headings) {
  const ScratchFolder folder;
  CsvOptions options;
  options.headings = std::move(headings);
  return read_csv(folder.write("table.csv", text), CsvNames{"x", "y"}, options);
}

TEST_CASE("a CSV file needs no header where its columns are named") {
  const auto [text, headings] = GENERATE(table<std::string, std::vector<std::string>>({
      {"1.5,-2\n30,0.25\n", {"x", "y"}},
      {"\xEF\xBB\xBF-2;1,5\r\n0,25;30\r\n", {"y", "x"}},
      {"1,5 -2,0\n30 0,25\n", {"x", "y"}},
      {"1,5\t-2\n30\t0,25\n", {"x", "y"}},
      {"# Survey\n1500 \t -2\n30000 0.25\n", {"x_mm", "y"}},
      {"old oak\t1.5\t-2\nelm\t30\t0.25\n", {"name", "x", "y"}},
      {"Trees of plot 7\n\neast,north,id\n1.5,-2,1\n30,0.25,2\n", {"x", "y", "id"}},
      {"x,y\n1.5,-2\n30,0.25\n", {"x", "y"}},
  }));
  CAPTURE(text);
  CHECK(table_with_headings(text, headings).values == CsvValues{1.5, -2, 30, 0.25});
}

TEST_CASE("a CSV file that does not fit the named columns is refused, also in its first row") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"1,2,3\n", R"(1: the list of columns [x, y] has 2 fields, but "1,2,3" has 3)"},
      {"1o,2\n3,4\n", R"(1: x is "1o")"},
      {"#N/A,2\n3,4\n", R"(1: "#N/A,2" could be a comment or a row)"},
      {"nan,nan\n3,4\n", R"(1: x is "nan")"},
      {"y,x\n1,2\n", R"(1: the header "y,x" and the list of columns [x, y] disagree on x)"},
      {"x,y_mm\n1,2\n", "disagree on y"},
  }));
  CHECK_THROWS_WITH(table_with_headings(text, {"x", "y"}), has_text(message));
}

TEST_CASE("the header that is advised for a CSV file makes it readable") {
  const std::string text =
      GENERATE("1.5,-2\n", "1,5;-2\n", "1.5\t-2\t7\n", "oak,1.5,-2,\n", "1.5 -2 0 0\n");
  const std::string advice = csv_refusal(text);
  const std::size_t start = advice.find('"') + 1;
  const std::string header = advice.substr(start, advice.find('"', start) - start);
  CHECK(table_from(header + "\n" + text).values == CsvValues{1.5, -2});
}

TEST_CASE("a CSV file that is longer than the reader's window loses no row") {
  std::string text = "x,y,note\r\n";
  CsvValues values;
  double row = 0;
  while (text.size() < 5 * kMebibyte) {
    text += fmt::format("{},7,\"two\r\nlines{:100}\"\r\n", ++row, "");
    values.insert(values.end(), {row, 7});
  }
  const CsvTable table = table_from(text);
  CHECK((table.values == values));
  CHECK(table.lines.back() == 2 * row);
}

TEST_CASE("text survives a CSV cell") {
  const std::string text = GENERATE("plain", "a \"b\", c", "=1+1", "-left", "'quoted'");
  const std::string cell = csv_cell(text);
  CHECK(text_of_csv_cell(split_csv_line(cell, ',').at(0)) == text);
}

TEST_CASE("CSV rows know their lines") {
  const CsvTable table = table_from("Title\r\nx,y,note\r\n1,2,\"a\r\nb\"\r\n\r\n# c\r\n3,4,d\r\n");
  CHECK(table.lines == std::vector{3, 7});
  CHECK(table.row(1)[0] == 3);
  CHECK(table_from("x,y").rows() == 0);
}

TEST_CASE("CSV units are converted to SI") {
  const CsvNames names{"t", "speed", "yaw_rate", "heading"};
  CHECK(
      table_from("t_ms,Speed (km/h),Yaw Rate [deg/s],heading (°)\n9,36,90,-180\n", names).values ==
      CsvValues{0.009, 10, kPi / 2, -kPi});
  CHECK(table_from("t_s,speed_ms,yawRate_rad_s,heading_rad\n1,2,3,4\n", names).values ==
        CsvValues{1, 2, 3, 4});
  CHECK(table_from("gap_mm\n250\n", {"gap"}).values == CsvValues{0.25});
}

TEST_CASE("between semicolons a comma is decimal") {
  CHECK(table_from("x;y\n1,234;5\n").values == CsvValues{1.234, 5});
}

TEST_CASE("a typeset minus sign is a minus") {
  CHECK(table_from("x,y\n\u22121.5,2\n").values == std::vector{-1.5, 2.0});
  CHECK_THROWS_WITH(table_from("x,y\n\"\u22121,500\",2\n"), has_text("thousands"));
}

TEST_CASE("any double survives a CSV file") {
  for_all(100, [] {
    const CsvValues values{any_real(-1e7, 1e7), any_real(-1e-7, 1e-7)};
    std::string row = fmt::format("{};{}", values[0], values[1]);
    RC_ASSERT(table_from("x;y\n" + row).values == values);
    std::ranges::replace(row, '.', ',');
    RC_ASSERT(table_from("x;y\n" + row).values == values);
  });
}

TEST_CASE("a wrong or ambiguous CSV file is refused at its line") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"", "1: no header names the columns x, y, and the file is empty"},
      {"1,2\n3,4\n", "1: no header names the columns; name the 2 fields"},
      {"1,2\nx,y\n3,4\n", "1: no header"},
      {"Title\nx,z\n1,2\n", R"(2: the header "x,z" has no column "y")"},
      {"x,y_px\n1,2\n", R"(1: the header "x,y_px" has no column "y"; add one of that name, )"
                        "alone or with a unit (m, cm, mm, km, ft)"},
      {"x (deg),y\n1,2\n", R"(1: the header "x (deg),y" has no column "x")"},
      {"x (px) y\n1 2\n", R"(1: the header "x (px) y" has no column "x")"},
      {"-x,y\n1,2\n", R"(1: the header "-x,y" has no column "x")"},
      {"x,y,X_mm\n1,2,3\n", R"(1: "x" and "X_mm" both name the column "x")"},
      {"x,y\nmm,mm\n1,2\n", R"(2: x is "mm")"},
      {"x,y\n1,2\n3,nan\n", R"(3: y is "nan"; write a finite number)"},
      {"x,y\n-inf,2\n", R"(2: x is "-inf")"},
      {"x,y\n1e999,2\n", R"(2: x is "1e999")"},
      {"x_km,y\n1e308,2\n", R"(2: x is "1e308")"},
      {"x,y\n+-1,2\n", R"(2: x is "+-1")"},
      {"x,y\n1 mm,2\n", R"(2: x is "1 mm")"},
      {"x,y\n1,\n", "2: y is empty"},
      {"x,y,z\n1,2\n", R"(2: the header on line 1 has 3 fields, but "1,2" has 2)"},
      {"x,y\n1,5,2,5\n", R"(2: the header on line 1 has 2 fields, but "1,5,2,5" has 4)"},
      {"x;y\n1.234,5;2\n", R"(2: x is "1.234,5")"},
      {"x;y\n1,5;2\n1.234;2\n", R"(3: "1.234" has another decimal mark than "1,5" on line 2)"},
      {"x,y\n\"1,234\",2\n", R"(2: the comma in "1,234" could mark decimals or thousands)"},
      {"x\ty\n-1,234\t2\n", R"(2: the comma in "-1,234" could mark)"},
      {"x,y,note\n1,2,\"open\n3,4,b\n", "2: a quote in"},
      {"x,y\n\"1\"5,2\n", "2: a quote in"},
      {"id,x,y\na,1,2\nTotal,1,2\n\n", R"(3: the last row, "Total", looks like a summary)"},
      {"x,y\n#N/A,2\n", R"(2: "#N/A,2" could be a comment or a row)"},
      {"id,x,y\n#7,1,2\n", R"(2: "#7,1,2" could be a comment or a row)"},
      {std::string("\xFF\xFEx\0,\0y\0", 8), "1: the file has zero bytes in it, as UTF-16"},
  }));
  CHECK_THAT(csv_refusal(text), has_text("table.csv:" + message));
}

}  // namespace
}  // namespace fuseloop::test
