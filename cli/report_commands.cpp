#include <deque>
#include <iostream>

#include <fmt/format.h>

#include "cli/command.hpp"
#include "render/report/reports.hpp"
#include "render/report/svg.hpp"
#include "render/text/style.hpp"
#include "sim/config/input_error.hpp"
#include "sim/config/output.hpp"
#include "sim/experiment/sweep/sweep.hpp"
#include "sim/playback/stored_run.hpp"
#include "sim/storage/run_folder.hpp"

namespace fuseloop {
namespace {

constexpr std::size_t kMostReportedPoints = 900;

/// Figures may be replaced only together with a report of ours. Any others are the user's.
void require_place_for_figures(const std::filesystem::path& folder) {
  const std::filesystem::path figures = folder / "figures";
  if (is_symlink(figures) || (exists(figures) && !exists(folder / "report.html"))) {
    throw InputError(figures.string() + ": is in the way of the report's figures");
  }
}

/// Replaces nothing until all is written.
void write_report(const Page& page, const OutputFile& html, const std::filesystem::path& folder) {
  std::deque<OutputFile> figures;
  for (const auto& [name, svg] : page.figures()) {
    figures.emplace_back(folder / "figures" / (name + ".svg"), any_file).write(svg);
  }
  html.commit(page.html());
  for (const OutputFile& figure : figures) {
    figure.commit();
  }
  create_directory(folder / "figures");  // Also where there are none.
}

Page report_on_sweep(const std::filesystem::path& path, WorstRuns worst) {
  SweepFolder folder(path, std::nullopt);
  return sweep_report(Sweep(folder, {}).finish(std::move(worst), kMostReportedPoints),
                      canonical(path).filename().string());
}

Page report_on_run(const std::filesystem::path& folder, ScenarioLoader& loader) {
  const StoredRun stored(folder);
  Scenario scenario = loader.load(StoredRun::scenario_file(folder).string());
  scenario.name = stored.result().scenario;
  const auto [source, caveat] = stored.show(scenario);
  if (!caveat.empty()) {
    std::cerr << caveat << '\n';
  }
  return run_report(*source, stored.result(), caveat);
}

class ReportCommand final : public Subcommand {
 public:
  std::string name() const override { return "report"; }
  std::string doc() const override { return "Write report.html and its figures into a folder"; }
  std::vector<Argument> arguments() override {
    std::vector<Argument> all = input_.with(
        {{"--out", "DIR", "Run the scenario into this new folder, and report on that", &out_},
         {"--worst", "METRIC[:low]", "List a sweep's runs where this is highest, or lowest",
          &worst_}});
    all.front().name = "DIR";
    all.front().doc = "A run folder or a sweep folder; with --out, a scenario";
    return all;
  }

  ExitCode run(ScenarioLoader& loader) override {
    const std::filesystem::path folder = out_.value_or(input_.scenario);
    WorstRuns worst(worst_);
    if (out_) {
      const Scenario scenario = input_.load(loader);
      run_into_folder(scenario, scenario.seed, folder);
    } else if (input_.seed || !input_.overrides.empty()) {
      throw InputError("--seed and --set make a new run, and so need --out DIR");
    }
    const bool is_sweep = SweepFolder::holds_sweep(folder);
    if (!is_sweep && !StoredRun::is_in(folder)) {
      throw InputError(input_.scenario +
                       ": is no run folder and no sweep folder; a scenario needs --out");
    }
    const OutputFile html(folder / "report.html", file_starting_with(std::string(kPageStart)));
    require_place_for_figures(folder);
    const Page page =
        is_sweep ? report_on_sweep(folder, std::move(worst)) : report_on_run(folder, loader);
    write_report(page, html, folder);
    print(printable(fmt::format("the report is {}\n", (folder / "report.html").string())));
    return ExitCode::ok;
  }

 private:
  ScenarioArguments input_;
  std::optional<std::string> out_;
  std::optional<std::string> worst_;
};

class SchemesCommand final : public Subcommand {
 public:
  std::string name() const override { return "draw-schemes"; }
  std::string doc() const override {
    return "Print the paper's Fig. 1 as SVG: inverse fusion against fusion with diagnosis";
  }

  ExitCode run(ScenarioLoader& /*loader*/) override {
    print(to_svg(schemes_figure(), "schemes"));
    return ExitCode::ok;
  }
};

}  // namespace

std::unique_ptr<Subcommand> make_report_command() { return std::make_unique<ReportCommand>(); }
std::unique_ptr<Subcommand> make_schemes_command() { return std::make_unique<SchemesCommand>(); }

}  // namespace fuseloop
