// What a bufferized entry takes and gives, as its callers see it.

#ifndef WARPFOLD_LIB_TARGET_SIGNATURE_H
#define WARPFOLD_LIB_TARGET_SIGNATURE_H

#include "dialect/ElementTypes.h"
#include "dialect/Ops.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace warpfold {

struct Signature {
  explicit Signature(mlir::func::FuncOp entry) {
    llvm::append_range(results, entry.getOps<wf::ResultOp>());
    llvm::sort(results, [](wf::ResultOp a, wf::ResultOp b) {
      return mlir::cast<mlir::BlockArgument>(a.getBuffer()).getArgNumber() <
             mlir::cast<mlir::BlockArgument>(b.getBuffer()).getArgNumber();
    });
    llvm::append_range(arguments,
                       entry.getArguments().drop_back(results.size()));
  }

  llvm::SmallVector<mlir::BlockArgument> arguments;
  llvm::SmallVector<wf::ResultOp> results;
};

/// "f32". An `index` is an "i64".
inline std::string getElementName(mlir::Type type) {
  return wf::findStoredType(wf::getElementType(type))->name;
}

} // namespace warpfold

#endif // WARPFOLD_LIB_TARGET_SIGNATURE_H
