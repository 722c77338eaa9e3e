#include <utility>

#include <fmt/format.h>

#include "render/report/reports.hpp"
#include "render/scene/opinions.hpp"
#include "render/scene/palette.hpp"
#include "render/scene/panels.hpp"
#include "render/scene/world_view.hpp"
#include "render/text/summary.hpp"

namespace fuseloop {
namespace {

constexpr std::size_t kMostListedEvents = 30;
constexpr std::size_t kMostShownSnapshots = 4;
constexpr std::size_t kMostCameraFrames = 8;

struct KeyMoment {
  Time time{};
  std::string what;
};

class RunReporter {
 public:
  RunReporter(RunSource& source, const RunResult& result)
      : source_(source),
        history_(source.history()),
        result_(result),
        scenery_(history_),
        page_(history_.scene.name, history_.scene.description) {}

  Page write(std::string_view caveat) {
    verdict();
    if (!caveat.empty()) {
      page_.paragraph(caveat);
    }
    map();
    tables();
    errors();
    belief();
    camera();
    snapshots();
    closest_call();
    bad_end();
    return std::move(page_);
  }

 private:
  using Tone = Page::Tone;

  void verdict() {
    const auto met = std::ranges::count(result_.verdicts, true, &Verdict::passed);
    Page::Cells badges{{fmt::format("{} after {:g} s", name_of(result_.outcome), result_.sim_time),
                        is_as_meant(result_.outcome) ? Tone::good : Tone::bad},
                       {fmt::format("seed {}", result_.seed)},
                       {"digest " + result_.digest, Tone::code}};
    if (!result_.verdicts.empty()) {
      badges.insert(badges.begin() + 1,
                    {fmt::format("{} of {} expectations met", met, result_.verdicts.size()),
                     result_.passed() ? Tone::good : Tone::bad});
    }
    page_.badges(badges);
    if (!result_.reason.empty()) {
      page_.paragraph(fmt::format("Why it ended: {}.", result_.reason));
    }
  }

  static void draw_map(Canvas& canvas, Box box, const WorldView& view, const Box& area) {
    const std::vector<LegendEntry> legend = view.legend();
    draw_legend(canvas, cut_bottom(box, legend_height(legend, box.size().x)), legend);
    cut_bottom(box, 4);
    cut_right(box, 1);
    view.draw(canvas, Lens::showing(area, box));
  }

  static Canvas whole_map(const WorldView& view, const Box& area) {
    Canvas canvas({kPageWidth, std::round(std::clamp(kPageWidth * area.size().y / area.size().x,
                                                     300.0, 680.0))});
    draw_map(canvas, canvas.bounds(), view, area);
    return canvas;
  }

  void map() {
    const WorldView view{history_, scenery_, history_.samples().back(), nullptr,
                         Layers{Layer::trails, Layer::ellipse}};
    page_.figure("map", whole_map(view, scenery_.extent()),
                 "The whole way, with the robot and all that moves where they ended.");
  }

  void tables() {
    page_.heading("Results");
    std::vector<Page::Cells> rows;
    rows.reserve(result_.verdicts.size());
    for (const auto& [claim, observed, passed] : result_.verdicts) {
      rows.push_back({{claim, Tone::code},
                      {observed},
                      passed ? Page::Cell{"pass", Tone::good} : Page::Cell{"FAIL", Tone::bad}});
    }
    page_.table({{"Expectation"}, {"Observed"}, {"Verdict"}}, std::exchange(rows, {}));
    for (const auto& [name, kind, unit, doc, value] : result_.metrics) {
      if (value) {
        rows.push_back(
            {{name, Tone::code}, {metric_value_text(kind, *value), Tone::number}, {unit}, {doc}});
      }
    }
    page_.table({{"Metric"}, {"Value", Tone::number}, {"Unit"}, {"Meaning"}},
                std::exchange(rows, {}));
    for (const Mark& event : history_.marks()) {
      if (rows.size() == kMostListedEvents) {
        rows.push_back({{"…"}, {"The rest are in events.csv."}});
        break;
      }
      rows.push_back({{fmt::format("{:.2f} s", to_seconds(event.time))}, {event.text()}});
    }
    page_.table({{"Time"}, {"Event"}}, rows);
  }

  void errors() {
    if (!result_.metric("position_rmse")) {
      return;  // The agent keeps no estimate.
    }
    page_.heading("Localisation");
    Canvas canvas({kPageWidth, 440});
    draw_errors(canvas, canvas.bounds(), history_);
    page_.figure("errors", canvas,
                 "An honest localiser keeps its error inside the band. Values beyond a scale are "
                 "drawn at its edge.");
  }

  void belief() {
    if (history_.scene.tracks_target) {
      page_.heading("Belief in the target");
      Canvas canvas({kPageWidth, 300});
      draw_belief(canvas, canvas.bounds(), history_, {{}, history_.end()}, history_.end());
      page_.figure("belief", canvas,
                   "Current belief is the match in one frame. The tracking error and the closing "
                   "speed set n, and n sets how fast total belief grows or decays.");
    }
  }

  /// The start, each time that an object is taken up, lost from view or given up, and the end.
  std::vector<KeyMoment> key_moments() const {
    const std::span<const Sample> samples = history_.samples();
    std::vector<KeyMoment> moments{
        {samples[std::min<std::size_t>(2, samples.size() - 1)].time, "start"}};
    for (std::size_t index = 1; index < samples.size(); ++index) {
      const auto change = [&](std::string_view signal) {
        return history_.value(samples[index], signal) - history_.value(samples[index - 1], signal);
      };
      const bool is_unseen = history_.value(samples[index], "belief.current") == 0;
      if (change("belief.give_ups") > 0) {
        moments.push_back({samples[index].time, "gives up"});
      } else if (change("belief.held") > 0) {
        moments.push_back({samples[index].time, "takes up"});
      } else if (is_unseen && change("belief.current") < 0) {
        moments.push_back({samples[index - 1].time, "about to lose sight"});
      }
    }
    moments.resize(std::min(moments.size(), kMostCameraFrames - 1));
    moments.push_back({history_.end(), "end"});
    return moments;
  }

  void camera() {
    const std::optional<CameraSpec>& camera = history_.scene.robot.camera;
    if (!camera) {
      return;
    }
    constexpr std::size_t kColumns = 4;
    const std::vector<KeyMoment> moments = key_moments();
    bool has_frames = false;
    const Vec2 size{231, std::min(300.0, 231.0 * camera->rows / camera->columns)};
    const Vec2 pitch = size + Vec2{12, 30};
    Canvas canvas(
        {kPageWidth, pitch.y * std::ceil(static_cast<double>(moments.size()) / kColumns)});
    for (std::size_t index = 0; index < moments.size(); ++index) {
      const auto& [time, what] = moments[index];
      const std::size_t row = index / kColumns;
      const Vec2 corner{pitch.x * static_cast<double>(index % kColumns),
                        pitch.y * static_cast<double>(row) + 22};
      canvas.text(corner - Vec2{0, 10}, fmt::format("{:.1f} s: {}", to_seconds(time), what),
                  palette::kBody);
      const Moment& moment = source_.moment_at(time);
      draw_camera(canvas, {corner, corner + size}, history_, moment);
      has_frames = has_frames || moment.image;
    }
    if (has_frames) {
      page_.figure("camera", canvas, "What the camera saw, with the tracked box.");
    }
  }

  void snapshots() {
    for (std::size_t index = 0; index < std::min(history_.snapshots.size(), kMostShownSnapshots);
         ++index) {
      const Time time = history_.snapshots[index];
      const std::string name = fmt::format("snapshot-{}", index + 1);
      page_.heading(fmt::format("Snapshot at {:g} s", to_seconds(time)));
      const Moment& moment = source_.moment_at(time, Grids::all);
      if (moment.grid("localizer.log_posterior") != nullptr) {
        const WorldView view{history_, scenery_, moment.sample, &moment, Layers{Layer::posterior}};
        const double reach =
            history_.scene.robot.landmark_sensor.value_or(LandmarkSensorSpec{}).max_range;
        page_.figure(
            name + "-posterior", whole_map(view, scenery_.extent().grown(0.8 * reach)),
            "Where this one scan puts the robot: the logarithm of the posterior, at the "
            "best heading. Arrows give the heading at its peaks, numbered from the highest.");
      }
      decision(name, moment);
    }
  }

  void closest_call() {
    if (const std::optional<Time> time = history_.closest_call()) {
      const Moment& moment = source_.moment_at(*time);
      page_.heading(fmt::format("The closest call: {:.3f} m at {:g} s",
                                history_.value(moment.sample, "truth.clearance"),
                                to_seconds(*time)));
      decision("closest", moment);
    }
  }

  void bad_end() {
    if (!is_as_meant(result_.outcome)) {
      page_.heading(fmt::format("The end: {}", name_of(result_.outcome)));
      decision("end", source_.moment_at(history_.end()));
    }
  }

  void decision(const std::string& name, const Moment& moment) {
    const std::vector<Grid> opinions = opinions_of(moment);
    Canvas canvas({kPageWidth, 420});
    Box box = canvas.bounds();
    if (!opinions.empty()) {
      draw_product(canvas, cut_right(box, 350), history_, moment);
      cut_right(box, 24);
    }
    const Vec2 here = history_.pose(moment.sample, "truth").position;
    draw_map(canvas, box,
             {history_, scenery_, moment.sample, &moment, Layers::usual(),
              moment.sample.time - std::chrono::seconds(30)},
             Box{here, here}.grown(3.5 * history_.scene.robot.car.length));
    page_.figure(name + "-decision", canvas, "What the robot had before it, and what it chose.");
    if (!opinions.empty()) {
      tiles(name + "-opinions", opinions,
            "Each expert's opinion, on the axes of the product. Sector 1 is on the right.");
      tiles(name + "-products", running_products(opinions),
            "The product, as one expert after another is multiplied in. Speed runs upwards, and "
            "steering from left to right. A cross marks a single best command.");
    }
  }

  void tiles(const std::string& name, const std::vector<Grid>& opinions, std::string_view caption) {
    const std::size_t rows = (opinions.size() + 5) / 6;
    Canvas canvas({kPageWidth, 160 * static_cast<double>(rows) + 20});
    Box box = canvas.bounds();
    draw_heat_key(canvas, cut_bottom(box, 20), "rejected", "best");
    cut_right(box, 1);
    draw_opinions(canvas, box, opinions,
                  std::max<std::size_t>(5, (opinions.size() + rows - 1) / rows));
    page_.figure(name, canvas, caption);
  }

  RunSource& source_;
  const History& history_;
  const RunResult& result_;
  Scenery scenery_;
  Page page_;
};

}  // namespace

Page run_report(RunSource& source, const RunResult& result, std::string_view caveat) {
  return RunReporter(source, result).write(caveat);
}

}  // namespace fuseloop
