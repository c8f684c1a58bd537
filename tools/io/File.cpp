// Reads files through zlib, which passes plain ones through.

#include "io/File.h"

#include "io/Error.h"
#include "io/HugePages.h"

#include <zlib.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <memory>
#include <vector>

namespace warpfold::io {

File readFile(const std::string &path, const Progress &progress) {
  std::unique_ptr<gzFile_s, int (*)(gzFile)> stream(gzopen(path.c_str(), "rb"),
                                                    gzclose);
  if (!stream)
    throw Error(path, ": ", std::strerror(errno));

  File file{path, {}};
  // A pipe has no size, and a gzip file only a compressed one.
  std::error_code hasNoSize;
  size_t fileSize = std::filesystem::file_size(path, hasNoSize);
  size_t totalBytes = hasNoSize || !gzdirect(stream.get()) ? 0 : fileSize;
  reserveHugePages(file.contents, totalBytes);
  std::vector<char> chunk(1 << 18);
  while (size_t size = gzfread(chunk.data(), 1, chunk.size(), stream.get())) {
    file.contents.append(chunk.data(), size);
    if (progress)
      progress(file.contents.size(), totalBytes);
  }

  int status = Z_OK;
  const char *pathAndCause = gzerror(stream.get(), &status);
  if (status != Z_OK)
    throw Error(pathAndCause);
  return file;
}

} // namespace warpfold::io
