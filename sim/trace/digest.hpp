#pragma once

#include <vector>

#include "sim/trace/records.hpp"

namespace fuseloop {

/// A hash of every bit of every frame and mark so far. An agent's marks only comment, and are left
/// out.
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

/// The digest as it stood at the end of each step of time, by which two runs show where they part.
class Checkpoints final : public Recorder {
 public:
  explicit Checkpoints(Time step) : step_(step), next_(step) {}

  void record_frame(const Frame& frame) override;
  void record_mark(const Mark& mark) override;

  /// Eight hexadecimal digits and a space for each.
  const std::string& text() const { return text_; }
  /// How many checkpoints two such texts have in common before the first that differs.
  static std::size_t agreeing(const std::string& a, const std::string& b);

 private:
  void advance_to(Time time);

  Time step_;
  Time next_;
  Digest digest_;
  std::string text_;
};

}  // namespace fuseloop
