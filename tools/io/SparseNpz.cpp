// Each format is a few .npy files, named as the attributes of SciPy's classes.

#include "io/SparseNpz.h"

#include "io/Error.h"
#include "io/HostMemory.h"
#include "io/HugePages.h"
#include "io/ListedMatrix.h"
#include "io/Npy.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace warpfold::io {
namespace {

class Parser {
public:
  /// Reads the extents. An array of one axis is one row.
  Parser(SparseNpz archive, ElementType type) : npz(std::move(archive)) {
    NpyNumbers shape = takeIndices("shape");
    axes = shape.size();
    if (axes != 1 && axes != 2)
      fail("expected a matrix or a vector, found ", axes, " axes");
    matrix = {npz.path,
              npz.path,
              type,
              axes == 1 ? 1 : indexAt(shape, 0, "an extent"),
              indexAt(shape, axes - 1, "an extent"),
              Symmetry::General,
              {}};
  }

  const ListedMatrix &extents() const { return matrix; }

  ListedMatrix parseEntries() {
    std::string format = parseNpyString(take("format"));
    NpyNumbers data(take("data"));
    hasImaginary = isComplex(data.type());
    if (hasImaginary && !isComplex(matrix.type))
      fail("expected values of ", matrix.type,
           ", found complex ones; give the argument a complex type, or save "
           "matrix.real");
    if (!fitsInMemory(
            sizeInBytes({data.size(), hasImaginary ? 2 : 1}, sizeof(Triplet))))
      fail(data.size(), " entries do not fit in memory");
    reserveHugePages(matrix.entries, data.size());
    if (hasImaginary)
      reserveHugePages(matrix.imaginary, data.size());
    if (format == "csr" || format == "csc" || format == "bsr")
      listCompressed(format, data);
    else if (format == "coo")
      listCoordinates(data);
    else if (format == "dia")
      listDiagonals(data);
    else
      fail("expected the format csr, csc, bsr, dia or coo, found ",
           quote(format));
    return std::move(matrix);
  }

private:
  template <typename... Parts>
  [[noreturn]] void fail(const Parts &...cause) const {
    throw Error(npz.path, ": ", cause...);
  }

  File take(const std::string &name) {
    auto found = npz.arrays.extract(name);
    if (!found)
      fail("SciPy's archive lacks ", name, ".npy");
    return std::move(found.mapped());
  }

  NpyNumbers takeIndices(const std::string &name) {
    NpyNumbers indices(take(name));
    if (isFloat(partOf(indices.type())))
      fail("expected integers in ", name, ".npy, found ", indices.type());
    return indices;
  }

  void requireSize(std::string_view name, const NpyNumbers &array,
                   int64_t size) const {
    if (array.size() != size)
      fail("expected ", size, " elements in ", name, ".npy, found ",
           array.size());
  }

  void requireRank(const NpyNumbers &data, size_t rank) const {
    if (data.shape().size() != rank)
      fail("expected data.npy to have rank ", rank, ", found rank ",
           data.shape().size());
  }

  int64_t indexAt(const NpyNumbers &indices, int64_t position,
                  std::string_view what, int64_t least = 0,
                  int64_t most = int64_t{1} << 53) const {
    double index = indices[position];
    if (index < double(least) || index > double(most))
      fail("expected ", what, " from ", least, " to ", most, ", found ", index);
    return static_cast<int64_t>(index);
  }

  void add(int64_t row, int64_t column, std::complex<double> value) {
    auto list = [&](double part, std::vector<Triplet> &parts) {
      if (!canHold(partOf(matrix.type), part))
        fail("the value ", part, " at [", row, ", ", column, "] does not fit ",
             matrix.type);
      parts.push_back(
          {static_cast<uint32_t>(row), static_cast<uint32_t>(column), part});
    };
    list(value.real(), matrix.entries);
    if (hasImaginary)
      list(value.imag(), matrix.imaginary);
  }

  /// csr is bsr with blocks of 1 x 1, and csc is its transpose.
  void listCompressed(const std::string &format, const NpyNumbers &data) {
    bool hasBlocks = format == "bsr", isTransposed = format == "csc";
    requireRank(data, hasBlocks ? 3 : 1);
    int64_t height = hasBlocks ? data.shape()[1] : 1,
            width = hasBlocks ? data.shape()[2] : 1;
    if (height == 0 || width == 0 || matrix.rows % height != 0 ||
        matrix.columns % width != 0)
      fail("blocks of ", height, " x ", width, " do not tile the matrix");
    int64_t lines = matrix.rows / height, length = matrix.columns / width;
    if (isTransposed)
      std::swap(lines, length);

    NpyNumbers offsets = takeIndices("indptr"),
               indices = takeIndices("indices");
    requireSize("indptr", offsets, lines + 1);
    requireSize("indices", indices, data.shape()[0]);
    int64_t block = indexAt(offsets, 0, "a first offset", 0, 0);
    for (int64_t line = 0; line < lines; ++line) {
      int64_t end =
          indexAt(offsets, line + 1, "an offset", block, indices.size());
      for (; block < end; ++block) {
        int64_t index = indexAt(indices, block, "an index", 0, length - 1);
        int64_t top = (isTransposed ? index : line) * height,
                left = (isTransposed ? line : index) * width;
        for (int64_t i = 0; i < height; ++i)
          for (int64_t j = 0; j < width; ++j)
            add(top + i, left + j,
                data.valueAt((block * height + i) * width + j));
      }
    }
  }

  void listCoordinates(const NpyNumbers &data) {
    requireRank(data, 1);
    // `coords` has a row for each axis, and stands for `row` and `col`.
    bool isStacked = npz.arrays.contains("coords");
    std::string name = isStacked ? "coords" : "col";
    NpyNumbers columns = takeIndices(name);
    int64_t count = data.size(), first = isStacked ? (axes - 1) * count : 0;
    requireSize(name, columns, first + count);
    std::optional<NpyNumbers> ownRows;
    if (!isStacked)
      requireSize("row", ownRows.emplace(takeIndices("row")), count);
    const NpyNumbers &rows = isStacked ? columns : *ownRows;
    for (int64_t i = 0; i < count; ++i)
      add(axes == 1 ? 0 : indexAt(rows, i, "a row", 0, matrix.rows - 1),
          indexAt(columns, first + i, "a column", 0, matrix.columns - 1),
          data.valueAt(i));
  }

  /// A diagonal is indexed by the column. Its zeros are no entries.
  void listDiagonals(const NpyNumbers &data) {
    requireRank(data, 2);
    NpyNumbers offsets = takeIndices("offsets");
    requireSize("offsets", offsets, data.shape()[0]);
    int64_t length = data.shape()[1];
    for (int64_t diagonal = 0; diagonal < offsets.size(); ++diagonal)
      for (int64_t column = 0; column < std::min(length, matrix.columns);
           ++column) {
        double row = double(column) - offsets[diagonal];
        std::complex<double> value = data.valueAt(diagonal * length + column);
        if (row >= 0 && row < double(matrix.rows) && value != 0.0)
          add(static_cast<int64_t>(row), column, value);
      }
  }

  SparseNpz npz;
  int64_t axes;
  bool hasImaginary = false;
  ListedMatrix matrix;
};

} // namespace

CsrMatrix parseSparseNpz(SparseNpz npz, ElementType type) {
  Parser parser(std::move(npz), type);
  parser.extents().requireSparse();
  return parser.parseEntries().toSparse();
}

Array parseDenseNpz(SparseNpz npz, ElementType type, size_t rank) {
  Parser parser(std::move(npz), type);
  parser.extents().requireDense(rank);
  return parser.parseEntries().toDense(rank);
}

} // namespace warpfold::io
