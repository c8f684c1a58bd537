// Once an entry is normalized, a matrix is an argument or the `wf.transpose` of
// a packed one, whose copy the runtime keeps.

#ifndef WARPFOLD_LIB_SUPPORT_TRANSPOSES_H
#define WARPFOLD_LIB_SUPPORT_TRANSPOSES_H

#include "dialect/Ops.h"
#include "format/MatrixLayouts.h"

namespace warpfold {

inline bool isTranspose(mlir::Value matrix) {
  return matrix.getDefiningOp<wf::TransposeOp>() != nullptr;
}

/// The argument that `matrix` is, or is the transpose of.
inline mlir::BlockArgument getMatrixArgument(mlir::Value matrix) {
  auto transpose = matrix.getDefiningOp<wf::TransposeOp>();
  return mlir::cast<mlir::BlockArgument>(transpose ? transpose.getMatrix()
                                                   : matrix);
}

/// What `dim` and `field` are to that argument.
inline int64_t getArgumentAxis(wf::DimOp dim) {
  return isTranspose(dim.getMatrix()) ? 1 - dim.getAxis() : dim.getAxis();
}

inline std::string getArgumentField(wf::FieldOp field) {
  return std::string(isTranspose(field.getMatrix())
                         ? format::packed::ofTranspose
                         : "") +
         field.getName().str();
}

} // namespace warpfold

#endif // WARPFOLD_LIB_SUPPORT_TRANSPOSES_H
