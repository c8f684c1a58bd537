// The driver takes a launch on trust. It reads as many bytes of parameters as
// the PTX declares, starts a kernel early that then reads stale data, and
// refuses a block only when the launches before it are on the stream.

#include "devices/cuda/PtxCheck.h"

#include "devices/cuda/PtxOutline.h"
#include "support/Failure.h"

namespace warpfold::runtime::cuda {

[[noreturn]] static void failAsEdited(const auto &...cause) {
  fail(WF_ERROR_INVALID_MODULE, "the plan and the PTX disagree: ", cause...,
       "; compile the module again");
}

static void checkKernel(const Kernel &planned, const PtxKernel &declared) {
  std::string name = concat("the kernel '", planned.symbol, "'");
  if (planned.parameterCount != declared.parameterCount)
    failAsEdited(name, " gets ", planned.parameterCount,
                 " parameters, but declares ", declared.parameterCount);
  if (declared.hasWideParameter)
    failAsEdited(name, " has a parameter of more than 8 bytes");
  if (planned.blockSize > declared.maxBlockSize)
    failAsEdited(name, " gets blocks of ", planned.blockSize,
                 " threads, but allows ", declared.maxBlockSize);
  if (planned.dependent && !declared.waitsForPredecessor)
    failAsEdited(name, " is marked dependent, but does not wait");
}

void checkPtx(const Plan &plan, std::string_view ptx) {
  PtxOutline outline = readOutline(ptx);
  if (outline.architecture != plan.architecture)
    failAsEdited("the plan is for sm_", plan.architecture,
                 ", but the PTX for sm_", outline.architecture);
  for (const Kernel &kernel : plan.kernels) {
    auto declared = outline.kernels.find(kernel.symbol);
    if (declared == outline.kernels.end())
      fail(WF_ERROR_INVALID_MODULE,
           "the module is cut off or edited: its PTX lacks the kernel '",
           kernel.symbol, "'");
    checkKernel(kernel, declared->second);
  }
}

} // namespace warpfold::runtime::cuda
