// The passes, which Passes.td describes.

#ifndef WARPFOLD_LIB_PASSES_H
#define WARPFOLD_LIB_PASSES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace warpfold {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "lib/Passes.h.inc"

} // namespace warpfold

#endif // WARPFOLD_LIB_PASSES_H
