// Elementary functions that give the same bits on every processor, which those of <cmath> do not.
// Code that affects a run uses these. std::sqrt, std::floor and the like are exact, and are fine.
#pragma once

#include <cmath>
#include <limits>
#include <numbers>

#include <sleef.h>

namespace fuseloop {

inline constexpr double kPi = std::numbers::pi;
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
/// The value of a signal, metric or reading that has none.
inline constexpr double kUndefined = std::numeric_limits<double>::quiet_NaN();

constexpr double square(double value) { return value * value; }

/// The same direction in [-pi, pi].
inline double wrap_angle(double angle) {
  return std::abs(angle) <= kPi ? angle : std::remainder(angle, 2 * kPi);
}

namespace portable {

struct SineCosine {
  double sine;
  double cosine;
};

inline SineCosine sincos(double angle) {
  const Sleef_double_2 result = Sleef_cinz_sincosd1_u35purec(angle);
  return {result.x, result.y};
}

inline double tan(double angle) { return Sleef_cinz_tand1_u35purec(angle); }
inline double atan(double slope) { return Sleef_cinz_atand1_u35purec(slope); }
inline double atan2(double y, double x) { return Sleef_cinz_atan2d1_u35purec(y, x); }
inline double exp(double value) { return Sleef_cinz_expd1_u10purec(value); }
inline double log(double value) { return Sleef_cinz_logd1_u35purec(value); }
inline double pow(double base, double power) { return Sleef_cinz_powd1_u10purec(base, power); }

}  // namespace portable
}  // namespace fuseloop
