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
      : path(path), temporary(createBeside(path)) {
    if (llvm::ErrorOr<fs::perms> permissions = fs::getPermissions(path))
      throwIfError(fs::setPermissions(temporary.FD, *permissions), path);
  }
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
  return fs::exists(path) && !fs::is_regular_file(path);
}

/// The file that a write to `path` would change or create.
std::string followLinks(const std::string &path) {
  std::filesystem::path target =
      weakly_canonical(std::filesystem::absolute(path));
  while (is_symlink(target))
    target = weakly_canonical(target.parent_path() / read_symlink(target));
  return target;
}

} // namespace

Output withContents(const std::string &path, std::string contents) {
  return {path, [contents = std::move(contents)](llvm::raw_ostream &os) {
            os << contents;
          }};
}

void save(llvm::ArrayRef<Output> outputs, llvm::StringRef source) {
  std::list<PendingFile> pending;
  std::set<std::string> targets;
  for (const Output &output : outputs) {
    if (output.path.empty())
      throw io::Error("the name of an output is empty");
    if (fs::is_regular_file(source) && fs::equivalent(output.path, source))
      throw io::Error("the output would replace the program ", output.path);
    bool isStandard =
        output.path == "-" || fs::equivalent(output.path, "/dev/stdout");
    if (isStandard || isStream(output.path)) {
      std::error_code error;
      llvm::raw_fd_ostream os(isStandard ? "-" : output.path, error);
      throwIfError(error, output.path);
      write(os, output);
      continue;
    }
    std::string target = followLinks(output.path);
    if (fs::exists(target))
      throwIfError(fs::access(target, fs::AccessMode::Write), output.path);
    if (!targets.insert(target).second)
      throw io::Error("two results would be saved to ", output.path);
    pending.emplace_back(target).fill(output);
  }
  for (PendingFile &file : pending)
    file.commit();
}

} // namespace warpfold
