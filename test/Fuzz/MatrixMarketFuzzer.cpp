// Any bytes are refused, or give a matrix whose entries lie inside it and fit
// their type, and on which the sparse and the dense reader agree.

#include "Entries.h"
#include "Refusal.h"

#include "io/MatrixMarket.h"

namespace warpfold::fuzz {

/// Leaves out the values of the types whose sums depend on their order.
static void compare(const io::CsrMatrix &matrix, const io::Array &dense) {
  require(dense.shape == std::vector{matrix.rows(), matrix.columns()},
          "the readers agree on the extents");
  if (io::isFloat(partOf(dense.type)) || dense.type == io::ElementType::I64)
    return;
  io::Array expected = io::Array::zeros(dense.type, dense.shape);
  for (int64_t row = 0; row < matrix.rows(); ++row)
    for (auto [column, value] : matrix.row(row))
      expected.set(row * matrix.columns() + column, value);
  require(expected == dense, "the readers agree on the values");
}

void testInput(std::string_view input) {
  io::ElementType type = typeFor(input);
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
