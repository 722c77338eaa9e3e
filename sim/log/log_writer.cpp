#include "sim/log/log_writer.hpp"

namespace fuseloop {

TextFile start_csv(const std::filesystem::path& file, std::string_view header) {
  TextFile text(file);
  text.write(header);
  text.write("\n");
  return text;
}

DiagnosisWriter::DiagnosisWriter(const std::filesystem::path& folder, double epoch)
    : file_(start_csv(folder / "diagnosis.csv", "t,range,bearing,outlier")), epoch_(epoch) {}

void DiagnosisWriter::record_diagnosis(const Diagnosis& diagnosis) {
  const auto& [scan, outliers] = diagnosis;
  for (std::size_t index = 0; index < outliers.size(); ++index) {
    const auto [range, bearing] = scan.sightings[index];
    file_.write_row(epoch_ + to_seconds(scan.taken), std::array{range, bearing, outliers[index]});
  }
}

void LogWriter::record_landmarks(std::span<const Vec2> landmarks) {
  TextFile file = start_csv(folder_ / "landmarks.csv", "x,y");
  for (const Vec2 landmark : landmarks) {
    file.write_row(landmark.x, std::array{landmark.y});
  }
  file.close();
  files_ = std::make_unique<Files>(
      start_csv(folder_ / "odometry.csv", "t,speed,yaw_rate,side_speed"),
      start_csv(folder_ / "sightings.csv", "t,range,bearing"), DiagnosisWriter(folder_, 0));
}

void LogWriter::record_odometry(const OdometryReading& reading) {
  if (files_ && reading.taken > last_.taken) {
    write_odometry(
        Twist::making(between(last_.state.pose, reading.state.pose), reading.taken - last_.taken));
    last_ = reading;
  }
}

void LogWriter::record_scan(const LandmarkScan& scan) {
  for (const auto [range, bearing] : scan.sightings) {
    files_->sightings.write_row(to_seconds(scan.taken), std::array{range, bearing});
  }
}

void LogWriter::record_diagnosis(const Diagnosis& diagnosis) {
  files_->diagnosis.record_diagnosis(diagnosis);
}

void LogWriter::close() {
  if (files_) {
    write_odometry({});
    files_->odometry.close();
    files_->sightings.close();
    files_->diagnosis.close();
  }
}

void LogWriter::write_odometry(const Twist& twist) {
  files_->odometry.write_row(to_seconds(last_.taken),
                             std::array{twist.velocity.x, twist.yaw_rate, twist.velocity.y});
}

}  // namespace fuseloop
