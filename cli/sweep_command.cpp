// sweep and merge.
#include <fmt/format.h>

#include "cli/batch.hpp"
#include "render/text/progress.hpp"
#include "render/text/sweep_text.hpp"
#include "sim/config/input_error.hpp"
#include "sim/experiment/shell.hpp"
#include "sim/experiment/sweep/forecast.hpp"
#include "sim/experiment/sweep/slurm.hpp"
#include "sim/experiment/sweep/sweep.hpp"
#include "sim/experiment/sweep/sweep_file.hpp"
#include "sim/scenario/bundle.hpp"
#include "sim/trace/json.hpp"

namespace fuseloop {
namespace {

/// How the results are presented, which may change without running anything again.
struct SummaryArguments {
  std::optional<std::string> baseline;
  std::optional<std::string> worst;

  std::vector<Argument> after(std::vector<Argument> own) {
    own.insert(
        own.end(),
        {{"--baseline", "KEY=VALUE,...",
          "Compare each point with the one that has these values instead", &baseline},
         {"--worst", "METRIC[:low]", "List the runs where this is highest, or lowest", &worst}});
    return own;
  }
};

bool names_scenario(const std::string& text, const Bundle& bundle) {
  try {
    return !bundle.find_scenario(text).empty();
  } catch (const InputError&) {
    return false;
  }
}

ExitCode present(const SweepSummary& summary, const SweepFolder& folder, bool json) {
  const std::string where = printable(folder.path().string());
  print(json ? summary.to_json()
             : sweep_text(summary, Style::of_standard_output()) +
                   (folder.is_read_only() ? where + " is read-only, so no tables were written\n"
                                          : "written to " + where + "\n"));
  if (summary.lost > 0) {
    return ExitCode::internal_error;
  }
  return summary.failed_points > 0 ? ExitCode::expectation_failed : ExitCode::ok;
}

class SweepCommand final : public Subcommand {
 public:
  std::string name() const override { return "sweep"; }
  std::string doc() const override { return "Run a scenario over many values and seeds"; }
  std::vector<Argument> arguments() override {
    return batch_.after(summary_.after(
        {{"SCENARIO", "", "A scenario, a sweep file, or a sweep folder to go on with", &source_,
          true},
         {"--vary", "KEY=A,B,C|KEY=FROM:TO:STEP", "The values of a key", &axes_},
         {"--out", "DIR", "A new folder, or this sweep's own to resume it", &out_},
         {"--shard", "K/N", "Do only the Kth of N parts; `merge` joins them", &shard_},
         {"--slurm", "N", "Submit N shards and their merge to Slurm", &slurm_},
         {"--sbatch", "OPTION", "Pass on to sbatch, as in --sbatch=--time=30", &sbatch_},
         {"--dry-run", "", "Check every point and estimate the time", &dry_run_}}));
  }

  ExitCode run(ScenarioLoader& loader) override {
    refuse_conflicts(loader.bundle());
    const PoolOptions pool = batch_.pool(bar_);
    const auto shard = shard_ ? std::optional(Shard::parse(*shard_)) : std::nullopt;
    WorstRuns worst(summary_.worst);
    Sweep::Options options{batch_.seeds(), summary_.baseline,
                           counted("--slurm", slurm_, kMostShards).value_or(0)};
    const SiteOptions site = SiteOptions::parse(sbatch_, options.shards);
    const std::optional<SweepDesign> design = read_design(options, loader);
    if (design && dry_run_) {
      return forecast(*design, options, loader, pool.jobs);
    }

    const std::filesystem::path path = out_.value_or(source_);
    {
      SweepFolder folder(path, shard);
      if (design) {
        print_notes(folder.adopt(*design, loader));
      }
      Sweep sweep(folder, options);
      if (!slurm_) {
        const Sweep::Counts counts =
            sweep.run(loader, pool, [&](const auto& run) { bar_.say(notable_run_text(run)); });
        bar_.say(counts.reused > 0
                     ? fmt::format("kept {} from before\n", count_text(counts.reused, "run"))
                     : "");
        return shard_ ? present_shard(counts, path)
                      : present(sweep.finish(std::move(worst)), folder, batch_.json);
      }
    }
    // The folder is free again by the time that the first shard starts.
    return submit(path, options.shards, site);
  }

 private:
  /// `sweep starter --out starter` means the scenario, the second time too.
  bool resumes_folder(const Bundle& bundle) const {
    return SweepFolder::holds_sweep(source_) && !(out_ && names_scenario(source_, bundle));
  }

  void refuse_conflicts(const Bundle& bundle) const {
    const auto refuse_if = [](bool wrong, const char* message) {
      if (wrong) {
        throw InputError(message);
      }
    };
    refuse_if(slurm_ && shard_, "--slurm makes its own shards, and cannot stand with --shard");
    refuse_if(!slurm_ && !sbatch_.empty(), "--sbatch needs --slurm N");
    if (resumes_folder(bundle)) {
      std::error_code different;
      refuse_if(!axes_.empty() || !batch_.assignments().empty() || dry_run_ ||
                    !std::filesystem::equivalent(out_.value_or(source_), source_, different),
                "a sweep folder goes on as it was frozen, and takes no --vary, --set, "
                "--first-seed, --dry-run or other --out");
    } else {
      refuse_if(!dry_run_ && out_.value_or("").empty(), "--out DIR is required");
    }
  }

  /// Nothing for a sweep folder. A sweep file fills in the options that were not given.
  std::optional<SweepDesign> read_design(Sweep::Options& options, ScenarioLoader& loader) const {
    if (resumes_folder(loader.bundle())) {
      return std::nullopt;
    }
    SweepFile file = read_sweep(source_, loader);
    for (const std::string& assignment : batch_.assignments()) {
      file.design.set(assignment);
    }
    for (const std::string& axis : axes_) {
      file.design.add(parse_axis(axis));
    }
    options.seeds = options.seeds ? options.seeds : file.seeds;
    options.baseline = options.baseline ? options.baseline : file.baseline;
    if (!options.seeds) {
      throw InputError("--seeds N is required");
    }
    if (options.baseline) {
      file.design.baselines(*options.baseline);
    }
    check_sweep_size(file.design.size(), *options.seeds);
    return std::move(file.design);
  }

  ExitCode forecast(const SweepDesign& design, const Sweep::Options& options,
                    ScenarioLoader& loader, std::size_t jobs) const {
    const std::size_t seeds = options.seeds.value_or(1);
    const std::size_t runs = design.size() * seeds;
    const std::size_t workers =
        std::min(runs, slurm_ ? options.shards * (batch_.jobs ? jobs : 1) : jobs);
    const auto [run_time, notes] = forecast_sweep(design, loader);
    print_notes(notes);
    const double time = run_time * static_cast<double>(runs) / static_cast<double>(workers);
    print(batch_.json ? json_text({{"points", design.size()},
                                   {"seeds", seeds},
                                   {"runs", runs},
                                   {"workers", workers},
                                   {"estimated_seconds", time}})
                      : fmt::format("{}, all valid; about {} on {}\n",
                                    sweep_size_text(design.size(), seeds), duration_text(time),
                                    count_text(workers, "worker")));
    return ExitCode::ok;
  }

  ExitCode present_shard(const Sweep::Counts& counts, const std::filesystem::path& folder) const {
    const std::string shard = shard_.value_or("");
    print(batch_.json ? json_text({{"shard", shard}, {"runs", counts.runs}, {"lost", counts.lost}})
                      : printable(fmt::format("shard {}: {}, {} lost. After the last shard: {}\n",
                                              shard, count_text(counts.runs, "run"), counts.lost,
                                              own_command({"merge", folder.string()}))));
    return counts.lost > 0 ? ExitCode::internal_error : ExitCode::ok;
  }

  ExitCode submit(const std::filesystem::path& folder, std::size_t shards,
                  const SiteOptions& site) const {
    SlurmRequest request{folder, shards, batch_.jobs, site, {}, {}};
    if (batch_.timeout) {
      request.shard_arguments = {"--timeout", fmt::to_string(*batch_.timeout)};
    }
    if (summary_.worst) {
      request.merge_arguments = {"--worst", *summary_.worst};
    }
    const SlurmJobs jobs = submit_to_slurm(request);
    print(
        batch_.json
            ? json_text({{"shards", shards}, {"array_job", jobs.array}, {"merge_job", jobs.merge}})
            : fmt::format("submitted {} shards as job {}, and their merge as job {}\n"
                          "the summary will be in {}\n",
                          shards, jobs.array, jobs.merge,
                          printable((folder / "slurm/merge.log").string())));
    return ExitCode::ok;
  }

  std::string source_;
  std::vector<std::string> axes_;
  std::optional<std::string> out_;
  std::optional<std::string> shard_;
  std::optional<std::int64_t> slurm_;
  std::vector<std::string> sbatch_;
  bool dry_run_ = false;
  BatchArguments batch_;
  SummaryArguments summary_;
  ProgressBar bar_;
};

class MergeCommand final : public Subcommand {
 public:
  std::string name() const override { return "merge"; }
  std::string doc() const override { return "Join the shards of a sweep and write its tables"; }
  std::vector<Argument> arguments() override {
    return summary_.after(
        {{"DIR", "", "The sweep folder", &path_}, {"--json", "", "Print one JSON object", &json_}});
  }

  ExitCode run(ScenarioLoader& /*loader*/) override {
    if (!SweepFolder::holds_sweep(path_)) {
      throw InputError(path_ + ": is not a sweep folder");
    }
    WorstRuns worst(summary_.worst);
    SweepFolder folder(path_, std::nullopt);
    Sweep sweep(folder, {{}, summary_.baseline});
    const SweepSummary summary = sweep.finish(std::move(worst));
    const ExitCode code = present(summary, folder, json_);
    if (summary.seeds < summary.asked_seeds && sweep.settings().shards > 0) {
      throw InputError(sweep.gaps());
    }
    return code;
  }

 private:
  std::string path_;
  SummaryArguments summary_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> make_sweep_command() { return std::make_unique<SweepCommand>(); }
std::unique_ptr<Subcommand> make_merge_command() { return std::make_unique<MergeCommand>(); }

}  // namespace fuseloop
