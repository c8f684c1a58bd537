#include "lib/Support/Hazards.h"

#include "dialect/Variance.h"
#include "lib/Support/Destinations.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

SmallVector<Overwrite> getOverwrites(Block &block) {
  SmallVector<Overwrite> overwrites;
  Operation *terminator = block.getTerminator();
  if (auto entry = dyn_cast<func::FuncOp>(block.getParentOp())) {
    for (OpOperand &result : terminator->getOpOperands())
      if (auto aliases = entry.getResultAttrOfType<ArrayAttr>(
              result.getOperandNumber(), WfDialect::mayAliasAttrName))
        for (const APInt &number : aliases.getAsValueRange<IntegerAttr>())
          overwrites.push_back(
              {&result, entry.getArgument(number.getZExtValue())});
  } else if (isa<scf::WhileOp>(block.getParentOp()) &&
             isa<scf::YieldOp>(terminator)) {
    for (auto [next, old] :
         llvm::zip_equal(terminator->getOpOperands(), block.getArguments()))
      overwrites.push_back({&next, old});
  }
  return overwrites;
}

StringRef Hazard::describe() const {
  switch (kind) {
  case ReadLater:
    return "it is read after it is overwritten";
  case ReadOutOfStep:
    return "one thread may read an element that another has overwritten";
  }
  llvm_unreachable("unknown hazard");
}

bool staysBefore(Operation *reader, Operation *writer) {
  for (Operation *outer = writer; outer; outer = outer->getParentOp())
    if (Operation *beside = outer->getBlock()->findAncestorOpInBlock(*reader))
      return beside == outer ? reader != outer && isa<scf::IfOp>(outer)
                             : beside->isBeforeInBlock(outer);
  return false;
}

bool readsInStep(OpOperand &read, OpOperand &write) {
  auto kernel = cast<KernelOp>(write.getOwner());
  if (read.get() == kernel.getPattern() || kernel.isDpsInit(&read))
    return false;
  KernelInput input = kernel.getInput(read);
  KernelOutput output =
      kernel.getOutput(kernel.getTiedOpResult(&write).getResultNumber());
  // A pass of a sort reads one half of its buffer, and writes the other.
  if (output.role == OutputRole::Sorted)
    return read.get() == write.get();
  // One thread reads all before it stores.
  if (output.role == OutputRole::Patch)
    return kernel.getRank() == 0;
  if (input.subscripts != output.subscripts ||
      llvm::any_of(kernel.getOps<LimitOp>(), [&](LimitOp limit) {
        return dependsOn(limit.getSize(), input.argument);
      }))
    return false;
  if (output.subscripts.size() == kernel.getRank())
    return true;
  // A fold waits for all threads that feed it, unless it is atomic. It does
  // not wait for a later sweep.
  bool isUniform = isUniformOutput(output);
  if (!isUniform && countSweeps(kernel) == 1 &&
      (output.subscripts.empty() || kernel.foldsMembers()))
    return !kernel.isAtomic();
  return llvm::none_of(kernel.getAllOutputs(), [&](const KernelOutput &other) {
    bool isOwn = isUniform ? isUniformOutput(other)
                           : other.subscripts == output.subscripts;
    return !isOwn && dependsOn(other.yielded, input.argument);
  });
}

/// The output by which `op` makes the tensor that `write` begins, if it does. A
/// kernel over cuts fills in the groups that its predecessor has left alone.
static OpOperand *findShareOf(OpOperand &write, Operation *op) {
  if (op == write.getOwner())
    return &write;
  if (auto kernel = dyn_cast<KernelOp>(op); kernel && kernel.finishesCuts())
    for (OpOperand &begun : kernel.getOutputsMutable())
      if (llvm::is_contained(getFirstWrites(begun.get()), &write))
        return &begun;
  return nullptr;
}

/// `view` is the old tensor itself if `isWhole`, and else some part of it.
static std::optional<Hazard> findHazard(OpOperand &write, Value view,
                                        bool isWhole) {
  for (OpOperand &read : view.getUses()) {
    Operation *reader = read.getOwner();
    if (isa<tensor::ExtractSliceOp, tensor::CastOp, tensor::ExtractOp>(
            reader)) {
      if (auto hazard = findHazard(write, reader->getResult(0), false))
        return hazard;
    } else if (OpOperand *share = findShareOf(write, reader)) {
      if (!isWhole || !readsInStep(read, *share))
        return Hazard{Hazard::ReadOutOfStep, reader};
    } else if (!isa<tensor::DimOp>(reader) &&
               !staysBefore(reader, write.getOwner())) {
      return Hazard{Hazard::ReadLater, reader};
    }
  }
  return std::nullopt;
}

std::optional<Hazard> findHazard(const Overwrite &overwrite) {
  for (OpOperand *write : getFirstWrites(overwrite.made->get()))
    if (auto hazard = findHazard(*write, overwrite.old, true))
      return hazard;
  return std::nullopt;
}

} // namespace warpfold
