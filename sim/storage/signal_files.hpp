#pragma once

#include <deque>
#include <map>

#include "sim/storage/text_file.hpp"
#include "sim/trace/records.hpp"

namespace fuseloop {

/// GROUP.csv or, where a run folder has another use for that name, GROUP_signals.csv.
std::string signal_file_name(const std::string& group);

/// Writes a CSV file for each group of signals, and truth.tum and estimate.tum.
class SignalFiles final : public Recorder {
 public:
  /// `epoch` is added to the times. The folder must exist by the time of begin().
  explicit SignalFiles(std::filesystem::path folder, double epoch = 0)
      : folder_(std::move(folder)), epoch_(epoch) {}

  void begin(std::span<const Signal> signals) override;
  void record_frame(const Frame& frame) override;
  void close();

 private:
  struct Table {
    TextFile file;
    std::vector<std::size_t> signals;
  };

  std::filesystem::path folder_;
  double epoch_;
  std::deque<Table> tables_;
  std::deque<Table> trajectories_;  // Their signals are x, y and heading.
  std::vector<double> row_;
};

}  // namespace fuseloop
