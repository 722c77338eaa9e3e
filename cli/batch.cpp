#include "cli/batch.hpp"

#include <iostream>

#include <fmt/format.h>
#include <unistd.h>

#include "render/text/progress.hpp"
#include "sim/config/input_error.hpp"

namespace fuseloop {

std::optional<std::size_t> counted(std::string_view option, std::optional<std::int64_t> value,
                                   std::size_t most) {
  if (value && (*value < 1 || std::cmp_greater(*value, most))) {
    throw InputError(fmt::format("{} {}: must be from 1 to {}", option, *value, most));
  }
  return value;
}

ProgressBar::ProgressBar() : on_terminal_(isatty(STDERR_FILENO) == 1) {}

void ProgressBar::show(std::size_t done, std::size_t total) {
  constexpr double kRedrawSeconds = 0.1;
  const double elapsed = to_seconds(std::chrono::steady_clock::now() - started_);
  if (on_terminal_ && elapsed >= last_shown_ + kRedrawSeconds) {
    say(progress_text(done, total, elapsed));
    visible_ = true;
    last_shown_ = elapsed;
  }
}

void ProgressBar::say(std::string_view text) {
  std::cerr << fmt::format("{}{}", std::exchange(visible_, false) ? "\r\x1b[K" : "", text);
}

std::vector<Argument> BatchArguments::after(std::vector<Argument> own) {
  own.insert(own.end(),
             {{"--seeds", "N", "How many seeds to run", &seed_count},
              {"--first-seed", "N", "The first of them, in place of the scenario's", &first_seed},
              {"--set", "KEY=VALUE", "Override a key in every run", &overrides},
              {"--jobs", "N", "Worker processes; by default one for each core", &jobs},
              {"--timeout", "SECONDS",
               "When a run counts as hung; by default its duration, and at least 60", &timeout},
              {"--json", "", "Print one JSON object", &json}});
  return own;
}

std::vector<std::string> BatchArguments::assignments() const {
  std::vector<std::string> all = overrides;
  if (first_seed) {
    all.push_back("seed=" + *first_seed);
  }
  return all;
}

PoolOptions BatchArguments::pool(ProgressBar& bar) const {
  if (timeout && (std::isnan(*timeout) || *timeout <= 0)) {
    throw InputError(fmt::format("--timeout {}: must be above 0 seconds", *timeout));
  }
  return {counted("--jobs", jobs, kMostJobs).value_or(usable_cores()), timeout,
          [&bar](std::size_t done, std::size_t total) { bar.show(done, total); }};
}

}  // namespace fuseloop
