// What a fault in device data says, and what stands in for the data.

#ifndef WARPFOLD_LIB_SUPPORT_FAULTS_H
#define WARPFOLD_LIB_SUPPORT_FAULTS_H

#include "dialect/Ops.h"
#include "lib/Support/Index.h"

namespace warpfold {

class KernelDraft;

/// "file.mlir:12:3: `problem`".
std::string describeFault(mlir::Location loc, const llvm::Twine &problem);

/// What a bad read gives: NaN, or 0 for an integer.
mlir::Value emitBadValue(mlir::ImplicitLocOpBuilder &builder, mlir::Type type);

/// The element of `tensor` at `indices`, if those lie within its `extents`.
/// Else it is a fault, and nothing is read.
mlir::Value emitCheckedGather(mlir::ImplicitLocOpBuilder &builder,
                              mlir::Value tensor, mlir::ValueRange indices,
                              mlir::ValueRange extents);

/// Builds `draft`, a kernel of rank 0 that is there for the checks behind
/// `isSound`. A cf.assert of that keeps it alive until it has a buffer to
/// write.
void buildChecks(mlir::ImplicitLocOpBuilder &host, KernelDraft &draft,
                 mlir::Value isSound);

/// Whether `kernel` reads offsets or columns that nothing has checked before. A
/// packed matrix was as it was packed, and cuts are the compiler's.
bool checksItsPattern(wf::KernelOp kernel);

} // namespace warpfold

#endif // WARPFOLD_LIB_SUPPORT_FAULTS_H
