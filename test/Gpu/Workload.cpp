// The calls of stress.mlir, and their results in closed form.

#include "Workload.h"

#include "Support.h"
#include "stress.h"

#include <cmath>
#include <numeric>

namespace warpfold::test {
namespace {

constexpr int64_t length = 20000;
constexpr double blank = -1;

enum class Kind { Sum, CsrProduct, PackedProduct, Loop };

Kind kindOf(int number) { return static_cast<Kind>(number % 4); }
bool bringsScratch(int number) { return number % Workload::period < 4; }

double sumFrom(int first) { return length * (2.0 * first + length - 1) / 2; }

/// From no trip to more than one round has.
double goalOf(int number) { return std::ldexp(sumFrom(number), number % 17); }

std::vector<double> countTo(size_t end) {
  std::vector<double> numbers(end);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

} // namespace

Workload::HostMatrix::HostMatrix()
    : timesCounting(slotLength), timesOnes(slotLength) {
  for (int row = 0; row < slotLength; ++row) {
    for (int entry = 0; entry < (row == 0 ? length : 3 * row); ++entry) {
      columns.push_back((row + 7 * entry) % length);
      values.push_back(1 + entry % 5);
      timesCounting[row] += values.back() * columns.back();
      timesOnes[row] += values.back();
    }
    offsets.push_back(columns.size());
  }
}

Workload::Workload(const Device &device, int callCount)
    : device(device), module(Module::loadImage(device, stress_image)),
      counting(device, countTo(callCount + length)),
      csr(Matrix::wrapCsr(device, describeCsr(offsets, columns, values))),
      packed(Matrix::pack(device, describeCsr(spanOf(host.offsets),
                                              spanOf(host.columns),
                                              spanOf(host.values)))) {}

wf_csr Workload::describeCsr(wf_span offsets, wf_span columns,
                             wf_span values) const {
  return {sizeof(wf_csr),      WF_F64,  WF_I32,  slotLength, length,
          host.offsets.back(), offsets, columns, values};
}

Buffer Workload::blankSlots(int count) const {
  return {device, std::vector(count * slotLength, blank)};
}

wf_span Workload::slot(const Buffer &slots, int index) {
  return {static_cast<double *>(slots.data()) + index * slotLength,
          slotLength * sizeof(double)};
}

Buffer Workload::makeScratch() const {
  size_t most = 0;
  for (int number = 0; number < period; ++number) {
    auto [entry, arguments] = describe(number);
    size_t bytes = entry.scratchBytes(arguments);
    EXPECT_GT(bytes, 0u) << entry.name() << " would put no scratch at risk";
    most = std::max(most, bytes);
  }
  return {device, most};
}

std::pair<const Entry &, std::vector<wf_value>>
Workload::describe(int number) const {
  wf_span window{static_cast<double *>(counting.data()) + number,
                 length * sizeof(double)};
  wf_value x = wf_vector(WF_F64, window, length);
  switch (kindOf(number)) {
  case Kind::Sum:
    return {sum, {x}};
  case Kind::CsrProduct:
    return {spmvCsr, {csr, x}};
  case Kind::PackedProduct:
    return {spmvPacked, {packed, x}};
  case Kind::Loop:
    return {grow, {x, wf_f64(goalOf(number))}};
  }
  __builtin_unreachable();
}

void Workload::call(int number, wf_span result, void *stream,
                    wf_span scratch) const {
  auto [entry, arguments] = describe(number);
  bool isProduct = arguments[0].kind == WF_MATRIX;
  entry.call(arguments,
             {isProduct ? wf_vector(WF_F64, result, slotLength)
                        : wf_scalar(WF_F64, result)},
             stream, bringsScratch(number) ? scratch : wf_span{});
}

std::vector<double> Workload::expected(int number) const {
  std::vector result(slotLength, blank);
  if (kindOf(number) == Kind::Sum)
    result[0] = sumFrom(number);
  else if (kindOf(number) == Kind::Loop)
    result[0] = goalOf(number);
  else
    for (int row = 0; row < slotLength; ++row)
      result[row] = host.timesCounting[row] + number * host.timesOnes[row];
  return result;
}

void Workload::check(const Buffer &slots, int (*numberAt)(int index)) const {
  device.synchronize();
  std::vector results = slots.download<double>();
  for (int index = 0; index < std::ssize(results) / slotLength; ++index) {
    auto first = results.begin() + index * slotLength;
    int number = numberAt(index);
    ASSERT_EQ(std::vector(first, first + slotLength), expected(number))
        << "slot " << index << ", call " << number << " of "
        << describe(number).first.name();
  }
}

} // namespace warpfold::test
