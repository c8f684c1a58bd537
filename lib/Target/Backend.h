// LLVM's optimizer and code generator, for either device.

#ifndef WARPFOLD_LIB_TARGET_BACKEND_H
#define WARPFOLD_LIB_TARGET_BACKEND_H

#include "format/CpuVectors.h"

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace warpfold {

/// Makes both devices known to LLVM, once.
void registerTargets();

/// Optimizes `module` and returns it as PTX.
llvm::Expected<std::string> generatePtx(llvm::Module &module,
                                        llvm::StringRef chip,
                                        llvm::StringRef features);

/// An object file for the emulator, on any processor of this machine's kind.
llvm::Expected<std::string> generateEmulatedObject(llvm::Module &module);

/// Lets `function` use those instructions.
void useVectors(llvm::Function &function, format::CpuVectors vectors);

/// Optimizes the tasks in `module`, and returns them as an object file. What
/// they call of the math library may use `vectors`.
llvm::Expected<std::string> generateTaskObject(llvm::Module &module,
                                               format::CpuVectors vectors);

} // namespace warpfold

#endif // WARPFOLD_LIB_TARGET_BACKEND_H
