// Upstream's folders and canonicalization patterns, as far as they keep the
// bits of every result.

#include "lib/Transforms/Canonicalize.h"

#include "lib/Math/Calls.h"
#include "lib/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

namespace warpfold {
#define GEN_PASS_DEF_CANONICALIZEPASS
#include "lib/Passes.h.inc"

template <typename... Ops>
static void addPatternsOf(RewritePatternSet &patterns) {
  (Ops::getCanonicalizationPatterns(patterns, patterns.getContext()), ...);
}

/// No conversion between numbers is among these ops, since upstream joins two
/// into one that skips a rounding or a truncation. Nor is memref.subview: an
/// empty slice of an empty slice would become invalid.
static void addSoundPatterns(RewritePatternSet &patterns) {
  addPatternsOf<arith::AddIOp, arith::SubIOp, arith::MulIOp, arith::AndIOp,
                arith::OrIOp, arith::XOrIOp, arith::CmpIOp, arith::SelectOp>(
      patterns);
  addPatternsOf<scf::IfOp, scf::ForOp, scf::WhileOp>(patterns);
  addPatternsOf<memref::AllocOp, memref::CopyOp, memref::DimOp,
                memref::ReinterpretCastOp, memref::ViewOp>(patterns);
  // A branch tests either the host's value or one flag of the device.
  llvm::erase_if(patterns.getNativePatterns(), [](const auto &pattern) {
    return pattern->getDebugName().ends_with("CombineNestedIfs");
  });
}

namespace {
/// Folds any op but math.exp and its kin. Upstream folds those with the C
/// library of the machine that compiles, so a constant would give other bits
/// than the same value at run time.
struct FoldExactly final : RewritePattern {
  explicit FoldExactly(MLIRContext *context)
      : RewritePattern(MatchAnyOpTypeTag(), firstOfAll, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    SmallVector<Value> results;
    if (isLibraryFunction(op) || failed(rewriter.tryFold(op, results)))
      return failure();
    // A folder that gives no results has changed the op itself.
    if (results.empty())
      rewriter.modifyOpInPlace(op, [] {});
    else
      rewriter.replaceOp(op, results);
    return success();
  }

  static constexpr unsigned firstOfAll = 100;
};

/// A pattern gives its new op the places of all ops that it has matched. Along
/// a chain, such as n - 1 - 1 - 1, those lists would add up to a square.
struct KeepFirstPlace final : RewriterBase::Listener {
  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) override {
    if (auto places = dyn_cast<FusedLoc>(op->getLoc());
        places && !places.getLocations().empty())
      op->setLoc(places.getLocations().front());
  }
};

struct CanonicalizePass : impl::CanonicalizePassBase<CanonicalizePass> {
  void runOnOperation() override { canonicalize(getOperation()); }
};
} // namespace

void canonicalize(Operation *op) {
  RewritePatternSet patterns(op->getContext());
  patterns.add<FoldExactly>(op->getContext());
  addSoundPatterns(patterns);
  KeepFirstPlace listener;
  // The program is right whether or not this reaches a fixed point.
  (void)applyPatternsGreedily(
      op, std::move(patterns),
      GreedyRewriteConfig()
          .enableFolding(false)
          .setListener(&listener)
          .setUseTopDownTraversal()
          .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Normal));
}

} // namespace warpfold
