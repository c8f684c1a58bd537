#include "Outputs.h"

#include "io/Error.h"

#include "llvm/Support/FileSystem.h"

#include <filesystem>
#include <list>
#include <set>

namespace warpfold {
namespace {

namespace fs = llvm::sys::fs;

void throwIfError(std::error_code error, const std::string &path) {
  if (error)
    throw io::Error("cannot write ", path == "-" ? "the standard output" : path,
                    ": ", error.message());
}

void write(llvm::raw_fd_ostream &os, const Output &output) {
  output.write(os);
  os.flush();
  std::error_code error = os.error();
  os.clear_error();
  throwIfError(error, output.path);
}

/// A temporary file that takes the place of `path` if it is committed.
class PendingFile {
public:
  explicit PendingFile(const std::string &path)
      : path(path), temporary(createBeside(path)) {}
  ~PendingFile() { llvm::consumeError(temporary.discard()); }

  void fill(const Output &output) const {
    llvm::raw_fd_ostream os(temporary.FD, /*shouldClose=*/false);
    write(os, output);
  }

  void commit() {
    throwIfError(llvm::errorToErrorCode(temporary.keep(path)), path);
  }

private:
  static fs::TempFile createBeside(const std::string &path) {
    llvm::Expected<fs::TempFile> file = fs::TempFile::create(path + ".%%%%%%");
    throwIfError(llvm::errorToErrorCode(file.takeError()), path);
    return std::move(*file);
  }

  std::string path;
  fs::TempFile temporary;
};

/// A pipe or /dev/null must be written to, not replaced.
bool isStream(const std::string &path) {
  return path == "-" || (fs::exists(path) && !fs::is_regular_file(path));
}

} // namespace

void save(llvm::ArrayRef<Output> outputs, llvm::StringRef source) {
  std::list<PendingFile> pending;
  std::set<std::string> targets;
  for (const Output &output : outputs) {
    if (isStream(output.path)) {
      std::error_code error;
      llvm::raw_fd_ostream os(output.path, error);
      throwIfError(error, output.path);
      write(os, output);
      continue;
    }
    if (fs::equivalent(output.path, source))
      throw io::Error("the output would replace the program ", output.path);
    std::string target = std::filesystem::weakly_canonical(
        std::filesystem::absolute(output.path));
    if (!targets.insert(target).second)
      throw io::Error("two results would be saved to ", output.path);
    pending.emplace_back(target).fill(output);
  }
  for (PendingFile &file : pending)
    file.commit();
}

} // namespace warpfold
