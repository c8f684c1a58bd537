// What the command lines of all tools have in common.

#ifndef WARPFOLD_TOOLS_COMMANDLINE_H
#define WARPFOLD_TOOLS_COMMANDLINE_H

#include "warpfold/warpfold.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/raw_ostream.h"

namespace warpfold {

/// Has --version name `tool` and Warpfold's version. Of the options that exist
/// by now, LLVM's own among them, --help will show only those of `shown`.
inline void
setUpCommandLine(llvm::StringLiteral tool,
                 llvm::ArrayRef<const llvm::cl::OptionCategory *> shown = {}) {
  llvm::cl::HideUnrelatedOptions(shown);
  llvm::cl::SetVersionPrinter(
      [tool](llvm::raw_ostream &os) { os << tool << " " WF_VERSION "\n"; });
}

} // namespace warpfold

#endif // WARPFOLD_TOOLS_COMMANDLINE_H
