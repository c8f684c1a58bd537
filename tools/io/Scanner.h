// Splits Matrix Market text into lines of words and numbers, and knows on which
// line a fault lies.

#ifndef WARPFOLD_TOOLS_IO_SCANNER_H
#define WARPFOLD_TOOLS_IO_SCANNER_H

#include "io/ElementType.h"
#include "io/Error.h"
#include "io/File.h"

namespace warpfold::io {

/// Lines end in LF, CRLF or CR. Blanks and tabs separate words, and `%` starts
/// a comment.
class Scanner {
public:
  /// Starts at the first word of the file, behind the `%` signs that make the
  /// banner look like a comment.
  explicit Scanner(const File &file);

  /// Requires that the line has no more words, and moves to the next that has
  /// any.
  void finishLine();

  bool atEndOfFile() const { return cursor == end; }
  bool atEndOfLine() const;
  size_t remainingBytes() const { return end - cursor; }
  int64_t line() const { return lineNumber; }

  // Each of these takes the line's next word, which messages call `what`.

  std::string_view takeWord(std::string_view what);
  /// An integer that is not negative.
  int64_t takeCount(std::string_view what);
  /// A number, as C or Fortran prints it, that `type` can hold.
  double takeValue(ElementType type);

  template <typename... Parts>
  [[noreturn]] void failAt(int64_t line, const Parts &...cause) const {
    throw Error(path, ':', line, ": ", cause...);
  }

  template <typename... Parts>
  [[noreturn]] void fail(const Parts &...cause) const {
    failAt(lineNumber, cause...);
  }

private:
  void skipBlanks();
  void skipLine();
  /// Does nothing unless the next word ends exactly at `stop`.
  bool skipWordEndingAt(const char *stop);
  double parseUnusualNumber(std::string_view word) const;

  const std::string &path;
  /// Always at a word, a comment or the end of a line.
  const char *cursor;
  const char *end;
  int64_t lineNumber = 1;
};

} // namespace warpfold::io

#endif // WARPFOLD_TOOLS_IO_SCANNER_H
