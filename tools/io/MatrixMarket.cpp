// A Matrix Market file is a banner, a line of sizes and a line for each entry.

#include "io/MatrixMarket.h"

#include "io/HostMemory.h"
#include "io/HugePages.h"
#include "io/ListedMatrix.h"
#include "io/OtherFormats.h"
#include "io/Scanner.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <initializer_list>
#include <tuple>
#include <utility>

namespace warpfold::io {
namespace {

enum class Object : uint8_t { Matrix, Vector };
enum class Format : uint8_t { Coordinate, Array };
enum class Field : uint8_t { Real, Integer, Pattern, Complex };

bool equalsLower(std::string_view word, std::string_view lowerCase) {
  return std::ranges::equal(word, lowerCase, {},
                            [](unsigned char c) { return std::tolower(c); });
}

class Parser {
public:
  /// Reads up to the first entry.
  Parser(const File &file, ElementType type)
      : path(file.path), scanner(file), type(type) {
    if (!isMatrixMarket(file) && !file.contents.starts_with('%'))
      refuseFormat(file);
    parseBanner();
    parseSizes();
  }

  int64_t entryCount() const { return listedCount; }

  /// Refuses the file if that many entries need more memory than there is.
  void requireRoomFor(int64_t count) const {
    int64_t parts = field == Field::Complex ? 2 : 1;
    if (!fitsInMemory(sizeInBytes({count, parts}, sizeof(Triplet))))
      failAtSizes("a matrix of ", count, " entries does not fit in memory");
  }

  /// The matrix without its entries. Throws if they are complex, and the type
  /// is not.
  ListedMatrix extents() const;

  /// Adds the listed entries, without those that the symmetry implies.
  void parseEntries(ListedMatrix &matrix, const Progress &progress);

private:
  /// Refuses the file for what its line of sizes says.
  template <typename... Parts>
  [[noreturn]] void failAtSizes(const Parts &...cause) const {
    scanner.failAt(sizesLine, cause...);
  }

  template <typename Keyword>
  Keyword takeKeyword(
      std::string_view what,
      std::initializer_list<std::pair<std::string_view, Keyword>> keywords) {
    std::string_view word = scanner.takeWord(what);
    for (auto [spelling, keyword] : keywords)
      if (equalsLower(word, spelling))
        return keyword;
    scanner.fail("expected ", what, ", found ", quote(word));
  }

  void parseBanner();
  void parseSizes();
  int64_t countArrayEntries() const;
  int64_t firstListedRow(int64_t column) const;

  uint32_t takeIndex(std::string_view what, int64_t extent);
  double takeValue();
  double takeImaginaryPart();
  Triplet takeCoordinateEntry();
  Triplet takeArrayEntry();
  void checkMirror(const Triplet &entry);
  void list(const Triplet &entry, std::vector<Triplet> &entries);

  const std::string &path;
  Scanner scanner;
  ElementType type;

  Object object{};
  Format format{};
  Field field{};
  Symmetry symmetry{};
  /// Whether the imaginary parts are skew, though the real ones are not.
  bool isHermitian = false;

  int64_t bannerLine = 0;
  int64_t sizesLine = 0;
  int64_t rowCount = 0;
  int64_t columnCount = 0;
  int64_t listedCount = 0;

  /// Where an array's next value belongs.
  int64_t nextRow = 0;
  int64_t nextColumn = 0;

  /// The latest line with an entry on each side of the diagonal, or 0.
  int64_t lineBelow = 0;
  int64_t lineAbove = 0;
};

void Parser::parseBanner() {
  bannerLine = scanner.line();
  std::string_view word = scanner.takeWord("the banner %%MatrixMarket");
  if (!equalsLower(word, "matrixmarket"))
    scanner.fail("expected the banner %%MatrixMarket, found ", quote(word));

  object =
      takeKeyword<Object>("matrix or vector", {{"matrix", Object::Matrix},
                                               {"vector", Object::Vector}});
  format = takeKeyword<Format>(
      "coordinate or array",
      {{"coordinate", Format::Coordinate}, {"array", Format::Array}});
  field = takeKeyword<Field>("real, complex, integer or pattern",
                             {{"real", Field::Real},
                              {"double", Field::Real},
                              {"float", Field::Real},
                              {"integer", Field::Integer},
                              {"unsigned-integer", Field::Integer},
                              {"pattern", Field::Pattern},
                              {"complex", Field::Complex}});
  if (object == Object::Matrix || !scanner.atEndOfLine())
    std::tie(symmetry, isHermitian) = takeKeyword<std::pair<Symmetry, bool>>(
        "general, symmetric, skew-symmetric or hermitian",
        {{"general", {Symmetry::General, false}},
         {"symmetric", {Symmetry::Symmetric, false}},
         {"hermitian", {Symmetry::Symmetric, true}},
         {"skew-symmetric", {Symmetry::Skew, false}}});

  if (field == Field::Pattern && format == Format::Array)
    scanner.fail("an array lists values, so it cannot be a pattern");
  if (field == Field::Pattern && symmetry == Symmetry::Skew)
    scanner.fail("a pattern has no signs, so it cannot be skew-symmetric");
  scanner.finishLine();
}

void Parser::parseSizes() {
  sizesLine = scanner.line();
  rowCount = scanner.takeCount("the number of rows");
  columnCount =
      object == Object::Vector ? 1 : scanner.takeCount("the number of columns");
  if (symmetry != Symmetry::General && rowCount != columnCount)
    failAtSizes("a matrix of ", rowCount, " x ", columnCount,
                " is not square, so it must be general");
  listedCount = format == Format::Array
                    ? countArrayEntries()
                    : scanner.takeCount("the number of entries");
  nextRow = firstListedRow(0);
  scanner.finishLine();
}

int64_t Parser::countArrayEntries() const {
  if (!fitsInMemory(sizeInBytes({rowCount, columnCount}, sizeof(Triplet))))
    failAtSizes("a matrix of ", rowCount, " x ", columnCount,
                " does not fit in memory");
  if (symmetry == Symmetry::General)
    return rowCount * columnCount;
  int64_t longestColumn = rowCount - firstListedRow(0);
  return longestColumn * (longestColumn + 1) / 2;
}

ListedMatrix Parser::extents() const {
  if (field == Field::Complex && !isComplex(type))
    scanner.failAt(bannerLine, "expected values of ", type,
                   ", found complex ones; give the argument a complex type, or "
                   "write A.real with scipy.io.mmwrite");
  return {path,        path + ':' + std::to_string(sizesLine),
          type,        rowCount,
          columnCount, symmetry,
          {},          isHermitian ? Symmetry::Skew : symmetry};
}

/// An array lists its columns in turn, each from this row down.
int64_t Parser::firstListedRow(int64_t column) const {
  if (symmetry == Symmetry::General)
    return 0;
  return symmetry == Symmetry::Skew ? column + 1 : column;
}

uint32_t Parser::takeIndex(std::string_view what, int64_t extent) {
  int64_t index = scanner.takeCount(what);
  if (index < 1 || index > extent)
    scanner.fail("expected ", what, " from 1 to ", extent, ", found ", index);
  return static_cast<uint32_t>(index - 1);
}

double Parser::takeValue() {
  if (field == Field::Pattern) {
    // Some writers list values all the same. The banner wins, as in SciPy.
    if (!scanner.atEndOfLine())
      scanner.takeValue(ElementType::F64);
    return 1;
  }
  double value = scanner.takeValue(partOf(type));
  if (field == Field::Integer && value != std::trunc(value))
    scanner.fail("the banner says integer, but the value is ", value);
  return value;
}

double Parser::takeImaginaryPart() {
  if (scanner.atEndOfLine())
    scanner.fail(
        "the banner says complex, but the value has no imaginary part");
  return takeValue();
}

Triplet Parser::takeCoordinateEntry() {
  uint32_t row = takeIndex("a row", rowCount);
  uint32_t column =
      object == Object::Vector ? 0 : takeIndex("a column", columnCount);
  return {row, column, takeValue()};
}

Triplet Parser::takeArrayEntry() {
  Triplet entry{static_cast<uint32_t>(nextRow),
                static_cast<uint32_t>(nextColumn), takeValue()};
  if (++nextRow == rowCount)
    nextRow = firstListedRow(++nextColumn);
  return entry;
}

void Parser::checkMirror(const Triplet &entry) {
  // A file that lists the whole matrix would silently count it twice.
  (entry.row > entry.column ? lineBelow : lineAbove) = scanner.line();
  if (lineBelow && lineAbove)
    scanner.fail("line ", lineBelow, " lies below the diagonal and line ",
                 lineAbove,
                 " above it; list one triangle, or call the matrix general");

  if (symmetry == Symmetry::Skew && !canHold(partOf(type), -entry.value))
    scanner.fail("the mirrored value ", -entry.value, " does not fit ", type);
}

void Parser::list(const Triplet &entry, std::vector<Triplet> &entries) {
  entries.push_back(entry);
  if (symmetry != Symmetry::General && entry.row != entry.column)
    checkMirror(entry);
  else if (symmetry == Symmetry::Skew && entry.value != 0)
    scanner.fail("a skew-symmetric matrix has 0 on its diagonal, not ",
                 entry.value);
}

void Parser::parseEntries(ListedMatrix &matrix, const Progress &progress) {
  constexpr int64_t entriesPerReport = 1 << 16;
  // The declared count is believed only as far as the file could hold it.
  constexpr size_t shortestLine = 2;
  size_t totalBytes = scanner.remainingBytes();
  size_t count = std::min<size_t>(listedCount, totalBytes / shortestLine + 1);
  requireRoomFor(count);
  reserveHugePages(matrix.entries, count);
  if (field == Field::Complex)
    reserveHugePages(matrix.imaginary, count);

  for (int64_t found = 0; found < listedCount; ++found) {
    if (found % entriesPerReport == 0 && progress)
      progress(totalBytes - scanner.remainingBytes(), totalBytes);
    if (scanner.atEndOfFile())
      failAtSizes("expected ", listedCount, " entries, found ", found);
    Triplet entry =
        format == Format::Array ? takeArrayEntry() : takeCoordinateEntry();
    list(entry, matrix.entries);
    if (field == Field::Complex)
      list({entry.row, entry.column, takeImaginaryPart()}, matrix.imaginary);
    scanner.finishLine();
  }
  if (!scanner.atEndOfFile())
    scanner.fail("expected ", listedCount, " entries, as line ", sizesLine,
                 " says, but the file goes on");
}

} // namespace

bool isMatrixMarket(const File &file) {
  Scanner scanner(file);
  return !scanner.atEndOfLine() &&
         equalsLower(scanner.takeWord("a word"), "matrixmarket");
}

double mostBytesOfEntries(const File &file) {
  constexpr size_t longLine = 256;
  Parser parser(file, ElementType::F64);
  parser.requireRoomFor(parser.entryCount());
  return sizeInBytes({parser.entryCount()}, longLine);
}

CsrMatrix parseSparseMatrixMarket(File file, ElementType type,
                                  const Progress &progress) {
  Parser parser(file, type);
  ListedMatrix matrix = parser.extents();
  matrix.requireSparse();
  parser.parseEntries(matrix, progress);
  // The rows can then have the memory of the text.
  std::string().swap(file.contents);
  return matrix.toSparse();
}

Array parseDenseMatrixMarket(const File &file, ElementType type, size_t rank,
                             const Progress &progress) {
  Parser parser(file, type);
  ListedMatrix matrix = parser.extents();
  matrix.requireDense(rank);
  parser.parseEntries(matrix, progress);
  return matrix.toDense(rank);
}

} // namespace warpfold::io
