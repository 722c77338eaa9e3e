#include "fusion/tracking/box_filter.hpp"

#include <Eigen/Dense>

namespace fuseloop {
namespace {

using Eigen::Matrix4d;
using Eigen::Vector4d;

/// The places of a box's edges in a measurement.
enum Edge : std::uint8_t { left_edge, top_edge, right_edge, bottom_edge };

constexpr double kNearestDepth = 0.02;
constexpr double kStartSpeedSigma = 1;

Vector4d edges_of(PixelBox box) {
  // The true edge runs through the blurred pixel outside the box.
  return {box.left - 0.5, box.top - 0.5, box.right + 0.5, box.bottom + 0.5};
}

/// Of two opposite edges that are too close, the more surprising is the occluder's.
Edge occluded_edge(const Vector4d& innovation, Edge a, Edge b) {
  return std::abs(innovation[a]) > std::abs(innovation[b]) ? a : b;
}

}  // namespace

BoxFilter::BoxFilter(const CameraSpec& camera, Vec2 size, double agility)
    : camera_(camera), focal_length_(camera.focal_length()), size_(size), agility_(agility) {}

void BoxFilter::predict(double elapsed, const Transform& odom_from_camera) {
  odom_from_camera_ = odom_from_camera;
  surprise_ = 0;
  Eigen::Map<Vector4d> state(state_.data());
  Eigen::Map<Matrix4d> covariance(covariance_.data());
  Matrix4d motion = Matrix4d::Identity();
  Matrix4d noise = Matrix4d::Zero();
  for (const int axis : {0, 1}) {
    motion(axis, axis + 2) = elapsed;
    noise(axis, axis) = elapsed * square(elapsed) / 3;
    noise(axis, axis + 2) = noise(axis + 2, axis) = square(elapsed) / 2;
    noise(axis + 2, axis + 2) = elapsed;
  }
  state = motion * state;
  covariance = motion * covariance * motion.transpose() + square(agility_) * noise;
}

bool BoxFilter::is_in_front() const { return started_ && in_camera().x > kNearestDepth; }

double BoxFilter::column_sigma() const {
  const Vec2 at = in_camera();
  const Vec2 slope = focal_length_ / at.x * rotate({at.y / at.x, -1}, odom_from_camera_.axis);
  const Vector4d gradient(slope.x, slope.y, 0, 0);
  return std::sqrt(gradient.dot(Eigen::Map<const Matrix4d>(covariance_.data()) * gradient));
}

double BoxFilter::error() const {
  return is_in_front() ? std::min((4 * column_sigma() + surprise_) / camera_.columns, 1.0) : 1;
}

bool BoxFilter::admits(const Patch& patch) const {
  if (!is_in_front()) {
    return false;
  }
  const Vec2 at = in_camera();
  const double column = camera_.columns / 2.0 - focal_length_ * at.y / at.x;
  const double reach = focal_length_ * size_.x / (2 * at.x) + 3 * column_sigma();
  return patch.box.left <= column + reach && column - reach <= patch.box.right;
}

void BoxFilter::correct(const Patch& patch) {
  // Each edge is a point of the target, so far to the left of the camera's axis or above it.
  const Vec2 at = in_camera();
  const double scale = focal_length_ / at.x;
  const Vector4d offsets(at.y + size_.x / 2, size_.y - camera_.height, at.y - size_.x / 2,
                         -camera_.height);
  const Vector4d frame(camera_.columns, camera_.rows, camera_.columns, camera_.rows);
  Matrix4d jacobian = Matrix4d::Zero();
  for (const Edge edge : {left_edge, top_edge, right_edge, bottom_edge}) {
    const double sideways = edge == left_edge || edge == right_edge ? -1 : 0;
    const Vec2 slope = scale * rotate({offsets[edge] / at.x, sideways}, odom_from_camera_.axis);
    jacobian.row(edge) << slope.x, slope.y, 0, 0;
  }

  // An edge at the border of the image says only that the target reaches that far.
  Vector4d innovation = edges_of(patch.box) - (frame / 2 - scale * offsets);
  const auto bound = [&](Edge edge, bool at_border, double outwards) {
    innovation[edge] = at_border && outwards * innovation[edge] < 0 ? 0 : innovation[edge];
  };
  bound(left_edge, patch.box.left == 0, -1);
  bound(top_edge, patch.box.top == 0, -1);
  bound(right_edge, patch.box.right == camera_.columns, 1);
  bound(bottom_edge, patch.box.bottom == camera_.rows, 1);
  if (!patch.is_whole()) {
    const Edge edge = patch.too_narrow ? occluded_edge(innovation, left_edge, right_edge)
                                       : occluded_edge(innovation, top_edge, bottom_edge);
    innovation[edge] = 0;
    jacobian.row(edge).setZero();
  }

  // An edge is off by a pixel, and by more where the target is large and not square to the view.
  const double variance = 1 + square(0.02 * scale * size_.y);
  Eigen::Map<Matrix4d> covariance(covariance_.data());
  const Matrix4d spread =
      jacobian * covariance * jacobian.transpose() + variance * Matrix4d::Identity();
  const Matrix4d gain = covariance * jacobian.transpose() * spread.inverse();
  const Matrix4d kept = Matrix4d::Identity() - gain * jacobian;
  Eigen::Map<Vector4d>(state_.data()) += gain * innovation;
  covariance = kept * covariance * kept.transpose() + variance * gain * gain.transpose();
  surprise_ = innovation.cwiseAbs().maxCoeff();
}

void BoxFilter::start(const Patch& patch) {
  const PixelBox& box = patch.box;
  const double scale = std::max((box.width() + 1) / size_.x, (box.height() + 1) / size_.y);
  const Vec2 at{focal_length_ / scale, (camera_.columns - box.left - box.right) / (2 * scale)};
  const Vec2 position = odom_from_camera_ * at;
  state_ = {position.x, position.y, 0, 0};
  const double place_sigma = at.x / 10;
  const Vector4d sigmas(place_sigma, place_sigma, kStartSpeedSigma, kStartSpeedSigma);
  Eigen::Map<Matrix4d>(covariance_.data()) = sigmas.cwiseAbs2().asDiagonal();
  started_ = true;
  correct(patch);
}

}  // namespace fuseloop
