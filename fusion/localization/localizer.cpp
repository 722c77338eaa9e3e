#include "fusion/localization/localizer.hpp"

#include <Eigen/Cholesky>

#include "fusion/localization/pose_belief.hpp"

namespace fuseloop {

double normalised_squared_error(const Pose& estimate, const Pose& truth,
                                const PoseCovariance& covariance) {
  const Eigen::LLT<Eigen::Matrix3d> factors(Eigen::Matrix3d::Map(covariance.data()));
  constexpr double kLeastSigma = 1e-4;
  if (factors.info() != Eigen::Success || factors.matrixLLT().diagonal().minCoeff() < kLeastSigma) {
    return kUndefined;
  }
  return factors.matrixL().solve(difference(estimate, truth)).squaredNorm();
}

}  // namespace fuseloop
