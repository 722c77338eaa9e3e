// Plane geometry in metres and radians: x forward, y left, angles counter-clockwise.
// Poses are named by their frames: world_from_robot * robot_from_sensor is world_from_sensor.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "fusion/core/maths.hpp"

namespace fuseloop {

struct Vec2 {
  double x = 0;
  double y = 0;

  friend bool operator==(Vec2, Vec2) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
constexpr Vec2 operator*(double scale, Vec2 a) { return {scale * a.x, scale * a.y}; }
constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr double squared_norm(Vec2 a) { return dot(a, a); }
inline double norm(Vec2 a) { return std::sqrt(squared_norm(a)); }
inline double angle_of(Vec2 a) { return portable::atan2(a.y, a.x); }

/// The unit vector at `angle`.
inline Vec2 direction(double angle) {
  const auto [sine, cosine] = portable::sincos(angle);
  return {cosine, sine};
}

/// Turns `a` by the angle of the unit vector `by`.
constexpr Vec2 rotate(Vec2 a, Vec2 by) {
  return {by.x * a.x - by.y * a.y, by.y * a.x + by.x * a.y};
}
constexpr Vec2 unrotate(Vec2 a, Vec2 by) { return {dot(by, a), cross(by, a)}; }

/// How far from `from` to `to`, from 0 to 1, the point nearest to `point` lies.
constexpr double nearest_share(Vec2 from, Vec2 to, Vec2 point) {
  const double length = squared_norm(to - from);
  return length > 0 ? std::clamp(dot(point - from, to - from) / length, 0.0, 1.0) : 0.0;
}

constexpr Vec2 nearest_on_segment(Vec2 from, Vec2 to, Vec2 point) {
  return from + nearest_share(from, to, point) * (to - from);
}

struct Segment {
  Vec2 from;
  Vec2 to;
};

struct Pose {
  Vec2 position;
  double heading = 0;

  friend bool operator==(const Pose&, const Pose&) = default;
};

/// A pose with its sine and cosine worked out, for mapping many points.
struct Transform {
  Vec2 origin;
  Vec2 axis{1, 0};

  Transform() = default;
  explicit Transform(const Pose& pose) : origin(pose.position), axis(direction(pose.heading)) {}
  constexpr Transform(Vec2 position, Vec2 x_axis) : origin(position), axis(x_axis) {}

  constexpr Vec2 operator*(Vec2 point) const { return origin + rotate(point, axis); }
  constexpr Transform operator*(const Transform& inner) const {
    return {*this * inner.origin, rotate(inner.axis, axis)};
  }
  /// The inverse mapping. It subtracts first, and so stays exact far from the world's origin.
  constexpr Vec2 to_local(Vec2 point) const { return unrotate(point - origin, axis); }
  constexpr Transform to_local(const Transform& other) const {
    return {to_local(other.origin), unrotate(other.axis, axis)};
  }
};

inline Pose operator*(const Pose& outer, const Pose& inner) {
  return {Transform(outer) * inner.position, wrap_angle(outer.heading + inner.heading)};
}

/// The pose `to` in the frame of `from`.
inline Pose between(const Pose& from, const Pose& to) {
  return {Transform(from).to_local(to.position), wrap_angle(to.heading - from.heading)};
}

inline Pose inverse(const Pose& pose) { return between(pose, Pose{}); }

/// The pose that is `share` of the way, turning the short way round.
inline Pose interpolated(const Pose& from, const Pose& to, double share) {
  return {from.position + share * (to.position - from.position),
          wrap_angle(from.heading + share * wrap_angle(to.heading - from.heading))};
}

/// Where an arc from the origin ends, given its signed length and the angle that it turns through.
inline Transform arc_transform(double length, double turn) {
  if (turn == 0) {
    return {{length, 0}, {1, 0}};
  }
  const Vec2 chord = direction(turn / 2);
  return {2 * length * chord.y / turn * chord, rotate(chord, chord)};
}

inline Pose along_arc(double length, double turn) {
  return {arc_transform(length, turn).origin, wrap_angle(turn)};
}

/// An axis-aligned rectangle. The default one is empty.
struct Box {
  Vec2 low{kInfinity, kInfinity};
  Vec2 high{-kInfinity, -kInfinity};

  friend bool operator==(const Box&, const Box&) = default;

  constexpr Vec2 centre() const { return 0.5 * (low + high); }
  constexpr Vec2 size() const { return high - low; }
  constexpr Box grown(double margin) const {
    return {low - Vec2{margin, margin}, high + Vec2{margin, margin}};
  }
  constexpr Box joined(const Box& other) const {
    return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
            {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
  }
  constexpr Box joined(Vec2 point) const { return joined({point, point}); }
  constexpr bool contains(Vec2 point) const {
    return low.x <= point.x && point.x <= high.x && low.y <= point.y && point.y <= high.y;
  }
  constexpr bool encloses(const Box& other) const {
    return contains(other.low) && contains(other.high);
  }
  constexpr bool overlaps(const Box& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
           other.low.y <= high.y;
  }
  constexpr double squared_distance(Vec2 point) const {
    const Vec2 at_least_low{std::max(point.x, low.x), std::max(point.y, low.y)};
    const Vec2 nearest{std::min(at_least_low.x, high.x), std::min(at_least_low.y, high.y)};
    return squared_norm(point - nearest);
  }
  /// Counter-clockwise from `low`.
  constexpr std::array<Vec2, 4> corners() const {
    return {{low, {high.x, low.y}, high, {low.x, high.y}}};
  }
};

}  // namespace fuseloop
