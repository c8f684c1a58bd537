// The words and numbers of a Matrix Market file.

#include "io/Scanner.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>

namespace warpfold::io {
namespace {

bool isBlank(char c) { return c == ' ' || c == '\t'; }
bool isLineEnd(char c) { return c == '\n' || c == '\r'; }
bool isDigit(char c) { return c >= '0' && c <= '9'; }

/// std::from_chars on all of `word`, which may start with a plus.
template <typename Number>
std::errc parseNumber(std::string_view word, Number &number) {
  if (word.starts_with('+') && !word.starts_with("+-"))
    word.remove_prefix(1);
  const char *begin = word.data(), *end = begin + word.size();
  auto [stop, error] = std::from_chars(begin, end, number);
  return stop == end ? error : std::errc::invalid_argument;
}

} // namespace

Scanner::Scanner(const File &file)
    : path(file.path), cursor(file.contents.data()),
      end(cursor + file.contents.size()) {
  constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
  if (file.contents.starts_with(byteOrderMark))
    cursor += byteOrderMark.size();
  for (skipBlanks(); !atEndOfFile() && isLineEnd(*cursor);)
    skipLine();
  cursor = std::find_if(cursor, end, [](char c) { return c != '%'; });
  skipBlanks();
}

bool Scanner::atEndOfLine() const {
  return atEndOfFile() || isLineEnd(*cursor) || *cursor == '%';
}

void Scanner::skipBlanks() {
  while (!atEndOfFile() && isBlank(*cursor))
    ++cursor;
}

void Scanner::skipLine() {
  while (!atEndOfFile() && !isLineEnd(*cursor))
    ++cursor;
  if (!atEndOfFile() && *cursor == '\r')
    ++cursor;
  if (!atEndOfFile() && *cursor == '\n')
    ++cursor;
  ++lineNumber;
  skipBlanks();
}

void Scanner::finishLine() {
  if (!atEndOfLine())
    fail("expected the end of the line, found ", quote(takeWord("a word")));
  while (!atEndOfFile() && atEndOfLine())
    skipLine();
}

std::string_view Scanner::takeWord(std::string_view what) {
  if (atEndOfLine())
    fail("expected ", what, ", found the end of the ",
         atEndOfFile() ? "file" : "line");
  const char *start = cursor;
  cursor = std::find_if(cursor, end,
                        [](char c) { return isBlank(c) || isLineEnd(c); });
  std::string_view word(start, cursor);
  skipBlanks();
  return word;
}

bool Scanner::skipWordEndingAt(const char *stop) {
  if (stop == cursor || (stop != end && !isBlank(*stop) && !isLineEnd(*stop)))
    return false;
  cursor = stop;
  skipBlanks();
  return true;
}

int64_t Scanner::takeCount(std::string_view what) {
  // Most of a file is short runs of digits, which cannot overflow.
  constexpr size_t safeDigits = std::numeric_limits<int64_t>::digits10;
  const char *next = cursor;
  const char *limit = next + std::min(safeDigits, remainingBytes());
  int64_t count = 0;
  for (; next != limit && isDigit(*next); ++next)
    count = 10 * count + (*next - '0');
  if (skipWordEndingAt(next))
    return count;

  std::string_view word = takeWord(what);
  if (parseNumber(word, count) != std::errc() || count < 0)
    fail("expected ", what, ", found ", quote(word));
  return count;
}

double Scanner::takeValue(ElementType type) {
  // An ordinary value is read with no search for the word's end.
  double value = 0;
  auto [stop, error] = std::from_chars(cursor, end, value);
  if (error == std::errc() && canHold(type, value) && skipWordEndingAt(stop))
    return value;

  std::string_view word = takeWord("a value");
  if (parseNumber(word, value) != std::errc())
    value = parseUnusualNumber(word);
  if (canHold(type, value))
    return value;
  if (type == ElementType::I64 && value == std::trunc(value))
    fail(quote(word), " is too large to be read exactly; use a .npy file");
  fail(quote(word), " does not fit ", type);
}

double Scanner::parseUnusualNumber(std::string_view word) const {
  std::string text(word);
  std::ranges::replace_if(
      text, [](char c) { return c == 'D' || c == 'd'; }, 'e');
  double value = 0;
  std::errc error = parseNumber(text, value);
  if (error == std::errc::invalid_argument)
    fail("expected a value, found ", quote(word),
         word.find(',') == std::string_view::npos
             ? ""
             : "; write a decimal point, and no comma");
  if (error == std::errc::result_out_of_range) {
    // Unlike from_chars, strtod tells an overflow from a harmless underflow.
    value = std::strtod(text.c_str(), nullptr);
    if (std::isinf(value))
      fail(quote(word), " does not fit ", ElementType::F64);
  }
  return value;
}

} // namespace warpfold::io
