#include <ctime>
#include <iostream>

#include <fmt/ranges.h>
#include <unistd.h>

#include "cli/video.hpp"
#include "cli/view_session.hpp"
#include "render/player/player.hpp"
#include "render/text/summary.hpp"
#include "sim/config/input_error.hpp"
#include "sim/config/output.hpp"
#include "sim/experiment/shell.hpp"
#include "sim/trace/png.hpp"

namespace fuseloop {
namespace {

constexpr double kLargestWindowSide = 8192;

void require_within(std::string_view option, std::optional<double> value, double low, double high) {
  if (value && (std::isnan(*value) || *value < low || *value > high)) {
    throw InputError(fmt::format("{} {}: must be from {} to {}", option, *value, low, high));
  }
}

void require_extension(const std::filesystem::path& file,
                       std::initializer_list<std::string> kinds) {
  if (std::ranges::find(kinds, file.extension().string()) == kinds.end()) {
    throw InputError(fmt::format("{}: must end in {}", file.string(), fmt::join(kinds, " or ")));
  }
}

std::optional<OutputFile> claim_if_named(const std::optional<std::string>& file) {
  return file ? std::optional<OutputFile>(std::in_place, *file) : std::nullopt;
}

class ViewCommand final : public Subcommand {
 public:
  ViewCommand(const char* const* words, DisplayOpener open_display)
      : words_(words), open_display_(open_display) {}

  std::string name() const override { return "view"; }
  std::string doc() const override {
    return "Watch a run, and see why the robot does what it does";
  }
  std::vector<Argument> arguments() override {
    return input_.with(
        {{"--drive", "", "Give the desired command with the arrow keys", &drive_},
         {"--screenshot", "FILE.png", "Save one picture, by default of the end", &screenshot_},
         {"--record", "FILE.mp4|FILE.gif", "Save a film, through ffmpeg", &record_},
         {"--at", "SECONDS", "The moment of the screenshot, or at which to start", &at_},
         {"--until", "SECONDS", "Close the window, or end the film, here", &until_},
         {"--speed", "FACTOR", "Of real time; by default 1", &speed_},
         {"--width", "PIXELS", "By default 1280", &width_},
         {"--height", "PIXELS", "By default 800", &height_},
         {"--keys", "TEXT", "Type these keys first, as in f2 to follow and hide layer 2", &keys_}});
  }

  ExitCode run(ScenarioLoader& loader) override {
    check_options();
    if (open_display_ == nullptr) {
      become_viewer();
    }
    const std::optional<OutputFile> screenshot = claim_if_named(screenshot_);
    const std::optional<OutputFile> recording = claim_if_named(record_);
    ViewSession session(input_, loader, drive_);
    const std::unique_ptr<Display> display = open(loader.bundle());
    Player player(session);
    player.set_speed(speed_.value_or(1));
    std::ranges::for_each(keys_, [&](char key) { player.type(key); });
    player.seek(to_time(at_.value_or(0)));
    if (screenshot) {
      shoot(*display, player, *screenshot);
      player.seek(to_time(at_.value_or(0)));
    }
    if (recording) {
      film(*display, player, *recording);
    }
    return screenshot_ || record_ ? ExitCode::ok : watch(*display, player);
  }

 private:
  Vec2 size() const {
    return {std::round(width_.value_or(1280)), std::round(height_.value_or(800))};
  }

  void check_options() const {
    require_within("--at", at_, 0, kAnyInstant.max);
    require_within("--until", until_, at_.value_or(0), kAnyInstant.max);
    require_within("--speed", speed_, 0.01, 10'000);
    require_within("--width", width_, kSmallestWindow.x, kLargestWindowSide);
    require_within("--height", height_, kSmallestWindow.y, kLargestWindowSide);
    if (screenshot_) {
      require_extension(*screenshot_, {".png"});
    }
    if (record_) {
      require_extension(*record_, {".mp4", ".gif"});
    }
    if (drive_ && (screenshot_ || record_)) {
      throw InputError("--drive needs a window. Save the drive with S, and record that");
    }
  }

  /// Only the program beside this one links a graphics library.
  [[noreturn]] void become_viewer() const {
    const std::string viewer = std::filesystem::read_symlink("/proc/self/exe").string() + "-view";
    execv(viewer.c_str(), const_cast<char* const*>(words_));
    throw InputError(
        fmt::format("{}: cannot be started. It is this program linked to fuseloop::viewer, which "
                    "is built where SFML 2 is installed; `{}` needs neither that nor a display",
                    viewer, own_command({"report"})));
  }

  std::unique_ptr<Display> open(const Bundle& bundle) const {
    try {
      return open_display_(bundle.fonts());
    } catch (const std::runtime_error& error) {
      throw InputError(
          fmt::format("{}. `{}` needs no window, and `xvfb-run -a {} ...` makes screenshots and "
                      "recordings without a display",
                      error.what(), own_command({"report"}), own_command({"view"})));
    }
  }

  void shoot(Display& display, Player& player, const OutputFile& file) const {
    player.seek(to_time(at_.value_or(kAnyInstant.max)));
    player.set_paused(true);
    player.play({}, RunSource::kNoDeadline);
    const Raster picture = display.shoot(player.draw(size()));
    file.commit(to_png(picture.pixels.data(), picture.width, picture.height, 4));
    print(printable(fmt::format("{}: {}\n", file.path().string(), player.title())));
  }

  void film(Display& display, Player& player, const OutputFile& file) const {
    Video video(file, size());
    player.set_paused(false);
    player.close_at(to_time(until_.value_or(kAnyInstant.max)));
    for (Time elapsed{}; !player.is_closed(); elapsed = video.frame_period()) {
      player.play(elapsed, RunSource::kNoDeadline);
      video.add(display.shoot(player.draw(size())));
    }
    video.finish();
    print(printable(fmt::format("{}: {}\n", file.path().string(), player.title())));
  }

  ExitCode watch(Display& display, Player& player) const {
    if (until_) {
      player.close_at(to_time(*until_));
    }
    const auto started = std::chrono::steady_clock::now();
    const auto frames = static_cast<double>(display.watch(player, size()));
    std::cerr << fmt::format("{:.1f} frames a second, {:.1f} ms of processor time each\n",
                             frames / to_seconds(std::chrono::steady_clock::now() - started),
                             1e3 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC / frames);
    const Moment& last = player.moment();
    if (!last.is_last) {
      print(printable(player.title()) + "\n");
      return ExitCode::ok;
    }
    print(summary_text(last.so_far, Style::of_standard_output()));
    return last.so_far.passed() ? ExitCode::ok : ExitCode::expectation_failed;
  }

  const char* const* words_;
  DisplayOpener open_display_;
  ScenarioArguments input_;
  bool drive_ = false;
  std::optional<std::string> screenshot_;
  std::optional<std::string> record_;
  std::optional<double> at_;
  std::optional<double> until_;
  std::optional<double> speed_;
  std::optional<double> width_;
  std::optional<double> height_;
  std::string keys_;
};

}  // namespace

std::unique_ptr<Subcommand> make_view_command(const char* const* words,
                                              DisplayOpener open_display) {
  return std::make_unique<ViewCommand>(words, open_display);
}

}  // namespace fuseloop
