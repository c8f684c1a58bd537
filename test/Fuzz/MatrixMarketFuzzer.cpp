// Any bytes are refused, or give a matrix whose entries lie inside it and fit
// their type, and on which the sparse and the dense reader agree.

#include "Refusal.h"

#include "io/MatrixMarket.h"

namespace warpfold::fuzz {

static void checkEntries(const io::CsrMatrix &matrix, io::ElementType type) {
  for (int64_t row = 0; row < matrix.rows(); ++row)
    for (auto [column, value] : matrix.row(row)) {
      require(column >= 0 && column < matrix.columns(), "a column is in range");
      require(io::canHold(type, value), "a value fits its type");
    }
}

/// Leaves out duplicates, whose sum depends on their order.
static void compare(const io::CsrMatrix &matrix, const io::Array &dense) {
  require(dense.shape == std::vector{matrix.rows(), matrix.columns()},
          "the readers agree on the extents");
  io::Array expected = dense;
  for (int64_t row = 0; row < matrix.rows(); ++row)
    for (auto [column, value] : matrix.row(row))
      if (std::ranges::count(matrix.row(row), column,
                             &io::CsrMatrix::Entry::column) == 1)
        expected.set(row * matrix.columns() + column, value);
  require(expected == dense, "the readers agree on the values");
}

void testInput(std::string_view input) {
  // The length picks the type, so that an input is just a file.
  auto type = io::ElementType(WF_I1 + input.size() % (WF_F64 - WF_I1 + 1));
  io::File file{"a.mtx", std::string(input)};
  auto matrix = parseOrRefuse(file, [&](const io::File &file) {
    return io::parseSparseMatrixMarket(file, type);
  });
  if (!matrix)
    return;
  checkEntries(*matrix, type);
  auto dense = parseOrRefuse(file, [&](const io::File &file) {
    return io::parseDenseMatrixMarket(file, type, /*rank=*/2);
  });
  if (dense)
    compare(*matrix, *dense);
}

} // namespace warpfold::fuzz
