#include "lib/Transforms/Normalize/AffineReads.h"

#include "lib/Support/Faults.h"
#include "lib/Support/Limits.h"

#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/IR/AffineExprVisitor.h"

using namespace mlir;

namespace warpfold {

bool isComputable(AffineMap map) {
  auto checkDivisor = [](AffineExpr part) {
    auto op = dyn_cast<AffineBinaryOpExpr>(part);
    bool isSound = !op || op.getKind() == AffineExprKind::Add ||
                   op.getKind() == AffineExprKind::Mul ||
                   cast<AffineConstantExpr>(op.getRHS()).getValue() > 0;
    return isSound ? WalkResult::advance() : WalkResult::interrupt();
  };
  return llvm::all_of(map.getResults(), [&](AffineExpr expression) {
    return expression.isPureAffine() &&
           !expression.walk(checkDivisor).wasInterrupted();
  });
}

namespace {
/// A constant, plus a multiple of each index.
struct Sum {
  SmallVector<int64_t> factors;
  int64_t constant;
};
} // namespace

/// None if a subscript is no sum, or has a number that no tensor has room for.
static std::optional<SmallVector<Sum, 0>> toSums(AffineMap map) {
  auto isHuge = [](int64_t number) {
    return number < -limits::elements || number > limits::elements;
  };
  SmallVector<Sum, 0> sums;
  for (AffineExpr subscript : map.getResults()) {
    SimpleAffineExprFlattener flattener(map.getNumDims(), 0);
    if (failed(flattener.walkPostOrder(subscript)) || flattener.numLocals > 0)
      return std::nullopt;
    ArrayRef<int64_t> numbers = flattener.operandExprStack.back();
    if (llvm::any_of(numbers, isHuge))
      return std::nullopt;
    sums.push_back({llvm::to_vector(numbers.drop_back()), numbers.back()});
  }
  return sums;
}

/// The least and the greatest value of `sum` over a box of `extents`. One that
/// is out of any tensor's range stays so, but is kept from overflowing.
static std::pair<Index, Index> getRange(ImplicitLocOpBuilder &host,
                                        const Sum &sum, ValueRange extents) {
  Index least(host, sum.constant), greatest = least;
  for (auto [factor, extent] : llvm::zip_equal(sum.factors, extents)) {
    if (factor == 0)
      continue;
    Index last = (Index(host, extent) - 1)
                     .min(2 * limits::elements / std::abs(factor) + 1);
    Index &bound = factor < 0 ? least : greatest;
    bound = bound + last * factor;
  }
  return {least, greatest};
}

Value readAt(KernelDraft &draft, Shapes &shapes, Value tensor, AffineMap map,
             ValueRange extents) {
  Values sizes = shapes.of(tensor), point(draft.getIndices()), indices;
  auto capture = [&](Value outer) { return draft.capture(outer); };
  std::optional<SmallVector<Sum, 0>> sums = toSums(map);
  if (!sums) {
    for (AffineExpr subscript : map.getResults())
      indices.push_back(affine::expandAffineExpr(
          draft.body, draft.body.getLoc(), subscript, point, {}));
    return emitCheckedGather(draft.body, capture(tensor), indices,
                             llvm::map_to_vector(sizes, capture));
  }

  Index isUnread = Index::boolean(shapes.host, false);
  for (const Sum &sum : *sums) {
    Index index(draft.body, sum.constant);
    for (auto [factor, own, extent] : llvm::zip(sum.factors, point, extents))
      if (factor != 0) {
        index = Index(draft.body, own) * factor + index;
        isUnread = isUnread | Index(shapes.host, extent).equals(0);
      }
    indices.push_back(index);
  }
  for (auto [sum, size] : llvm::zip_equal(*sums, sizes)) {
    auto [least, greatest] = getRange(shapes.host, sum, extents);
    shapes.requireIndex(least, size, isUnread);
    shapes.requireIndex(greatest, size, isUnread);
  }
  return tensor::ExtractOp::create(draft.body, capture(tensor), indices);
}

} // namespace warpfold
