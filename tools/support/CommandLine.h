// What the command lines of all tools have in common.

#ifndef WARPFOLD_TOOLS_SUPPORT_COMMANDLINE_H
#define WARPFOLD_TOOLS_SUPPORT_COMMANDLINE_H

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

/// A failure whose diagnostics are on the standard error.
struct AlreadyReported : std::exception {};

/// Runs `command`, prints what it throws, and returns the exit status.
inline int runAndReport(llvm::StringLiteral tool,
                        llvm::function_ref<void()> command) {
  auto report = [&](llvm::StringRef message) {
    // The compiler's diagnostics say "error:" after their place in the file.
    if (!message.contains("error: "))
      llvm::errs() << tool << ": error: ";
    llvm::errs() << message << '\n';
  };
  try {
    command();
    return EXIT_SUCCESS;
  } catch (const AlreadyReported &) {
    return EXIT_FAILURE;
  } catch (const std::bad_alloc &) {
    report("out of memory");
  } catch (const std::exception &error) {
    report(error.what());
  }
  return EXIT_FAILURE;
}

} // namespace warpfold

#endif // WARPFOLD_TOOLS_SUPPORT_COMMANDLINE_H
