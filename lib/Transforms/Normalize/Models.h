// The models of wf::SourceOpInterface, which admit ops to the language.

#ifndef WARPFOLD_LIB_TRANSFORMS_NORMALIZE_MODELS_H
#define WARPFOLD_LIB_TRANSFORMS_NORMALIZE_MODELS_H

#include "dialect/SourceInterface.h"
#include "lib/Support/Index.h"

namespace warpfold {

/// Each registers the models of one file.
void registerControlModels(mlir::DialectRegistry &registry);
void registerJoinModels(mlir::DialectRegistry &registry);
void registerLinalgModels(mlir::DialectRegistry &registry);
void registerMapModels(mlir::DialectRegistry &registry);
void registerReductionModels(mlir::DialectRegistry &registry);
void registerScatterModels(mlir::DialectRegistry &registry);
void registerSparseModels(mlir::DialectRegistry &registry);
void registerViewModels(mlir::DialectRegistry &registry);

/// The kernel of an op on scalars, or elementwise on tensors.
Values normalizeElementwise(mlir::Operation *op);

/// Whether `op` will be part of the scalar code of an op around it.
bool isInScalarRegion(mlir::Operation *op);

/// Whether `op` stands in the body of a `linalg` op that has no reduction.
bool isInLinalgMap(mlir::Operation *op);

template <typename Model, typename OpT>
using SourceModel = wf::SourceOpInterface::ExternalModel<Model, OpT>;

/// For an op on whole tensors, whose kernel `emit` builds. Its operands of type
/// `index` are sizes or bounds.
template <typename OpT, Values (*emit)(OpT)>
struct TensorModel : SourceModel<TensorModel<OpT, emit>, OpT> {
  bool needsLaunch(mlir::Operation *) const { return true; }

  Values getHostOperands(mlir::Operation *op) const {
    return llvm::filter_to_vector(op->getOperands(), [](mlir::Value operand) {
      return operand.getType().isIndex();
    });
  }

  Values normalize(mlir::Operation *op) const {
    return emit(mlir::cast<OpT>(op));
  }
};

/// For an op that a kernel holds as it is.
template <typename OpT>
struct ScalarModel : SourceModel<ScalarModel<OpT>, OpT> {
  Values normalize(mlir::Operation *op) const {
    return normalizeElementwise(op);
  }
};

/// Attaches each model to its op, once `DialectT` is loaded.
template <typename DialectT, typename... Models>
void registerModels(mlir::DialectRegistry &registry) {
  registry.addExtension(+[](mlir::MLIRContext *context, DialectT *) {
    (Models::ConcreteEntity::template attachInterface<Models>(*context), ...);
  });
}

/// For a whole dialect of like ops. `Model` takes each as an Operation.
template <typename Model>
using DialectModel = SourceModel<Model, mlir::Operation *>;

/// Attaches `Model` to each op of `DialectT`, once that is loaded.
template <typename DialectT, typename Model>
void registerDialectModel(mlir::DialectRegistry &registry) {
  registry.addExtension(+[](mlir::MLIRContext *context, DialectT *dialect) {
    // getRegisteredOperationsByDialect() misses ops in MLIR 22: all of `math`,
    // for one.
    for (mlir::RegisteredOperationName name :
         context->getRegisteredOperations())
      if (&name.getDialect() == dialect)
        name.attachInterface<Model>();
  });
}

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_NORMALIZE_MODELS_H
