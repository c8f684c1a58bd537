#include "lib/Conversion/WfToTeams/Prefetch.h"

#include "lib/Support/KernelDraft.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// A sum of 2^17 floats behind another took 1.91 us, and 2.20 without. A larger
/// grid has no room beside its predecessor: on an H100, 512 blocks lost 5%.
static constexpr int64_t fewBlocks = 256;

/// So few blocks give each thread one batch. The turns of a loop find their
/// tensors in the cache already.
void prefetchInputs(DeviceFunction &function, KernelOp kernel) {
  ScheduleAttr schedule = kernel.getScheduleAttr();
  if (!isa<SubtreesAttr, OneBatchAttr, GridStrideAttr>(schedule) ||
      !kernel.getGroupAxes().empty() || kernel->getParentOfType<LoopOp>())
    return;
  Values extents =
      llvm::map_to_vector(kernel.getExtents(), [&](Value extent) -> Value {
        return function.capture(extent);
      });
  Index count = productOf(function.builder, extents, kernel.getMemberAxes());
  Index position =
      (function.getBlockId() * function.threads + function.getThreadId()) *
      schedule.getBatch();
  Index isSmall = count <= fewBlocks * function.threads * schedule.getBatch();
  emitIf(isSmall & (position < count), [&] {
    Values coordinates = delinearize(position, extents);
    for (const KernelInput &input : kernel.getAllInputs())
      if (input.subscripts && input.subscripts->size() == kernel.getRank())
        function.captureBuffer(input.value)
            .prefetch(pick(coordinates, *input.subscripts));
  });
}

} // namespace warpfold
