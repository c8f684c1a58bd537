// A tensor counts as all the bytes from its first element to its last, padding
// included: a simple test, which never misses an overlap.

#include "plan/MemoryCheck.h"

#include "support/ElementTypes.h"

namespace warpfold::runtime {

/// The bytes from the first element of `tensor` to the end of its last.
static int64_t measure(const wf_value &tensor, std::string_view label,
                       bool isWritten) {
  if (std::count(tensor.extents, tensor.extents + tensor.rank, 0))
    return 0;
  int64_t reach = tensor.extents[tensor.rank - 1];
  bool overflows = false;
  for (int axis = tensor.rank - 2; axis >= 0 && !overflows; --axis) {
    int64_t steps = tensor.extents[axis] - 1, stride = tensor.strides[axis];
    if (isWritten && steps > 0 && stride < reach)
      refuse(label, " overlaps itself: axis ", axis,
             " needs a stride of at least ", reach, ", but has ", stride);
    int64_t lastStart;
    overflows = __builtin_mul_overflow(steps, stride, &lastStart) ||
                __builtin_add_overflow(lastStart, reach, &reach);
  }
  int64_t bytes;
  if (overflows || __builtin_mul_overflow(reach, sizeOf(tensor.type), &bytes))
    refuse(label, " is too large: its size in bytes overflows 64 bits");
  return bytes;
}

/// Empty unless `value` is a tensor or a scalar in device memory.
static Region regionOf(const wf_value &value, std::string_view label,
                       bool isWritten, bool isOnGpu) {
  if (value.kind != WF_TENSOR && value.kind != WF_SCALAR)
    return {};
  int64_t bytes = value.kind == WF_TENSOR ? measure(value, label, isWritten)
                                          : sizeOf(value.type);
  return claim(value.memory, bytes, alignmentOf(value.type, isOnGpu), label);
}

/// Whether two tensors have each element in the same place.
static bool coincide(const wf_value &a, const wf_value &b) {
  if (a.memory.data != b.memory.data || sizeOf(a.type) != sizeOf(b.type) ||
      a.rank != b.rank || !std::equal(a.extents, a.extents + a.rank, b.extents))
    return false;
  for (int axis = 0; axis < a.rank - 1; ++axis)
    if (a.extents[axis] > 1 && a.strides[axis] != b.strides[axis])
      return false;
  return true;
}

void checkMemory(const Function &function, bool isOnGpu,
                 std::span<const wf_value *const> values, Region scratch,
                 std::pmr::memory_resource &arena) {
  const std::vector<Operand> &operands = function.operands;
  std::pmr::vector<Region> regions(operands.size(), &arena);
  for (size_t index = 0; index < operands.size(); ++index)
    regions[index] = regionOf(*values[index], operands[index].label,
                              index >= function.argumentCount, isOnGpu);

  auto overlaps = [&](Region written, size_t operand) {
    if (values[operand]->kind != WF_MATRIX)
      return written.overlaps(regions[operand]);
    return std::ranges::any_of(
        values[operand]->matrix->arrays,
        [&](Region array) { return written.overlaps(array); });
  };

  for (size_t operand = 0; operand < operands.size(); ++operand)
    if (overlaps(scratch, operand))
      refuse("the scratch overlaps ", operands[operand].label);

  for (size_t result = function.argumentCount; result < operands.size();
       ++result)
    for (size_t other = 0; other < result; ++other) {
      if (!overlaps(regions[result], other))
        continue;
      if (!std::ranges::count(operands[result].mayAlias, other))
        refuse(operands[result].label, " overlaps ", operands[other].label);
      if (!coincide(*values[result], *values[other]))
        refuse(operands[result].label, " may be exactly ",
               operands[other].label, ", but overlaps it in another way");
    }
}

} // namespace warpfold::runtime
