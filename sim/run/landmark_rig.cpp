#include "sim/run/landmark_rig.hpp"

namespace fuseloop {

LandmarkRig::LandmarkRig(const LandmarkSensorSpec& spec, std::vector<Decoy> decoys,
                         std::uint64_t seed, const Wiring& wiring)
    : wiring_(wiring),
      sensor_(spec, wiring.map, std::move(decoys), seed),
      link_(
          wiring.scheduler, spec, seed, "landmarks",
          [this] {
            const Time now = wiring_.scheduler.now();
            return sensor_.sample(wiring_.world, wiring_.vehicle.pose_at(now), now);
          },
          [this](const LandmarkScan& scan) { wiring_.controller.observe(scan); }) {}

void LandmarkRig::attach(Recorder& recorder) const {
  recorder.record_landmarks(wiring_.map.points());
  wiring_.controller.attach(recorder);
}

void LandmarkRig::publish(Signals& signals) const {
  signals.add("scan.sightings", "", "How many the last scan had.",
              [this] { return static_cast<double>(sensor_.last().all); });
  signals.add("scan.false_sightings", "", "How many of those were of no landmark.",
              [this] { return static_cast<double>(sensor_.last().false_ones); });
  signals.add("scan.false_share", "", "False sightings over all sightings, so far.", [this] {
    const auto [all, false_ones] = sensor_.total();
    return all > 0 ? static_cast<double>(false_ones) / static_cast<double>(all) : kUndefined;
  });
  signals.add("scan.readings", "", "How many scans have been delivered.",
              [this] { return static_cast<double>(link_.delivered()); });

  constexpr std::string_view kDoc = "The motion since the last odometry, judged by the commands.";
  const auto prediction = [this] {
    return wiring_.controller.prediction_at(wiring_.scheduler.now());
  };
  signals.add("prediction.x", "m", kDoc, [=] { return prediction().position.x; });
  signals.add("prediction.y", "m", kDoc, [=] { return prediction().position.y; });
  signals.add("prediction.heading", "rad", kDoc, [=] { return prediction().heading; });
}

}  // namespace fuseloop
