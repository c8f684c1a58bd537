// Gives extents that are required to be equal one SSA value, so that fusion can
// compare domains by identity.

#include "lib/Passes.h"
#include "lib/Support/HostValues.h"
#include "lib/Support/KernelDraft.h"
#include "lib/Support/Launches.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

#include <unordered_map>

using namespace mlir;

namespace warpfold {
#define GEN_PASS_DEF_UNIFYSHAPESPASS
#include "lib/Passes.h.inc"

namespace {
/// Classes of host values that are equal once all requirements hold.
class EqualValues {
public:
  /// Returns false if the two were known to be equal.
  bool join(Value a, Value b) {
    a = getLeader(a);
    b = getLeader(b);
    if (a == b)
      return false;
    if (leads(b, a))
      std::swap(a, b);
    parents[b] = a;
    return true;
  }

  Value getLeader(Value value) const {
    while (Value parent = parents.lookup(value))
      value = parent;
    return value;
  }

private:
  /// A constant leads, else the earlier value, so that none leads its operands.
  static bool leads(Value a, Value b) {
    bool isConstant = matchPattern(a, m_Constant());
    if (isConstant != matchPattern(b, m_Constant()))
      return isConstant;
    Operation *first = a.getDefiningOp(), *second = b.getDefiningOp();
    return second && (!first || first->isBeforeInBlock(second));
  }

  DenseMap<Value, Value> parents;
};

struct UnifyShapesPass : impl::UnifyShapesPassBase<UnifyShapesPass> {
  void runOnOperation() override {
    Block &entry = getOperation().front();
    Operation *firstDeviceOp = hoistHostOps(entry);
    eliminateDuplicates(entry);

    EqualValues equal;
    for (auto require :
         llvm::make_early_inc_range(entry.getOps<wf::RequireOp>())) {
      auto test = require.getCondition().getDefiningOp<arith::CmpIOp>();
      if (test && test.getPredicate() == arith::CmpIPredicate::eq &&
          !equal.join(test.getLhs(), test.getRhs()))
        require.erase();
    }

    // The requirements keep their operands, so that their messages stay true.
    // The rest gets a second copy of the arithmetic, written in leaders.
    IRMapping unified;
    OpBuilder builder(firstDeviceOp);
    auto unify = [&](Operation *op) {
      for (OpOperand &operand : op->getOpOperands())
        operand.set(unified.lookupOrDefault(equal.getLeader(operand.get())));
    };
    for (Operation *op : llvm::to_vector(llvm::make_pointer_range(entry))) {
      if (isHostArithmetic(op) && op->getNumOperands() > 0) {
        Operation *copy = builder.clone(*op);
        unify(copy);
        unified.map(op->getResults(), copy->getResults());
      } else if (!isa<wf::RequireOp>(op)) {
        unify(op);
        for (Block *block : getLaunchBlocks(op))
          llvm::for_each(llvm::make_pointer_range(*block), unify);
      }
    }
    eliminateDuplicates(entry);
    eraseDeadOps(entry);
  }

  /// Upstream's CSE would also have kernels share their destinations.
  static void eliminateDuplicates(Block &entry) {
    std::unordered_multimap<size_t, Operation *> seen;
    constexpr auto flags = OperationEquivalence::IgnoreLocations;
    for (Operation &op : llvm::make_early_inc_range(entry)) {
      if (!isHostArithmetic(&op) && !isa<tensor::ExtractSliceOp>(op))
        continue;
      size_t hash = OperationEquivalence::computeHash(
          &op, OperationEquivalence::directHashValue,
          OperationEquivalence::ignoreHashValue, flags);
      auto [begin, end] = seen.equal_range(hash);
      auto twin = std::find_if(begin, end, [&](auto known) {
        return OperationEquivalence::isEquivalentTo(
            known.second, &op, OperationEquivalence::exactValueMatch, nullptr,
            flags);
      });
      if (twin == end) {
        seen.emplace(hash, &op);
        continue;
      }
      op.replaceAllUsesWith(twin->second);
      op.erase();
    }
  }
};
} // namespace
} // namespace warpfold
