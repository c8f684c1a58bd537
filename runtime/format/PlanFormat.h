// The vocabulary of the launch plan, which the compiler writes and the runtime
// reads. docs/module-format.md defines what each word means.

#ifndef WARPFOLD_FORMAT_PLANFORMAT_H
#define WARPFOLD_FORMAT_PLANFORMAT_H

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace warpfold::format {

inline constexpr int planVersion = 2;

/// Of a launch: CUDA passes 4 KB.
inline constexpr size_t maxParameters = 512;

/// The blocks of a cluster that every GPU with clusters allows.
inline constexpr int64_t maxClusterSize = 8;

/// Of a tensor, so that a kernel's arithmetic on indices cannot overflow.
inline constexpr int64_t maxElements = int64_t{1} << 56;

/// The alignment of the scratch arena, and so of what the plan places in it.
inline constexpr int64_t scratchAlignment = 16;

/// The size and the alignment of a loop's flags.
inline constexpr int64_t loopFlagBytes = 16;

enum class Operator : uint8_t {
  Add,
  Sub,
  Mul,
  Div,
  Rem,
  CeilDiv,
  UDiv,
  URem,
  Min,
  Max,
  And,
  Or,
  Xor,
  Shl,
  Shr,
  UShr,
  Clz,
  Wrap,
  Eq,
  Lt,
  ULt,
  Select,
};

struct OperatorSpelling {
  std::string_view name;
  unsigned arity;
};

/// Indexed by Operator.
inline constexpr std::array<OperatorSpelling, 22> operators{{
    {"add", 2},     {"sub", 2},    {"mul", 2},  {"div", 2}, {"rem", 2},
    {"ceildiv", 2}, {"udiv", 2},   {"urem", 2}, {"min", 2}, {"max", 2},
    {"and", 2},     {"or", 2},     {"xor", 2},  {"shl", 2}, {"shr", 2},
    {"ushr", 2},    {"clz", 1},    {"wrap", 2}, {"eq", 2},  {"lt", 2},
    {"ult", 2},     {"select", 3},
}};

constexpr std::string_view nameOf(Operator op) {
  return operators[static_cast<size_t>(op)].name;
}

} // namespace warpfold::format

#endif // WARPFOLD_FORMAT_PLANFORMAT_H
