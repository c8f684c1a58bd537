// Any bytes are refused, or give a plan whose calls are refused, or come to
// launches that a device can run and that stay inside their scratch.

#include "Fuzzer.h"

#include "plan/Call.h"

#include <deque>

namespace warpfold::fuzz {
namespace {

using namespace runtime;

/// Makes values whose buffers lie far apart. Nothing reads them.
class Caller {
public:
  /// `size` is each dynamic extent, scalar and integer field.
  explicit Caller(int64_t size) : size(size) {}

  wf_span takeBuffer() {
    constexpr uint64_t bytes = uint64_t{1} << 50;
    next += bytes;
    return Region{next, next + bytes}.span();
  }

  wf_value makeValue(ValueType type) {
    std::ranges::replace(type.extents, WF_DYNAMIC, size);
    if (type.kind == WF_MATRIX)
      return wf_sparse(&makeMatrix(type));
    if (type.kind == WF_TENSOR)
      return wf_tensor(type.element, takeBuffer(), type.rank,
                       type.extents.data());
    if (type.kind == WF_SCALAR)
      return wf_scalar(type.element, takeBuffer());
    return wf_immediate(type.element, size);
  }

private:
  const wf_matrix &makeMatrix(const ValueType &type) {
    wf_matrix &matrix = matrices.emplace_back();
    matrix.layout = type.layout;
    matrix.place = cpuNumber;
    matrix.valueType = type.element;
    matrix.indexType = type.indexType;
    matrix.extents = {size, size};
    matrix.integers.resize(type.layout->integerFields.size(), size);
    matrix.arrays.resize(type.layout->arrayFields.size());
    return matrix;
  }

  int64_t size;
  uint64_t next = 0;
  std::deque<wf_matrix> matrices;
};

void checkSteps(const Work::Steps &steps, Region scratch) {
  auto isInScratch = [&](uint64_t address, uint64_t bytes) {
    return address >= scratch.begin && address + bytes <= scratch.end;
  };
  for (const Work::Step &step : steps) {
    if (const auto *loop = std::get_if<Work::Loop>(&step)) {
      require(isInScratch(loop->flags, format::loopFlagBytes) &&
                  loop->turns < format::loopFaultByte,
              "a loop's flags lie in the scratch");
      checkSteps(loop->round, scratch);
      continue;
    }
    const auto &[launch, gridSize, clusterSize, slots] =
        std::get<Work::Dispatch>(step);
    require(gridSize >= 1 && gridSize <= maxGridSize, "a grid is in range");
    require(clusterSize >= 1 && gridSize % clusterSize == 0,
            "a grid has whole clusters");
    for (size_t index = 0; index < slots.size(); ++index)
      if (launch->parameters[index].kind == Parameter::Kind::Scratch)
        require(isInScratch(slots[index], 0), "an address is in the scratch");
  }
}

void evaluateCall(const Function &function, int64_t size) {
  Caller caller(size);
  std::vector<wf_value> arguments, results;
  for (const Operand &argument : function.arguments())
    arguments.push_back(caller.makeValue(argument.type));
  Call call(function, cpuNumber, {arguments.data(), arguments.size()});
  for (size_t index = 0; index < function.results().size(); ++index)
    results.push_back(caller.makeValue(call.resultType(index)));

  wf_span buffer = caller.takeBuffer();
  Work work = call.complete({results.data(), results.size()}, buffer, {});
  checkSteps(work.steps, claim(buffer, call.scratchBytes(), 1, "the scratch"));
}

void allowRefusal(auto action) {
  try {
    action();
  } catch (const Failure &failure) {
    require(failure.status != WF_OK, "a refusal has an error status");
  }
}

} // namespace

void testInput(std::string_view input) {
  allowRefusal([&] {
    Plan plan =
        input.starts_with('{') ? parsePlan(input) : parsePlanOfModule(input);
    for (const Function &function : plan.functions)
      for (int64_t size : {int64_t{0}, int64_t{1}, int64_t{1000}, INT64_MAX})
        allowRefusal([&] { evaluateCall(function, size); });
  });
}

} // namespace warpfold::fuzz
