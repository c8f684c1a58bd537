// Measures each function as it would be with its calls inlined, without doing
// so.

#include "lib/Passes.h"
#include "lib/Support/Limits.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace warpfold {

#define GEN_PASS_DEF_CHECKLIMITSPASS
#include "lib/Passes.h.inc"

namespace {
struct Size {
  int64_t ops = 0, depth = 0;
};

class Meter {
public:
  /// `depth` regions and calls lie around `op`.
  FailureOr<Size> measure(Operation *op, int64_t depth) {
    if (depth > limits::nesting)
      return refuseDepth(op);
    Size size{1, 0};
    if (auto call = dyn_cast<func::CallOp>(op))
      return measureCall(call, depth);
    for (Region &region : op->getRegions())
      for (Operation &inner : region.getOps()) {
        FailureOr<Size> own = measure(&inner, depth + 1);
        if (failed(own))
          return failure();
        // A loop's test stands before it, and again at the end of its body.
        int64_t copies =
            isa<scf::WhileOp>(op) && region.getRegionNumber() == 0 ? 2 : 1;
        size = {size.ops + copies * own->ops,
                std::max(size.depth, own->depth + 1)};
        if (size.ops > limits::ops)
          return inner.emitError(
                     "with its calls inlined, the program has more than ")
                 << limits::ops
                 << " ops by here; write a loop, or split the file";
      }
    return size;
  }

private:
  static LogicalResult refuseDepth(Operation *op) {
    return op->emitError("regions and calls nest more than ")
           << limits::nesting << " deep here";
  }

  FailureOr<Size> measureCall(func::CallOp call, int64_t depth) {
    Operation *callee =
        symbols.lookupNearestSymbolFrom(call, call.getCalleeAttr());
    auto [known, isNew] = callees.try_emplace(callee);
    std::optional<Size> size = known->second;
    if (isNew)
      callees[callee] = size = measure(callee, depth);
    else if (!size)
      return call.emitError("@")
             << call.getCallee()
             << " is recursive; write the recursion as a loop";
    if (!size)
      return failure();
    if (depth + size->depth > limits::nesting)
      return refuseDepth(call);
    return *size;
  }

  SymbolTableCollection symbols;
  /// None while the function is being measured.
  DenseMap<Operation *, std::optional<Size>> callees;
};

struct CheckLimitsPass : impl::CheckLimitsPassBase<CheckLimitsPass> {
  void runOnOperation() override {
    // The module and the function around an op do not count.
    if (failed(Meter().measure(getOperation(), -2)))
      signalPassFailure();
  }
};
} // namespace

} // namespace warpfold
