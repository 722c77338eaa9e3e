#include <sstream>

#include <fmt/format.h>

#include "fusion/core/fields.hpp"
#include "sim/config/files.hpp"
#include "sim/trace/json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace fuseloop::test {
namespace {

std::vector<Row> read_tum(const std::filesystem::path& file) {
  std::istringstream text(read_file(file));
  std::vector<Row> rows;
  for (Row row(8);
       text >> row[0] >> row[1] >> row[2] >> row[3] >> row[4] >> row[5] >> row[6] >> row[7];) {
    rows.push_back(row);
  }
  return rows;
}

/// Over the poses of equal time.
double rmse_between(const std::filesystem::path& one, const std::filesystem::path& other) {
  const std::vector<Row> others = read_tum(other);
  double squares = 0;
  double count = 0;
  for (const Row& row : read_tum(one)) {
    const auto twin =
        std::ranges::lower_bound(others, row[0], {}, [](const Row& r) { return r[0]; });
    REQUIRE((twin != others.end() && (*twin)[0] == row[0]));
    squares += square(row[1] - (*twin)[1]) + square(row[2] - (*twin)[2]);
    ++count;
  }
  return std::sqrt(squares / count);
}

/// Returns the metrics.
Json succeed(std::vector<std::string> arguments, const ScratchFolder& folder) {
  arguments.emplace_back("--json");
  const Finished run = run_fuseloop(arguments, folder.path());
  INFO(run.err);
  REQUIRE(run.exit_code == 0);
  return Json::parse(run.out)["metrics"];
}

/// A quarter circle of radius 10 m in Unix time, with few rows of odometry, and unordered scans.
void write_arc_log(const ScratchFolder& folder) {
  constexpr double kStart = 1700000000.25;
  const std::array<Vec2, 4> landmarks{{{3, 4}, {8, 1}, {12, 7}, {6, 9}}};
  std::string sightings = "Bearing,t,range_m\n";
  std::string truth = "t,x,y,heading\n";
  for (int step = 150; step >= 0; --step) {
    const Pose pose = along_arc(step * 0.1, step * 0.01);
    truth += fmt::format("{},{},{},{}\n", kStart + step * 0.1, pose.position.x, pose.position.y,
                         pose.heading);
    for (const Vec2 landmark : landmarks) {
      const Vec2 seen = Transform(pose).to_local(landmark);
      if (step % 3 == 0 && (step < 40 || step > 110) && norm(seen) < 10) {
        sightings += fmt::format("{},{},{}\n", angle_of(seen), kStart + step * 0.1, norm(seen));
      }
    }
  }
  folder.write("log/landmarks.csv", "x,y\n3,4\n8,1\n12,7\n6,9\n");
  folder.write("log/odometry.csv",
               fmt::format("t,speed,yaw_rate\n{},1,0.1\n{},1,0.1\n{},1,0.1\n{},0,0\n", kStart,
                           kStart + 0.013, kStart + 9, kStart + 15));
  folder.write("log/sightings.csv", sightings);
  folder.write("log/truth.csv", truth);
}

TEST_CASE("localize on a run folder gives that run's own estimates again") {
  const std::string change =
      GENERATE("seed=2", "localizer.type=ekf", "localizer={type='particle', particles=100}",
               "localizer.type=odometry", "control.rate=4",
               "sensors={landmarks={rate=7, latency=0.23, dropout=0.2, mount=[1, 0.2, 0.3]}, "
               "odometry={rate=13, latency=0.31, dropout=0.4}}",
               "events=[{at=1, do='fault', sensor='odometry', kind='dead'}, {at=2, do='teleport', "
               "to=[25, 25, 1]}]");
  INFO(change);
  const ScratchFolder folder;
  const std::string scenario = source_path("tests/bench/workloads/clutter.toml");
  const Json run =
      succeed({"run", scenario, "--set", "duration=5", "--set", change, "--out", "run"}, folder);
  const Json again = succeed({"localize", "run", "--out", "again"}, folder);
  CHECK(rmse_between(folder / "run/estimate.tum", folder / "again/estimate.tum") < 1e-9);
  CHECK(read_tum(folder / "again/estimate.tum").size() >= 51);
  CHECK(rmse_between(folder / "run/truth.tum", folder / "run/estimate.tum") ==
        near(run["position_rmse"].get<double>()));
  CHECK(rmse_between(folder / "again/truth.tum", folder / "again/estimate.tum") ==
        near(again["position_rmse"].get<double>()));
}

TEST_CASE("a log may have Unix times, uneven rates and long gaps") {
  const ScratchFolder folder;
  write_arc_log(folder);
  const Json metrics =
      succeed({"localize", "log", "--set", "localizer.start=[0.1, 0, 0]", "--out", "out"}, folder);
  CHECK(metrics["position_rmse"].get<double>() < 0.01);
  const std::vector<Row> poses = read_tum(folder / "out/estimate.tum");
  CHECK(poses.front()[0] == 1700000000.25);
  CHECK(poses.back()[0] == 1700000015.25);
  CHECK(std::ranges::adjacent_find(poses, [](const Row& a, const Row& b) {
          return b[0] <= a[0] || b[0] - a[0] > 0.1;
        }) == poses.end());
  CHECK_THAT(read_file(folder / "out/diagnosis.csv"),
             has_text("t,range,bearing,outlier\n1700000000.25,"));
}

TEST_CASE("a log's truth only scores, even where no start is given") {
  const ScratchFolder folder;
  write_arc_log(folder);
  CHECK(succeed({"localize", "log", "--out", "scored"}, folder)["final_position_error"] < 0.05);
  std::filesystem::remove(folder / "log/truth.csv");
  CHECK(succeed({"localize", "log", "--out", "unscored"}, folder)["position_rmse"].is_null());
  CHECK((read_file(folder / "scored/estimate.tum") == read_file(folder / "unscored/estimate.tum")));
}

TEST_CASE("the option --config replaces the log's scenario, all but its start") {
  const ScratchFolder folder;
  write_arc_log(folder);
  folder.write("log/scenario.toml", "format = 1\nrobot.start = [100, 0, 0]\nlog.delay = 5");
  folder.write("half.toml",
               "format = 1\nlocalizer.type = 'odometry'\n"
               "log = { speed_factor = 0.5, yaw_rate_factor = 2, delay = 1 }");
  succeed({"localize", "log", "--config", "half.toml", "--out", "out"}, folder);
  const Row last = read_tum(folder / "out/estimate.tum").back();
  CHECK(last[1] == near(100 + 2.5 * std::sin(2.8)));
  CHECK(last[2] == near(2.5 - 2.5 * std::cos(2.8)));
}

TEST_CASE("the option --config keeps a run's start, also where that was a default") {
  const ScratchFolder folder;
  folder.write("arena.toml",
               "format = 1\nduration = 1\nworld.size = [20, 30]\nsensors.landmarks = {}");
  folder.write("plain.toml", "format = 1");
  succeed({"run", "arena.toml", "--out", "run"}, folder);
  const Json metrics =
      succeed({"localize", "run", "--config", "plain.toml", "--out", "out"}, folder);
  CHECK(metrics["position_rmse"] < 0.01);
}

struct RingLog {
  double radius = 8;       ///< Of the ring that the landmarks roughly stand on.
  double period = 0.1;     ///< From one scan to the next.
  double row_spacing = 0;  ///< From one sighting of a scan to the next.

  /// Six seconds on a tight circle. The odometry is 5% fast, so the sightings are needed.
  void write(const ScratchFolder& folder) const {
    std::string map = "x,y\n";
    std::string sightings = "t,range,bearing\n";
    std::string truth = "t,x,y,heading\n";
    for (int index = 0; index < 7; ++index) {
      const Vec2 landmark = radius * (0.6 + 0.05 * index) * direction(0.1 * index * (index + 3));
      map += fmt::format("{},{}\n", landmark.x, landmark.y);
      for (int scan = 0; scan < std::lround(6 / period); ++scan) {
        const double time = scan * period + index * row_spacing;
        const Vec2 seen = Transform(along_arc(0.5 * time, time)).to_local(landmark);
        sightings += fmt::format("{},{},{}\n", time, norm(seen), angle_of(seen));
      }
    }
    for (int step = 0; step <= 600; ++step) {
      const auto [position, heading] = along_arc(0.005 * step, 0.01 * step);
      truth += fmt::format("{},{},{},{}\n", 0.01 * step, position.x, position.y, heading);
    }
    folder.write("log/landmarks.csv", map);
    folder.write("log/sightings.csv", sightings);
    folder.write("log/truth.csv", truth);
    folder.write("log/odometry.csv", "t,speed,yaw_rate\n0,0.525,1\n6,0,0\n");
  }
};

TEST_CASE("localize uses far sightings, and scans whose rows each have their own time") {
  const RingLog log =
      GENERATE(RingLog{80, 0.1, 0}, RingLog{8, 0.1, 0.001}, RingLog{8, 0.1, 0.012},
               RingLog{8, 0.025, 0.001}, RingLog{8, 0.025, 0}, RingLog{8, 0.005, 0});
  CAPTURE(log.radius, log.period, log.row_spacing);
  const ScratchFolder folder;
  log.write(folder);
  const Json metrics = succeed({"localize", "log", "--out", "out"}, folder);
  CHECK(metrics["final_position_error"] < 0.05);
  CHECK(metrics["time_to_localize"] < 1);
  CHECK(metrics["log.scans"] == std::lround(6 / log.period));
  CHECK(metrics["log.unused_sightings"] == 0);
  CHECK(metrics["log.scored_share"] == 1);
}

TEST_CASE("localize says what it did not use of a log") {
  const auto [file, content, message] = GENERATE(table<std::string, std::string, std::string>({
      {"odometry.csv", "t,speed,yaw_rate\n0,0.5,1\n2.95,0,0\n",
       "210 of 420 rows were not used, since its rows run from t = 0.000 to 5.900, and the "
       "odometry from 0.000 to 2.950"},
      {"sightings.csv", "t,range,bearing\n", "sightings.csv: has no rows"},
      {"landmarks.csv", "x,y\n", "landmarks.csv: has no rows"},
      {"truth.csv", "t,x,y,heading\n5,0,0,0\n6,0,0,0\n7,0,0,0\n",
       "truth.csv: scores only 12 of 68"},
      {"sightings.csv", "t,range,bearing\n1,5,0\n2,5,0\n3,999,0\n",
       "1 of 3 rows lie beyond sensors.landmarks.max_range = 10"},
      {"scenario.toml", "format = 1\nsensors.landmarks.max_range = 1",
       "420 of 420 rows lie beyond"},
  }));
  const ScratchFolder folder;
  RingLog().write(folder);
  const auto notes = [&](const std::string& out) {
    return run_fuseloop({"localize", "log", "--set=robot.start=[0, 0]", "--out", out},
                        folder.path())
        .err;
  };
  CHECK(notes("whole").empty());
  folder.write("log/" + file, content);
  CHECK_THAT(notes("part"), has_text(message));
  CHECK(exists(folder / "part/result.json"));
}

TEST_CASE("localize judges the expectations that a log can tell, and names the others") {
  const auto [claim, code, message] = GENERATE(table<std::string, int, std::string>({
      {"metric='final_position_error', max=0.05", 0, "pass  final_position_error"},
      {"metric='log.sightings', min=421", 1, "FAIL  log.sightings >= 421 (420)"},
      {"signal='error.position', during=[1, 2], min=5", 1, "FAIL  error.position"},
      {"metric='collisions', max=0", 0,
       "not checked, since only a simulation can tell: collisions"},
      {"signal='error.positoin', max=1", 2, "the nearest is error.position"},
  }));
  const ScratchFolder folder;
  RingLog().write(folder);
  folder.write("log/scenario.toml", "format = 1\nexpect = [{" + claim + "}]");
  const Finished run = run_fuseloop({"localize", "log", "--out", "out"}, folder.path());
  CHECK(run.exit_code == code);
  CHECK_THAT(run.out + run.err, has_text(message));
}

TEST_CASE("a bad log is refused with its place, and nothing is written") {
  std::string crowded = "t,range,bearing\n";
  for (int row = 0; row <= 2000; ++row) {
    crowded += "1700000001,1,0\n";
  }
  const std::vector<std::array<std::string, 3>> cases{
      {"odometry", "t,speed,yaw_rate\n", "odometry.csv: has no rows"},
      {"odometry", "t,speed\n1,1\n", "odometry.csv:1: the header"},
      {"odometry", "t,speed,yaw_rate\n0,1,0\n1700000000,1,0\n",
       "odometry.csv:3: t = 1700000000 is more than"},
      {"odometry", "t,speed,yaw_rate\n1700000000000,1,0\n", "odometry.csv:2: t = "},
      {"sightings", "t,range,bearing\n1700000001,-2,0\n", "sightings.csv:2: range = -2: must be"},
      {"sightings", "t,range,bearing\n1700000001,2,45\n", "sightings.csv:2: bearing = 45: must be"},
      {"sightings", "t,range,bearing\n1700000001,nan,0\n", "sightings.csv:2: range is"},
      {"sightings", "t,range,bearing\n1700003600,2,0\n", "all files need one clock"},
      {"truth", "t,x,y,heading\n1700003600,0,0,0\n", "truth.csv: no row can be used"},
      {"truth", "t,x,y,heading\n", "truth.csv: has no rows"},
      {"odometry", "t,speed,yaw_rate\n1700000001,1,0\n", "odometry.csv: all rows have one time"},
      {"sightings", crowded, "sightings.csv:2002: a scan may have at most 2000"},
      {"landmarks", "", "landmarks.csv:1: no header"},
  };
  for (const auto& [name, content, message] : cases) {
    const ScratchFolder folder;
    write_arc_log(folder);
    folder.write("log/" + name + ".csv", content);
    const Finished run = run_fuseloop({"localize", "log", "--out", "out"}, folder.path());
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.err, has_text(message));
    CHECK_FALSE(exists(folder / "out"));
  }
}

TEST_CASE("localize needs a log, and a folder of its own to write to") {
  const ScratchFolder folder;
  write_arc_log(folder);
  const auto complaint = [&](const std::vector<std::string>& arguments) {
    return run_fuseloop(arguments, folder.path()).err;
  };
  CHECK_THAT(complaint({"localize", "log", "--out", "log"}), has_text("already exists"));
  CHECK_THAT(complaint({"localize", "log"}), has_text("--out needs"));
  CHECK_THAT(complaint({"localize", "nowhere", "--out", "out"}), has_text("is not a folder"));
}

TEST_CASE("the importer drops the barcodes, and names a bad line") {
  const ScratchFolder folder;
  folder.write("set/Landmark_Groundtruth.dat", "# Subject\n  6 \t 1.5 \t -4 \t 0.1 \t 0.1 \r\n");
  folder.write("set/Robot2_Odometry.dat", "# Time\n100.5 \t 0.08 \t -0.3\n101 0 0\n\n");
  folder.write("set/Robot2_Measurement.dat", "100.75 \t 14 \t 3.7 \t -0.25\n");
  folder.write("set/Robot2_Groundtruth.dat", "99 0 0 0\n100.49 1 2 3\n102 5 5 5\n");
  const auto import_to = [&](const std::string& out) {
    return run_fuseloop({"import-mrclam", "set", "--robot", "2", "--out", out}, folder.path());
  };
  REQUIRE(import_to("log").exit_code == 0);
  CHECK(read_file(folder / "log/sightings.csv") == "t,range,bearing\n100.75,3.7,-0.25\n");
  CHECK(read_file(folder / "log/landmarks.csv") == "x,y\n1.5,-4\n");
  succeed({"localize", "log", "--out", "out"}, folder);
  CHECK(read_tum(folder / "out/estimate.tum").front()[2] == 2);

  folder.write("set/Robot2_Measurement.dat", "# Time\n100.75 14 far -0.25\n");
  CHECK_THAT(import_to("other").err, has_text(R"(Measurement.dat:2: range is "far")"));
  CHECK_FALSE(exists(folder / "other"));
}

TEST_CASE("on five real logs it does as well as a filter that is told the labels") {
  const auto data = public_data("mrclam");
  if (!data) {
    return;
  }
  const ScratchFolder folder;
  std::vector<double> errors;
  for (const std::string robot : {"1", "2", "3", "4", "5"}) {
    run_fuseloop({"import-mrclam", *data, "--robot", robot, "--out", robot}, folder.path());
    errors.push_back(succeed({"localize", robot, "--out", "out" + robot}, folder)["position_rmse"]);
  }
  std::ranges::sort(errors);
  CHECK(errors[2] <= 0.17);
  CHECK(errors[4] <= 0.30);
}

}  // namespace
}  // namespace fuseloop::test
