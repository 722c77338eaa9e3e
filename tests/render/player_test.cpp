#include "render/player/player.hpp"

#include "sim/playback/playback.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

namespace fuseloop::test {
namespace {

using namespace std::chrono_literals;

struct FixedSession final : Session {
  explicit FixedSession(const std::string& name)
      : playback(std::make_shared<Playback>(
            ScenarioLoader().load(name, std::vector<std::string>{"duration=60"}))) {}

  std::shared_ptr<RunSource> source() const override { return playback; }
  const Notice& notice() const override { return nothing; }
  void reload_if_edited() override {}
  void shift_seed(int /*by*/) override {}
  bool is_driven() const override { return false; }
  void steer(Command /*desired*/) override {}
  void forget_drive() override {}
  void save_drive() override {}

  std::shared_ptr<Playback> playback;
  Notice nothing;
};

/// The labels that leave the canvas or touch another. The map's own may be anywhere.
std::vector<std::string> crowded_labels(const Canvas& canvas) {
  std::vector<std::string> crowded;
  std::vector<Box> taken;
  bool is_in_map = false;
  for (const Canvas::Item& item : canvas.items) {
    if (const auto* clip = std::get_if<Canvas::Clip>(&item)) {
      is_in_map = clip->box != canvas.bounds();
    }
    const auto* label = std::get_if<Canvas::Label>(&item);
    if (label == nullptr || is_in_map || label->text.empty()) {
      continue;
    }
    const Vec2 size{text_width(label->text, label->font), label->font.size};
    const Vec2 low = label->at - 0.5 * Vec2{size.x * static_cast<int>(label->font.align), size.y};
    const Box box{low, low + size};
    if (canvas.bounds().joined(box) != canvas.bounds() ||
        std::ranges::any_of(taken, [&](const Box& other) { return other.overlaps(box); })) {
      crowded.push_back(label->text);
    }
    taken.push_back(box);
  }
  CHECK(taken.size() > 30);
  return crowded;
}

TEST_CASE("no text overlaps in a window of any size") {
  FixedSession session(GENERATE("showcase", "table_1", "failing_sensor"));
  Player player(session);
  player.seek(30s);
  player.play({}, RunSource::kNoDeadline);
  for (const Vec2 size : {kSmallestWindow, {1024, 1400}, {1280, 800}, {2560, 640}, {3840, 2160}}) {
    const std::vector<std::string> crowded = crowded_labels(player.draw(size));
    CAPTURE(size.x, size.y, crowded);
    CHECK(crowded.empty());
  }
}

TEST_CASE("the player keeps the speed that it is given, and steps by single cycles") {
  FixedSession session("slalom");
  Player player(session);
  const auto title_after = [&](std::string_view keys, Time elapsed) {
    std::ranges::for_each(keys, [&](char key) { player.type(key); });
    player.play(elapsed, RunSource::kNoDeadline);
    return player.title().substr(player.title().find(": ") + 2);
  };
  CHECK(title_after("", {}) == "0.0 s, 1x");
  CHECK(title_after("+", 1s) == "2.0 s, 2x");
  CHECK(title_after("---------", 10s) == "3.0 s, 0.1x");
  CHECK(title_after("...", 1s) == "3.3 s, paused");
  CHECK(title_after(",", 1s) == "3.2 s, paused");
  CHECK(player.moment().sample.time == 3200ms);
  CHECK(title_after("r ++++++++++++", {}) == "0.0 s, flat out");
  player.play(1ms, RunSource::kNoDeadline);
  CHECK(player.moment().is_last);
}

}  // namespace
}  // namespace fuseloop::test
