// The math library, which the compiler holds as bitcode.

#ifndef WARPFOLD_LIB_MATH_LINK_H
#define WARPFOLD_LIB_MATH_LINK_H

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace warpfold {

/// Gives `module` a private copy of each function of the library that it calls.
/// Only those are read. Fails if the library lacks one.
llvm::Error linkMathLibrary(llvm::Module &module);

} // namespace warpfold

#endif // WARPFOLD_LIB_MATH_LINK_H
