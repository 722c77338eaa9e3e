// Command fusion with inverse models (the paper's section III), for comparison. The same experts
// are read as P(A | Dk). By eq. 10 their product is then divided by each one's P(A), its mean
// opinion over all that it might have measured. That favours the commands which an expert seldom
// allows, and is why the paper prefers diagnosis.
#pragma once

#include "fusion/command/command_fusion.hpp"

namespace fuseloop {

class InverseFusion final : public CommandFusion {
 public:
  InverseFusion(const Options& options, const Briefing& briefing);
};

}  // namespace fuseloop
