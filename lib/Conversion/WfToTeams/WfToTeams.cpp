// Turns each wf.kernel into a wf.launch.

#include "lib/Conversion/WfToTeams/DeviceControl.h"
#include "lib/Conversion/WfToTeams/Emitters/Emitters.h"
#include "lib/Conversion/WfToTeams/Prefetch.h"
#include "lib/Conversion/WfToTeams/Prologue.h"
#include "lib/Passes.h"
#include "lib/Support/Launches.h"
#include "lib/Support/Names.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {
#define GEN_PASS_DEF_CONVERTWFTOTEAMSPASS
#include "lib/Passes.h.inc"

template <typename AttrT>
static void emitIfScheduledBy(KernelBody &body) {
  if constexpr (std::is_base_of_v<ScheduleAttr::Trait<AttrT>, AttrT>)
    if (auto schedule = dyn_cast<AttrT>(body.schedule))
      emit(schedule, body);
}

template <typename... Attributes>
static void emitScheduleAmong(KernelBody &body) {
  (emitIfScheduledBy<Attributes>(body), ...);
}

/// A schedule that lacks an emitter does not compile.
static void emitDomain(KernelBody &body) {
  emitScheduleAmong<
#define GET_ATTRDEF_LIST
#include "dialect/Attributes.cpp.inc"
      >(body);
}

/// In a spare turn, partials are whatever lies in their slot. A combiner that
/// gathers or loops might fault or hang on that.
static bool toleratesJunkPartials(KernelOp kernel) {
  return llvm::none_of(kernel.getFolds(FoldScope::Partials), [](FoldOp fold) {
    return fold
        .walk([](Operation *op) {
          return isa<tensor::ExtractOp, LoopLikeOpInterface>(op)
                     ? WalkResult::interrupt()
                     : WalkResult::advance();
        })
        .wasInterrupted();
  });
}

static LogicalResult convert(KernelOp kernel, StringRef name,
                             FaultMessages &messages, const FaultFlag &flag) {
  if (!kernel.isScheduled() || kernel.getNumResults() > 0)
    return kernel.emitOpError("must be scheduled and bufferized first");
  DeviceFunction function(kernel);
  FaultLog faults(kernel, function, messages, flag);
  prefetchInputs(function, kernel);
  emitIfTaken(function, kernel, [&] {
    // Most prologues need not wait to learn whether their turn is a spare one.
    Index hasWork = isRunning(function, kernel);
    KernelBody body(kernel, function, faults);
    bool startsEarly = toleratesJunkPartials(kernel);
    if (startsEarly)
      computeUniformValues(body);
    emitIf(hasWork, [&] {
      if (!startsEarly)
        computeUniformValues(body);
      computeLimits(body);
      storeUniformOutputs(body);
      emitDomain(body);
      faults.flush();
    });
  });
  return function.launch(name);
}

namespace {
struct ConvertWfToTeamsPass
    : impl::ConvertWfToTeamsPassBase<ConvertWfToTeamsPass> {
  void runOnOperation() override {
    Builder builder(&getContext());
    for (auto entry : getOperation().getOps<func::FuncOp>()) {
      if (failed(convertLoops(entry)))
        return signalPassFailure();
      FaultMessages messages;
      FaultFlag flag(entry);
      for (auto [number, kernel] : llvm::enumerate(getKernels(entry)))
        if (failed(
                convert(kernel, getKernelName(entry, number), messages, flag)))
          return signalPassFailure();
      if (!messages.empty())
        entry->setAttr(WfDialect::faultsAttrName,
                       builder.getArrayAttr(llvm::to_vector(messages.keys())));
    }
  }
};
} // namespace
} // namespace warpfold
