#include "sim/trace/digest.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>
#include <xxhash.h>

#include "fusion/core/maths.hpp"

namespace fuseloop {

void Digest::record_frame(const Frame& frame) {
  // Processors differ in which NaN they produce.
  canonical_.resize(frame.values.size() + 1);
  std::ranges::transform(frame.values, canonical_.begin(),
                         [](double value) { return std::isnan(value) ? kUndefined : value + 0.0; });
  canonical_.back() = to_seconds(frame.time);
  hash_ = XXH64(canonical_.data(), canonical_.size() * sizeof(double), hash_);
}

void Digest::record_mark(const Mark& mark) {
  if (comes_from_agent(mark.kind)) {
    return;
  }
  const std::array<std::int64_t, 2> fields{mark.time.count(), static_cast<std::int64_t>(mark.kind)};
  hash_ = XXH64(fields.data(), sizeof(fields), hash_);
}

std::string Digest::text() const { return fmt::format("{:016x}", hash_); }

void Checkpoints::record_frame(const Frame& frame) {
  advance_to(frame.time);
  digest_.record_frame(frame);
}

void Checkpoints::record_mark(const Mark& mark) {
  advance_to(mark.time);
  digest_.record_mark(mark);
}

void Checkpoints::advance_to(Time time) {
  for (; next_ < time; next_ += step_) {
    text_ += fmt::format("{:.8} ", digest_.text());
  }
}

std::size_t Checkpoints::agreeing(const std::string& a, const std::string& b) {
  std::istringstream first(a);
  std::istringstream second(b);
  std::size_t count = 0;
  for (std::string one, other; first >> one && second >> other && one == other;) {
    ++count;
  }
  return count;
}

}  // namespace fuseloop
