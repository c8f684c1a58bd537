#include "lib/Support/Faults.h"

#include "dialect/Ops.h"
#include "lib/Support/Complex.h"
#include "lib/Support/KernelDraft.h"
#include "lib/Support/Names.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace warpfold {

std::string describeFault(Location loc, const Twine &problem) {
  return (describeFilePlace(loc) + ": " + problem).str();
}

Value emitBadValue(ImplicitLocOpBuilder &builder, Type type) {
  auto real = dyn_cast<FloatType>(getPartType(type));
  if (!real)
    return emitZero(builder, type);
  return emitSplat(
      builder, type,
      builder.getFloatAttr(real, APFloat::getNaN(real.getFloatSemantics())));
}

Value emitCheckedGather(ImplicitLocOpBuilder &builder, Value tensor,
                        ValueRange indices, ValueRange extents) {
  Index isSound = Index::boolean(builder, true);
  for (auto [axis, index, extent] : llvm::enumerate(indices, extents)) {
    std::string message = describeFault(
        builder.getLoc(),
        "index {} is out of range for {} elements" +
            (indices.size() == 1 ? "" : " along axis " + std::to_string(axis)));
    isSound = isSound & wf::CheckOp::create(
                            builder, Index(builder, index).isBelow(extent),
                            message, index, extent)
                            .getResult();
  }
  auto read = [&] {
    return Values{tensor::ExtractOp::create(builder, tensor, indices)};
  };
  return emitIf(isSound, read,
                emitBadValue(builder, wf::getElementType(tensor.getType())))
      .front();
}

void buildChecks(ImplicitLocOpBuilder &host, KernelDraft &draft,
                 Value isSound) {
  draft.write(host, isSound, {});
  Value stored = draft.build(host).getResult(0);
  cf::AssertOp::create(
      host, tensor::ExtractOp::create(host, stored, ValueRange()), "checked");
}

bool checksItsPattern(wf::KernelOp kernel) {
  wf::MatrixType matrix = kernel.getMatrixType();
  return matrix ? matrix.getLayout() != wf::Layout::Packed
                : kernel.getPattern() && !kernel.finishesCuts();
}

} // namespace warpfold
