// A file's bytes, with the name that messages call it by.

#ifndef WARPFOLD_TOOLS_IO_FILE_H
#define WARPFOLD_TOOLS_IO_FILE_H

#include "io/Progress.h"

#include <string>

namespace warpfold::io {

struct File {
  std::string path;
  std::string contents;
};

/// Reads all of a file, plain or gzip.
File readFile(const std::string &path, const Progress &progress = {});

} // namespace warpfold::io

#endif // WARPFOLD_TOOLS_IO_FILE_H
