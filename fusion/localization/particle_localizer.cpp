#include "fusion/localization/particle_localizer.hpp"

#include <utility>

#include <Eigen/Cholesky>

namespace fuseloop {
namespace {

/// It resets while the scans' mean log evidence is lower. A given start is not given up lightly,
/// because a reset particle fits any lasting outlier.
constexpr double kResettingWithoutGuess = 0;
constexpr double kResettingWithGuess = -4;
constexpr double kEvidenceGain = 0.2;
/// One particle in so many is redrawn, with this share of a particle's usual weight.
constexpr std::size_t kResetStride = 4;
constexpr double kResetWeight = 1e-6;
/// The share of the cloud's width that resampling replaces with fresh noise.
constexpr double kJitter = 0.3;

Eigen::Matrix3d root_of(const Eigen::Matrix3d& covariance) {
  const Eigen::LDLT<Eigen::Matrix3d> factors(covariance);
  const Eigen::Matrix3d lower = factors.matrixL();
  return factors.transpositionsP().transpose() * lower *
         factors.vectorD().cwiseMax(0).cwiseSqrt().asDiagonal();
}

}  // namespace

void ParticleLocalizer::Options::describe(Fields& fields, const RobotSpec& robot) {
  ScanLocalizer::Options::describe(fields, robot);
  fields.integer("particles", particles, unitless(10, 1e6), "How many.");
}

ParticleLocalizer::ParticleLocalizer(const Options& options, const Briefing& briefing)
    : ScanLocalizer(options, briefing),
      random_(briefing.random("localizer.particles")),
      particles_(options.particles),
      factors_(options.particles),
      unplaced_(briefing.guess_sigma == kUnknownStart),
      resetting_evidence_(unplaced_ ? kResettingWithoutGuess : kResettingWithGuess) {
  const Eigen::Matrix3d root = root_of(first_belief().covariance);
  for (Particle& particle : particles_) {
    particle.pose = shifted(first_belief().mean, draw(root));
    particle.weight = 1 / static_cast<double>(particles_.size());
  }
}

ScanLocalizer::Fix ParticleLocalizer::update(const Travel& travel, const Evidence& evidence) {
  move(travel.motion);
  if (std::exchange(unplaced_, false)) {
    reset(1, 1, evidence);
  } else if (recent_evidence_ < resetting_evidence_) {
    reset(kResetStride, kResetWeight, evidence);
  }
  std::vector<double> outliers = weigh(evidence);
  const PoseBelief belief = cloud();
  double squares = 0;
  for (const Particle& particle : particles_) {
    squares += square(particle.weight);
  }
  if (1 / squares < static_cast<double>(particles_.size()) / 2) {
    resample(belief);
  }
  return {belief, std::move(outliers)};
}

void ParticleLocalizer::move(const PoseBelief& motion) {
  const Eigen::Matrix3d root = root_of(motion.covariance);
  for (Particle& particle : particles_) {
    particle.pose = particle.pose * shifted(motion.mean, draw(root));
    particle.frame = Transform(particle.pose);
  }
}

void ParticleLocalizer::reset(std::size_t stride, double weight, const Evidence& evidence) {
  if (map().points().empty()) {
    return;
  }
  for (std::size_t index = draw_index(stride); index < particles_.size(); index += stride) {
    const Vec2 sighted = evidence.observations[draw_index(evidence.observations.size())].point();
    const Vec2 landmark = map().points()[draw_index(map().points().size())];
    const double heading = random_.uniform(-kPi, kPi);
    const Pose pose{landmark - rotate(sighted, direction(heading)), heading};
    particles_[index] = {pose, weight / static_cast<double>(particles_.size()), Transform(pose)};
  }
}

std::vector<double> ParticleLocalizer::weigh(const Evidence& evidence) {
  const Transform centre = particles_.front().frame;
  Vec2 spread;  // In position, and in heading.
  for (const Particle& particle : particles_) {
    spread = {std::max(spread.x, squared_norm(particle.frame.origin - centre.origin)),
              std::max(spread.y, squared_norm(particle.frame.axis - centre.axis))};
  }
  spread = {std::sqrt(spread.x), std::sqrt(spread.y)};

  // A sighting's diagnosis is given those before it, which spares a second pass.
  double log_evidence = 0;
  std::vector<double> outliers;
  for (const Blob& blob : blobs_of(evidence)) {
    find_factors(blob, centre, spread);
    double before = 0;
    double after = 0;
    for (std::size_t index = 0; index < particles_.size(); ++index) {
      before += particles_[index].weight;
      after += particles_[index].weight * factors_[index];
    }
    for (std::size_t index = 0; index < particles_.size(); ++index) {
      particles_[index].weight *= factors_[index] * (1 / after);
    }
    outliers.push_back(before / after);
    log_evidence += portable::log(after / before);
  }

  // By chance alone, the product earns about as much as there are landmarks to be sighted.
  map().for_each_within(centre.origin, evidence.reach, [&](std::size_t, Vec2 landmark) {
    log_evidence -= evidence.in_view(centre.to_local(landmark)) ? evidence.detection : 0;
  });
  recent_evidence_ += kEvidenceGain * (log_evidence - recent_evidence_);
  return outliers;
}

void ParticleLocalizer::find_factors(const Blob& blob, const Transform& centre, Vec2 spread) {
  // A tight cloud shares one look at the map.
  const Vec2 sighted = blob.sensor_from_blob.origin;
  const double radius = blob.radius();
  const double cloud_radius = radius + spread.x + norm(sighted) * spread.y;
  const bool shared = cloud_radius < 10 * radius;
  std::vector<Vec2> near;
  if (shared) {
    map().for_each_within(centre * sighted, cloud_radius,
                          [&](std::size_t, Vec2 landmark) { near.push_back(landmark); });
  }
  for (std::size_t index = 0; index < particles_.size(); ++index) {
    const Transform& frame = particles_[index].frame;
    double factor = 1;
    for (const Vec2 landmark : near) {
      factor += blob.weight(frame.to_local(landmark));
    }
    if (!shared) {
      map().for_each_within(frame * sighted, radius, [&](std::size_t, Vec2 landmark) {
        factor += blob.weight(frame.to_local(landmark));
      });
    }
    factors_[index] = factor;
  }
}

// Systematic resampling, then the shrinking kernel of Liu and West.
void ParticleLocalizer::resample(const PoseBelief& cloud) {
  // A kernel as wide as a scattered cloud would blur its peaks away.
  const bool scattered = cloud.covariance.trace() > 1;
  const Eigen::Matrix3d root =
      kJitter * root_of(scattered ? covariance_of(0.3, 0.1) : cloud.covariance);
  const double shrink = scattered ? 1 : std::sqrt(1 - square(kJitter));
  const double step = 1 / static_cast<double>(particles_.size());
  std::vector<Particle> copies;
  copies.reserve(particles_.size());
  std::size_t source = 0;
  double owed = random_.uniform() * step - particles_.front().weight;
  while (copies.size() < particles_.size()) {
    while (owed > 0 && source + 1 < particles_.size()) {
      owed -= particles_[++source].weight;
    }
    const Eigen::Vector3d offset = difference(particles_[source].pose, cloud.mean);
    copies.push_back({shifted(cloud.mean, shrink * offset + draw(root)), step, {}});
    owed += step;
  }
  particles_ = std::move(copies);
}

PoseBelief ParticleLocalizer::cloud() const {
  BeliefSum sum(std::ranges::max_element(particles_, {}, &Particle::weight)->pose);
  for (const Particle& particle : particles_) {
    sum.add({particle.pose}, particle.weight);
  }
  return sum.merged();
}

Eigen::Vector3d ParticleLocalizer::draw(const Eigen::Matrix3d& root) {
  return root * Eigen::Vector3d{random_.normal(), random_.normal(), random_.normal()};
}

std::size_t ParticleLocalizer::draw_index(std::size_t count) {
  return static_cast<std::size_t>(random_.uniform() * static_cast<double>(count));
}

}  // namespace fuseloop
