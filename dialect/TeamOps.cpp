// Verifies the ops of TeamOps.td.

#include "dialect/Ops.h"

#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;

namespace warpfold::wf {

LogicalResult LaunchOp::verifyRegions() {
  SmallVector<Type> expected(2, getBlocks().getType());
  llvm::append_range(expected, getArguments().getTypes());
  if (!llvm::equal(getBody()->getArgumentTypes(), expected))
    return emitOpError(
        "expects a body that takes the block, the thread and the arguments");
  return success();
}

/// Whether `types` are so many `copies` of `state`, end to end.
static bool areCopies(TypeRange types, TypeRange state, size_t copies) {
  return types.size() == copies * state.size() &&
         llvm::all_of(llvm::enumerate(types), [&](auto type) {
           return type.value() == state[type.index() % state.size()];
         });
}

LogicalResult TeamFoldOp::verifyRegions() {
  TypeRange state = getResultTypes();
  size_t count = state.empty() ? 0 : getStates().size() / state.size();
  if (!llvm::has_single_bit(count) ||
      !areCopies(getStates().getTypes(), state, count))
    return emitOpError("expects a power of two of states like its results");
  if (!areCopies(getBody()->getArgumentTypes(), state, 2) ||
      !isa<YieldOp>(getBody()->back()) ||
      !areCopies(getBody()->back().getOperandTypes(), state, 1))
    return emitOpError("expects a region that combines two states into one");
  if (getStage() != BlockStage::Shuffle &&
      (getInWarp() || getEverywhere() || count > 1))
    return emitOpError("takes a tree only to fold a state for each thread of "
                       "a block into the first");
  if (getEverywhere() && getInterleaved())
    return emitOpError("cannot give all of interleaved teams their results");
  return success();
}

LogicalResult TeamScanOp::verifyRegions() {
  auto yield = dyn_cast<YieldOp>(getBody()->back());
  if (!yield ||
      !areCopies(getBody()->getArgumentTypes(), yield.getOperandTypes(), 2))
    return emitOpError("expects a region that combines two states into one");
  auto repeats = [](TypeRange types, TypeRange unit) {
    return !unit.empty() && areCopies(types, unit, types.size() / unit.size());
  };
  if (!repeats(getTotals().getTypes(), yield.getOperandTypes()) ||
      !repeats(getPrefixes().getTypes(), getTotals().getTypes()))
    return emitOpError("expects totals of such states, and prefixes like them");
  if (!llvm::equal(getResultTypes(), getOperands().drop_front(2).getTypes()))
    return emitOpError("expects results like its totals and prefixes");
  return success();
}

LogicalResult ExchangeOp::verify() {
  if (getWords().empty() || getNumResults() != getWords().size())
    return emitOpError("expects some words, and a result for each");
  for (Operation *outer = (*this)->getParentOp();
       outer && !outer->hasTrait<OpTrait::IsIsolatedFromAbove>();
       outer = outer->getParentOp())
    if (isa<LoopLikeOpInterface>(outer))
      return emitOpError("cannot be in a loop");
  return success();
}

} // namespace warpfold::wf
