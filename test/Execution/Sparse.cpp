#include "Sparse.h"

#include "io/ElementType.h"

#include <gtest/gtest.h>

namespace warpfold::test {

template <typename T>
static Numbers widen(const std::vector<T> &elements) {
  return {elements.begin(), elements.end()};
}

Array toArray(const Numbers &numbers, wf_type type) {
  Array array(type, {std::ssize(numbers)});
  io::ElementType part = io::partOf(io::ElementType(type));
  auto *next = reinterpret_cast<std::byte *>(array.bytes.data());
  auto append = [&](double number) {
    io::store(part, number, next);
    next += io::sizeOf(part);
  };
  for (double number : numbers) {
    append(number);
    if (io::isComplex(io::ElementType(type)))
      append(lift(number).imag());
  }
  return array;
}

Numbers toNumbers(const Array &array) {
  switch (array.type) {
  case WF_I1:
  case WF_I8:
    return widen(array.as<int8_t>());
  case WF_I16:
    return widen(array.as<int16_t>());
  case WF_I32:
    return widen(array.as<int32_t>());
  case WF_I64:
    return widen(array.as<int64_t>());
  case WF_F32:
    return widen(array.as<float>());
  default:
    return array.as<double>();
  }
}

Numbers randomNumbers(int64_t length, wf_type type, unsigned seed) {
  if (type == WF_F64)
    return randomVector<double>(length, seed);
  if (type == WF_F32)
    return widen(randomVector<float>(length, seed));
  Numbers numbers = smallNumbers<double>(length, seed);
  if (type == WF_I1)
    for (double &number : numbers)
      number = number > 4;
  return numbers;
}

Sparse transpose(Sparse matrix) {
  std::swap(matrix.rows, matrix.columns);
  for (Triplet &entry : matrix.entries)
    std::swap(entry.row, entry.column);
  return matrix;
}

Sparse withRandomValues(Sparse matrix, wf_type type) {
  Numbers values = randomNumbers(std::ssize(matrix.entries), type, /*seed=*/9);
  for (size_t i = 0; i < values.size(); ++i)
    matrix.entries[i].value = values[i];
  return matrix;
}

std::vector<ExactSum> multiply(const Sparse &matrix, const Numbers &x,
                               long double alpha) {
  std::vector<ExactSum> y(matrix.rows);
  for (const Triplet &entry : matrix.entries)
    y[entry.row].add(alpha * entry.value * x[entry.column]);
  return y;
}

void expectNear(const Array &actual, const std::vector<ExactSum> &expected) {
  Numbers y = toNumbers(actual);
  ASSERT_EQ(y.size(), expected.size());
  for (size_t row = 0; row < y.size(); ++row)
    ASSERT_NEAR(y[row], expected[row].get(),
                actual.type == WF_F32 ? expected[row].tolerance<float>()
                                      : expected[row].tolerance<double>())
        << "row " << row;
}

} // namespace warpfold::test
