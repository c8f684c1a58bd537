// One line on a terminal that shows that a long load is moving.

#ifndef WARPFOLD_TOOLS_IO_PROGRESSLINE_H
#define WARPFOLD_TOOLS_IO_PROGRESSLINE_H

#include "io/Progress.h"

#include <chrono>
#include <string>

namespace warpfold::io {

/// It appears after half a second, and only if standard error is a terminal.
class ProgressLine {
public:
  explicit ProgressLine(const std::string &path);
  ProgressLine(const ProgressLine &) = delete;
  /// Erases the line.
  ~ProgressLine();

  /// Shows "`verb` 'A.mtx': 120 of 200 MB". It must not outlive this object.
  Progress stage(const char *verb);

private:
  using Clock = std::chrono::steady_clock;

  void draw(const char *verb, size_t doneBytes, size_t totalBytes);

  std::string name;
  Clock::time_point nextDrawing;
  bool isVisible = false;
};

} // namespace warpfold::io

#endif // WARPFOLD_TOOLS_IO_PROGRESSLINE_H
