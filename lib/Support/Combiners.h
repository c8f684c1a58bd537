// Builds and recognizes the combiners of folds.

#ifndef WARPFOLD_LIB_SUPPORT_COMBINERS_H
#define WARPFOLD_LIB_SUPPORT_COMBINERS_H

#include "dialect/Ops.h"
#include "lib/Support/Index.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace warpfold {

mlir::arith::AtomicRMWKind getKind(wf::Combiner combiner, bool isFloat);

/// The combiner that `op` computes of its two operands, if any.
std::optional<wf::Combiner> asCombiner(mlir::Operation *op);

/// Of a `type` that is not complex.
mlir::Value emitIdentity(mlir::ImplicitLocOpBuilder &builder,
                         wf::Combiner combiner, mlir::Type type);

/// Folds `values` over the members, combining two states by `emitCombine`.
mlir::ValueRange emitFold(
    mlir::ImplicitLocOpBuilder &builder, mlir::ValueRange values,
    llvm::ArrayRef<mlir::Attribute> identities,
    llvm::function_ref<Values(mlir::ValueRange, mlir::ValueRange)> emitCombine);

/// Folds `value` over the members with a named combiner.
mlir::Value emitFold(mlir::ImplicitLocOpBuilder &builder, wf::Combiner combiner,
                     mlir::Value value);

/// Folds `value` and its `position`, an `i64`, into the extreme that `combiner`
/// seeks and the first position that holds it.
mlir::ValueRange emitArgFold(mlir::ImplicitLocOpBuilder &builder,
                             wf::Combiner combiner, mlir::Value value,
                             mlir::Value position);

/// The operation that `fold` combines with, if its region is just that.
std::optional<mlir::arith::AtomicRMWKind> getSimpleKind(wf::FoldOp fold);

// Each of the following is false where the compiler cannot tell, and leaves the
// payloads of NaNs aside.

/// Whether neither the grouping nor the order of the terms can change a bit of
/// the result. Such a fold has the next two properties as well.
bool isOrderFree(wf::FoldOp fold);

/// Whether the identity may join any state, on either side, without changing a
/// bit of the result, which is `combine(identity, state)`.
bool hasExactIdentity(wf::FoldOp fold);

/// Whether left and right may swap without changing a bit.
bool isCommutative(wf::FoldOp fold);

} // namespace warpfold

#endif // WARPFOLD_LIB_SUPPORT_COMBINERS_H
