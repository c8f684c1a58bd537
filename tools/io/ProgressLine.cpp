// Draws the progress line. A short name keeps it from wrapping, after which it
// could not be erased.

#include "io/ProgressLine.h"

#include "io/Error.h"

#include <unistd.h>

#include <filesystem>
#include <iostream>

namespace warpfold::io {

using namespace std::chrono_literals;

static constexpr const char *eraseLine = "\r\x1b[K";

ProgressLine::ProgressLine(const std::string &path)
    : name(quote(std::filesystem::path(path).filename().string())),
      nextDrawing(Clock::now() + 500ms) {}

ProgressLine::~ProgressLine() {
  if (isVisible)
    std::cerr << eraseLine;
}

Progress ProgressLine::stage(const char *verb) {
  if (!isatty(STDERR_FILENO))
    return {};
  return [this, verb](size_t doneBytes, size_t totalBytes) {
    if (Clock::now() >= nextDrawing)
      draw(verb, doneBytes, totalBytes);
  };
}

void ProgressLine::draw(const char *verb, size_t doneBytes, size_t totalBytes) {
  constexpr size_t megabyte = 1'000'000;
  std::ostringstream line;
  line << eraseLine << verb << ' ' << name << ": " << doneBytes / megabyte;
  if (totalBytes != 0)
    line << " of " << totalBytes / megabyte;
  std::cerr << line.str() + " MB";
  isVisible = true;
  nextDrawing = Clock::now() + 100ms;
}

} // namespace warpfold::io
