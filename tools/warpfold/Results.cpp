// Prints results, or saves them all or not at all.

#include "Results.h"

#include "Numbers.h"

#include "io/Error.h"
#include "io/Npy.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

#include <cstring>
#include <filesystem>
#include <list>
#include <set>

namespace warpfold {
namespace {

namespace fs = llvm::sys::fs;

/// Prints the next elements of an array, and advances `next` past them.
void print(llvm::raw_ostream &os, io::ElementType type,
           std::span<const int64_t> shape, const std::byte *&next) {
  if (shape.empty()) {
    uint64_t bits = 0;
    std::memcpy(&bits, next, io::sizeOf(type));
    next += io::sizeOf(type);
    os << printNumber(bits, type);
    return;
  }
  os << '[';
  for (int64_t index = 0; index < shape.front(); ++index)
    print(os << (index > 0 ? ", " : ""), type, shape.subspan(1), next);
  os << ']';
}

void throwIfError(std::error_code error, const std::string &destination) {
  if (error)
    throw io::Error("cannot write ", destination, ": ", error.message());
}

void flush(llvm::raw_fd_ostream &os, const std::string &destination) {
  os.flush();
  std::error_code error = os.error();
  os.clear_error();
  throwIfError(error, destination);
}

void writeNpy(llvm::raw_fd_ostream &os, const io::Array &array,
              const std::string &path) {
  os << io::npyHeader(array);
  os.write(reinterpret_cast<const char *>(array.bytes.data()),
           array.bytes.size());
  flush(os, path);
}

/// A temporary file that takes the place of `path` if it is committed.
class PendingFile {
public:
  explicit PendingFile(const std::string &path)
      : path(path), temporary(createBeside(path)) {}
  ~PendingFile() { llvm::consumeError(temporary.discard()); }

  void write(const io::Array &array) const {
    llvm::raw_fd_ostream os(temporary.FD, /*shouldClose=*/false);
    writeNpy(os, array, path);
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

} // namespace

void printResults(std::span<const io::Array> results) {
  for (const io::Array &result : results) {
    const std::byte *next = result.bytes.data();
    print(llvm::outs(), result.type, result.shape, next);
    llvm::outs() << '\n';
  }
  flush(llvm::outs(), "the standard output");
}

void saveResults(std::span<const io::Array> results,
                 std::span<const std::string> paths) {
  std::list<PendingFile> pending;
  std::set<std::string> targets;
  for (size_t index = 0; index < results.size(); ++index) {
    const std::string &path = paths[index];
    // A pipe or /dev/null must be written to, not replaced.
    if (path == "-" || (fs::exists(path) && !fs::is_regular_file(path))) {
      std::error_code error;
      llvm::raw_fd_ostream os(path, error);
      throwIfError(error, path);
      writeNpy(os, results[index], path);
      continue;
    }
    std::string target =
        std::filesystem::weakly_canonical(std::filesystem::absolute(path));
    if (!targets.insert(target).second)
      throw io::Error("two results would be saved to ", path);
    pending.emplace_back(target).write(results[index]);
  }
  for (PendingFile &file : pending)
    file.commit();
}

} // namespace warpfold
