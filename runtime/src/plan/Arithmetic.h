// The integer operators of a plan.

#ifndef WARPFOLD_RUNTIME_PLAN_ARITHMETIC_H
#define WARPFOLD_RUNTIME_PLAN_ARITHMETIC_H

#include "format/PlanFormat.h"

#include <bit>
#include <optional>

namespace warpfold::runtime {

/// The low `bits` of `value`, 1 to 64 of them, as a signed number.
constexpr int64_t signExtend(uint64_t value, int64_t bits) {
  return static_cast<int64_t>(value << (64 - bits)) >> (64 - bits);
}

/// Nothing where 64 bits hold no answer. A unary operator ignores `b`.
constexpr std::optional<int64_t> apply(format::Operator op, int64_t a,
                                       int64_t b) {
  using enum format::Operator;
  using Answer = std::optional<int64_t>;
  constexpr Answer none;
  auto ua = static_cast<uint64_t>(a), ub = static_cast<uint64_t>(b);
  bool hasQuotient = b != 0 && (a != INT64_MIN || b != -1);
  int64_t exact = 0;

  switch (op) {
  case Add:
    return __builtin_add_overflow(a, b, &exact) ? none : exact;
  case Sub:
    return __builtin_sub_overflow(a, b, &exact) ? none : exact;
  case Mul:
    return __builtin_mul_overflow(a, b, &exact) ? none : exact;
  case Div:
    return hasQuotient ? a / b : none;
  case Rem:
    return hasQuotient ? a % b : none;
  case CeilDiv:
    return hasQuotient ? a / b + (a % b != 0 && (a < 0) == (b < 0)) : none;
  case UDiv:
    return b != 0 ? Answer(ua / ub) : none;
  case URem:
    return b != 0 ? Answer(ua % ub) : none;
  case Min:
    return a < b ? a : b;
  case Max:
    return a < b ? b : a;
  case And:
    return a & b;
  case Or:
    return a | b;
  case Xor:
    return a ^ b;
  case Shl:
    return ua << (ub % 64);
  case Shr:
    return a >> (ub % 64);
  case UShr:
    return ua >> (ub % 64);
  case Clz:
    return std::countl_zero(ua);
  case Wrap:
    return b >= 1 && b <= 64 ? signExtend(ua, b) : none;
  case Eq:
    return a == b;
  case Lt:
    return a < b;
  case ULt:
    return ua < ub;
  case Select: // The evaluator's, which computes only the chosen side.
    break;
  }
  return none;
}

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_PLAN_ARITHMETIC_H
