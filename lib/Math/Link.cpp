#include "lib/Math/Link.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Linker/Linker.h"

using namespace llvm;

namespace warpfold {

static constexpr unsigned char bitcode[] = {
#include "lib/Math/Library.inc"
};

static bool isMissing(const Function &function) {
  return function.isDeclaration() && !function.isIntrinsic();
}

static void internalize(Module &module, const StringSet<> &names) {
  for (StringRef name : names.keys())
    module.getNamedValue(name)->setLinkage(GlobalValue::InternalLinkage);
}

Error linkMathLibrary(Module &module) {
  if (none_of(module, isMissing))
    return Error::success();
  std::unique_ptr<Module> library = cantFail(getLazyBitcodeModule(
      MemoryBufferRef(toStringRef(ArrayRef(bitcode)), "math"),
      module.getContext()));
  library->setTargetTriple(module.getTargetTriple());
  library->setDataLayout(module.getDataLayout());
  Linker::linkModules(module, std::move(library), Linker::LinkOnlyNeeded,
                      internalize);
  if (auto missing = find_if(module, isMissing); missing != module.end())
    return createStringError("the math library has no function " +
                             missing->getName());
  return Error::success();
}

} // namespace warpfold
