#include "sim/storage/run_folder.hpp"

#include <fmt/ranges.h>

#include "sim/config/output.hpp"
#include "sim/log/log_writer.hpp"
#include "sim/run/run.hpp"
#include "sim/storage/signal_files.hpp"
#include "sim/trace/png.hpp"

namespace fuseloop {
namespace {

class RunFolder final : public Recorder {
 public:
  RunFolder(std::filesystem::path folder, const Scenario& scenario, std::uint64_t seed);

  void begin(std::span<const Signal> signals) override;
  void record_frame(const Frame& frame) override { signal_files_.record_frame(frame); }
  void record_mark(const Mark& mark) override;
  void record_image(const CameraFrame& frame) override { image_ = frame.image; }
  void record_snapshot(Time time) override;
  void record_grid(Time time, const Grid& grid) override;

  Recorder& log() { return log_; }
  void finish(const RunResult& result);

 private:
  std::filesystem::path snapshot_folder(Time time) const {
    return folder_ / "snapshots" / fmt::to_string(to_seconds(time));
  }

  std::filesystem::path folder_;
  Resolved resolved_;
  SignalFiles signal_files_;
  LogWriter log_;
  std::unique_ptr<TextFile> events_;
  std::shared_ptr<const Image> image_;
};

RunFolder::RunFolder(std::filesystem::path folder, const Scenario& scenario, std::uint64_t seed)
    : folder_(std::move(folder)),
      resolved_(scenario.resolved),
      signal_files_(folder_),
      log_(folder_) {
  resolved_.set("seed", std::to_string(seed));
  resolved_.set("seeds", "1");
}

void RunFolder::begin(std::span<const Signal> signals) {
  resolved_.copy_inputs(folder_);
  write_file(folder_ / "scenario.toml", resolved_.to_toml());

  events_ = std::make_unique<TextFile>(start_csv(folder_ / "events.csv", "t,kind,detail"));
  signal_files_.begin(signals);
}

void RunFolder::record_mark(const Mark& mark) {
  events_->write(
      fmt::format("{},{},{}\n", to_seconds(mark.time), name_of(mark.kind), csv_cell(mark.detail)));
}

void RunFolder::record_snapshot(Time time) {
  create_directories(snapshot_folder(time));
  if (image_) {
    write_file(snapshot_folder(time) / "camera.png", to_png(*image_));
  }
}

void RunFolder::record_grid(Time time, const Grid& grid) {
  TextFile file(snapshot_folder(time) / (grid.name + ".csv"));
  file.write(fmt::format("{} \\ {},{}\n", grid.rows.name, grid.columns.name,
                         fmt::join(grid.columns.ticks, ",")));
  const std::size_t width = grid.columns.ticks.size();
  for (std::size_t row = 0; row < grid.rows.ticks.size(); ++row) {
    file.write_row(grid.rows.ticks[row], std::span(grid.values).subspan(row * width, width));
  }
  file.close();
}

void RunFolder::finish(const RunResult& result) {
  events_->close();
  signal_files_.close();
  log_.close();
  write_file(folder_ / "result.json", result.to_json());
}

}  // namespace

RunResult run_into_folder(const Scenario& scenario, std::uint64_t seed,
                          const std::filesystem::path& folder) {
  const OutputFolder output(folder);
  RunFolder recorder(output.draft(), scenario, seed);
  RunResult result =
      run_scenario(scenario, seed, std::array<Recorder*, 2>{&recorder, &recorder.log()});
  recorder.finish(result);
  output.commit("result.json");
  return result;
}

}  // namespace fuseloop
