// Refuses a module whose plan and PTX do not belong together.

#ifndef WARPFOLD_RUNTIME_DEVICES_CUDA_PTXCHECK_H
#define WARPFOLD_RUNTIME_DEVICES_CUDA_PTXCHECK_H

#include "plan/Plan.h"

namespace warpfold::runtime::cuda {

void checkPtx(const Plan &plan, std::string_view ptx);

} // namespace warpfold::runtime::cuda

#endif // WARPFOLD_RUNTIME_DEVICES_CUDA_PTXCHECK_H
