#include "fusion/localization/localizer.hpp"

#include <Eigen/Cholesky>

namespace fuseloop {

double normalised_squared_error(const Pose& estimate, const Pose& truth,
                                const PoseCovariance& covariance) {
  const Eigen::LLT<Eigen::Matrix3d> factors(Eigen::Matrix3d::Map(covariance.data()));
  constexpr double kLeastSigma = 1e-4;
  if (factors.info() != Eigen::Success || factors.matrixLLT().diagonal().minCoeff() < kLeastSigma) {
    return kUndefined;
  }
  const Vec2 offset = estimate.position - truth.position;
  const Eigen::Vector3d error(offset.x, offset.y, wrap_angle(estimate.heading - truth.heading));
  return factors.matrixL().solve(error).squaredNorm();
}

}  // namespace fuseloop
