// The files of a log folder, as they are written.
#pragma once

#include "sim/log/odometry_path.hpp"
#include "sim/storage/text_file.hpp"
#include "sim/trace/records.hpp"

namespace fuseloop {

/// A new CSV file that has its header.
TextFile start_csv(const std::filesystem::path& file, std::string_view header);

/// diagnosis.csv: each sighting, with the probability that it is an outlier.
class DiagnosisWriter final : public LocalizationListener {
 public:
  DiagnosisWriter(const std::filesystem::path& folder, double epoch);

  void record_diagnosis(const Diagnosis& diagnosis) override;
  void close() { file_.close(); }

 private:
  TextFile file_;
  double epoch_;
};

/// Makes a run folder a log folder. It writes nothing until it has been told of the landmarks.
class LogWriter final : public Recorder {
 public:
  explicit LogWriter(std::filesystem::path folder) : folder_(std::move(folder)) {}

  void record_landmarks(std::span<const Vec2> landmarks) override;
  void record_odometry(const OdometryReading& reading) override;
  void record_predicted_odometry(const OdometryReading& reading) override {
    record_odometry(reading);
  }
  void record_scan(const LandmarkScan& scan) override;
  void record_diagnosis(const Diagnosis& diagnosis) override;
  void close();

 private:
  struct Files {
    TextFile odometry;
    TextFile sightings;
    DiagnosisWriter diagnosis;
  };

  void write_odometry(const Twist& twist);

  std::filesystem::path folder_;
  std::unique_ptr<Files> files_;
  OdometryReading last_;  // Its row is written once the next reading shows how it moved.
};

}  // namespace fuseloop
