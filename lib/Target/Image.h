// The object file that defines a wf_image.

#ifndef WARPFOLD_LIB_TARGET_IMAGE_H
#define WARPFOLD_LIB_TARGET_IMAGE_H

#include "format/CpuVectors.h"
#include "warpfold/image.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace warpfold {

struct CpuCode {
  /// Otherwise the kernels are a GPU's, for the emulator.
  bool hasTasks;
  /// What tasks are compiled for; if none, each that the architecture has.
  std::optional<format::CpuVectors> vectors;
};

/// An object file whose only symbol is an image of `ptxModules` and of
/// `program`, which is lowered for the CPU device.
mlir::FailureOr<std::string>
writeImageObject(mlir::ModuleOp program, llvm::StringRef symbol,
                 llvm::ArrayRef<std::string> ptxModules, CpuCode code);

/// Links such an object into this process, for as long as the pointer lives.
llvm::Expected<std::shared_ptr<const wf_image>>
loadImageObject(llvm::StringRef object, llvm::StringRef symbol);

} // namespace warpfold

#endif // WARPFOLD_LIB_TARGET_IMAGE_H
