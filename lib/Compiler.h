// The compiler as a library: text in, and a module or diagnostics out. Those
// who call it need nothing of LLVM. Any number of threads may call it at once.

#ifndef WARPFOLD_LIB_COMPILER_H
#define WARPFOLD_LIB_COMPILER_H

#include "format/CpuVectors.h"
#include "warpfold/image.h"

#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace warpfold {

struct SourceText {
  std::string_view text;
  /// What diagnostics call the file.
  std::string_view name;
};

struct CompileOptions {
  /// Overrides of the default strategy, spelled as the options of the
  /// `wf-schedule` pass: "block=tree threads=128".
  std::string strategy;
  /// Whether the CPU device emulates the GPU's code and looks for faults:
  /// accesses out of range, races and divergent barriers.
  bool check = false;
  /// The one entry to compile, or empty for all. The others are only parsed and
  /// verified.
  std::string entry = {};
  /// Whether the CPU device emulates the GPU's code even without `check`.
  bool emulate = false;
  /// The one instruction set for the CPU device's code. Without it, an object
  /// has code for each, and `compileForCpu` takes this processor's.
  std::optional<format::CpuVectors> vectors = {};
};

struct Diagnostic {
  /// Empty, and both numbers 0, if it has no place.
  std::string file;
  unsigned line = 0, column = 0;
  std::string message;
};

/// What the functions below throw. Its message is the errors as a terminal
/// should show them, with their notes and their lines of source.
struct CompileError : std::runtime_error {
  CompileError(const std::string &text, std::vector<Diagnostic> errors)
      : runtime_error(text), errors(std::move(errors)) {}

  std::vector<Diagnostic> errors;
};

/// The module: PTX behind its launch plan. `architecture` is a compute
/// capability times ten; one that the compiler does not know gets the newest
/// PTX that it runs.
std::string compileToPtx(SourceText source, unsigned architecture,
                         const CompileOptions &options = {});

/// An object file that defines a wf_image as `symbol`, with PTX for each of
/// `architectures` and the CPU device's code.
std::string compileToObject(SourceText source, std::string_view symbol,
                            std::span<const unsigned> architectures,
                            const CompileOptions &options = {});

/// Links such an object into this process, for as long as the pointer lives.
std::shared_ptr<const wf_image> linkObject(std::string_view object,
                                           std::string_view symbol);

/// Both steps, for the CPU device alone.
std::shared_ptr<const wf_image>
compileForCpu(SourceText source, const CompileOptions &options = {});

/// A C header that declares that image as `<name>_image`, and a typed function
/// for each entry.
std::string compileToHeader(SourceText source, std::string_view name,
                            std::string_view symbol);

/// Checks the program, and gives the signature of each entry as the runtime
/// spells it: "sum(x: tensor<?xf32>) -> f32".
std::vector<std::string> listEntries(SourceText source);

/// What is known of an argument in one call.
struct ArgumentSize {
  /// Empty if they are unknown.
  std::vector<int64_t> extents;
  /// An integer's value, or the bytes of a matrix.
  std::optional<int64_t> number;
  /// Integer fields of a matrix's layout, by name.
  std::vector<std::pair<std::string_view, int64_t>> fields = {};
};

/// For people: the launches of each entry, with what each fuses, the bytes that
/// it moves and what keeps it apart from others. Sizes are formulas, but for
/// what follows from `sizes`: those of the first arguments of the one entry.
/// The GPU is of that `architecture`.
std::string explain(SourceText source, const CompileOptions &options = {},
                    std::span<const ArgumentSize> sizes = {},
                    unsigned architecture = 80);

} // namespace warpfold

#endif // WARPFOLD_LIB_COMPILER_H
