#include "io/ListedMatrix.h"

#include "io/Error.h"
#include "io/HostMemory.h"
#include "io/HugePages.h"

#include <algorithm>
#include <utility>

namespace warpfold::io {
namespace {

template <typename... Parts>
[[noreturn]] void refuseExtents(const ListedMatrix &matrix,
                                const Parts &...cause) {
  throw Error(matrix.origin, ": a matrix of ", matrix.rows, " x ",
              matrix.columns, cause...);
}

void requireRoom(const ListedMatrix &matrix, double bytes) {
  if (!fitsInMemory(bytes))
    refuseExtents(matrix, " does not fit in memory");
  if (!std::in_range<uint32_t>(std::max(matrix.rows, matrix.columns)))
    refuseExtents(matrix, " is too large to read; extents must be under 2^32");
}

double add(ElementType type, double sum, double value) {
  if (type == ElementType::I1)
    return std::max(sum, value);
  // Such a sum has been rounded, and must not come back into range.
  if (type == ElementType::I64 && !canHold(type, sum))
    return sum;
  return sum + value;
}

void checkSum(const ListedMatrix &matrix, int64_t row, int64_t column,
              double sum) {
  if (!canHold(partOf(matrix.type), sum))
    throw Error(matrix.path, ": the entries at row ", row + 1, ", column ",
                column + 1, " add up to ", sum, ", which does not fit ",
                matrix.type);
}

} // namespace

void ListedMatrix::requireSparse() const {
  // Even an empty row has an offset here, in its layout and on the device, and
  // an element of a product on the device and on the host.
  constexpr size_t bytesPerRow = 5 * sizeof(int64_t);
  requireRoom(*this, sizeInBytes({rows}, bytesPerRow));
}

void ListedMatrix::requireDense(size_t rank) const {
  bool isVector = rows == 1 || columns == 1;
  if (rank != 2 && !(rank == 1 && isVector))
    refuseExtents(*this, " is not a tensor of rank ", rank);
  requireRoom(*this,
              sizeInBytes({rows, columns}, sizeof(double) + sizeOf(type)));
}

CsrMatrix ListedMatrix::toSparse() const {
  size_t copies = symmetry == Symmetry::General ? 1 : 2;
  requireRoom(*this, double(copies * (entries.size() + 2 * imaginary.size()) *
                                sizeof(CsrMatrix::Entry) +
                            rows * sizeof(int64_t)));
  auto addUp = [&](int64_t row, std::span<const CsrMatrix::Entry> duplicates) {
    double sum = duplicates.front().value;
    for (const CsrMatrix::Entry &entry : duplicates.subspan(1))
      sum = add(type, sum, entry.value);
    checkSum(*this, row, duplicates.front().column, sum);
    return sum;
  };
  CsrMatrix matrix(rows, columns, entries, symmetry, addUp);
  if (!imaginary.empty())
    matrix.addImaginary({rows, columns, imaginary, imaginarySymmetry, addUp});
  return matrix;
}

Array ListedMatrix::toDense(size_t rank) const {
  requireDense(rank);
  std::vector<double> sums;
  reserveHugePages(sums, rows * columns);
  Array array = Array::zeros(type, rank == 1 ? std::vector{rows * columns}
                                             : std::vector{rows, columns});
  ElementType part = partOf(type);
  // `offset` is that of the part within an element.
  auto fill = [&](std::span<const Triplet> listed, Symmetry mirror,
                  size_t offset) {
    sums.assign(rows * columns, 0);
    bool leftRange = false;
    forEachEntry(listed, mirror, [&](const Triplet &entry) {
      int64_t index = entry.row * columns + entry.column;
      double &sum = sums[index];
      // Adding to the initial 0 would lose the sign of -0.
      sum = sum == 0 ? entry.value : add(type, sum, entry.value);
      if (canHold(part, sum))
        store(part, sum, &array.bytes[index * sizeOf(type) + offset]);
      else
        leftRange = true;
    });
    if (leftRange)
      forEachEntry(listed, mirror, [&](const Triplet &entry) {
        checkSum(*this, entry.row, entry.column,
                 sums[entry.row * columns + entry.column]);
      });
  };
  fill(entries, symmetry, 0);
  if (!imaginary.empty())
    fill(imaginary, imaginarySymmetry, sizeOf(part));
  return array;
}

} // namespace warpfold::io
