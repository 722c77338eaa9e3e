#pragma once

#include <vector>

#include "sim/trace/records.hpp"

namespace fuseloop {

/// A hash of every bit of every frame and mark so far.
class Digest final : public Recorder {
 public:
  void record_frame(const Frame& frame) override;
  void record_mark(const Mark& mark) override;

  /// Sixteen hexadecimal digits.
  std::string text() const;

 private:
  std::uint64_t hash_ = 0;
  std::vector<double> canonical_;
};

}  // namespace fuseloop
