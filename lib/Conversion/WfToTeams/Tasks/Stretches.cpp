#include "lib/Conversion/WfToTeams/Tasks/Stretches.h"

#include "lib/Conversion/WfToTeams/Tasks/VectorLoops.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::arith;
using namespace warpfold::wf;

namespace warpfold {

/// Fewer points would not pay for finding where their stretch ends.
static constexpr int64_t shortLine = 32;

void hoistIndexTests(KernelOp kernel) {
  for (auto branch : kernel.getBody()->getOps<scf::IfOp>())
    branch.walk([&](Operation *op) {
      auto isOutside = [&](Value value) {
        return value.getParentBlock() == kernel.getBody();
      };
      if (isa<ConstantOp, AddIOp, SubIOp, CmpIOp>(op) &&
          llvm::all_of(op->getOperands(), isOutside))
        op->moveBefore(branch);
    });
}

namespace {
/// The integers of a body that change by -1, 0 or 1 from one point of a stretch
/// to the next.
class Slopes {
public:
  Slopes(KernelBody &body, const Point &start, int32_t axis)
      : body(body), b(body.builder), start(start) {
    slopes[body.kernel.getIndices()[axis]] = 1;
    for (Operation &op : body.kernel.getBody()->without_terminator())
      if (std::optional<int64_t> slope = derive(&op);
          slope && std::abs(*slope) <= 1)
        slopes[op.getResult(0)] = *slope;
  }

  bool hasTests() const { return !tests.empty(); }

  /// Makes all of them known at `first`. Returns whether its checks pass and no
  /// index is clamped, without which the slopes do not hold.
  Index evaluate(Point &first) const {
    Index holds = Index::boolean(b, true);
    for (Value value : slopes.keys())
      if (auto check = value.getDefiningOp<CheckOp>()) {
        Value passes = body.evaluate(check.getCondition(), first).front();
        first.known.map(value, passes);
        holds = holds & passes;
      } else {
        body.evaluate(value, first);
      }
    for (const Test &test : tests)
      if (!isa<CmpIOp>(test.op))
        holds = holds & Index(b, first.known.lookup(test.moving))
                            .equals(first.known.lookup(test.op->getResult(0)));
    return holds;
  }

  /// The points from `first` on, at `most` so many, until an integer meets what
  /// it is compared with, or a place where it wraps.
  Index measure(const Point &first, Index most) const {
    for (const Test &test : tests) {
      Index moving = Index(b, first.known.lookup(test.moving)).widen();
      auto compare = dyn_cast<CmpIOp>(test.op);
      bool isUnsigned = compare && compare.getPredicate() >= CmpIPredicate::ult;
      for (Value bound : {Index(b, first.known.lookup(test.bound)).widen(),
                          Index(b, isUnsigned ? 0 : INT64_MIN)}) {
        Value distance = slopes.lookup(test.moving) > 0
                             ? SubIOp::create(b, bound, moving)
                             : SubIOp::create(b, moving, bound);
        most = most.unsignedMin(Index(b, distance).unsignedMax(1));
      }
    }
    return most;
  }

  /// Makes them known at `point`, which lies so many `steps` behind `first`.
  void extend(const Point &first, Index steps, Point &point) const {
    for (auto [value, slope] : slopes) {
      Index own(b, first.known.lookup(value));
      if (slope != 0)
        own = own.wrappingAdd(
            b.createOrFold<IndexCastOp>(value.getType(), Value(steps * slope)));
      point.known.map(value, Value(own));
    }
  }

private:
  /// A comparison, a minimum or a maximum.
  struct Test {
    Operation *op;
    Value moving, bound;
  };

  std::optional<int64_t> derive(Operation *op) {
    if (op->getNumResults() != 1 || start.known.contains(op->getResult(0)) ||
        !op->getResult(0).getType().isIntOrIndex() ||
        !(isa<CheckOp>(op) || isa<ArithDialect>(op->getDialect())))
      return std::nullopt;
    SmallVector<int64_t> of;
    for (Value operand : op->getOperands()) {
      if (!slopes.contains(operand) && !start.known.contains(operand))
        return std::nullopt;
      of.push_back(slopes.lookup(operand));
    }
    if (llvm::count(of, 0) == std::ssize(of) ||
        (isa<CheckOp>(op) && of[0] == 0))
      return 0;
    if (isa<AddIOp, SubIOp>(op))
      return isa<AddIOp>(op) ? of[0] + of[1] : of[0] - of[1];
    if (isa<MulIOp>(op) && isConstantIntValue(op->getOperand(1), 1))
      return of[0];
    if (isa<IndexCastOp>(op) &&
        getStorageBytes(op->getResult(0).getType()) == 8)
      return of[0];
    if (isa<SelectOp>(op) && of[1] == of[2])
      return of[1];
    if (!isa<CmpIOp, MinSIOp, MaxSIOp>(op) || of[0] * of[1] != 0)
      return std::nullopt;
    unsigned moving = of[0] != 0 ? 0 : 1;
    tests.push_back({op, op->getOperand(moving), op->getOperand(1 - moving)});
    return isa<CmpIOp>(op) ? 0 : of[moving];
  }

  KernelBody &body;
  ImplicitLocOpBuilder &b;
  const Point &start;
  llvm::MapVector<Value, int64_t> slopes;
  SmallVector<Test> tests;
};
} // namespace

void forEachAlong(KernelBody &body, const Point &start, int32_t axis,
                  Index length, function_ref<void(Index, Point &)> visit) {
  auto getPoint = [&](Index distance) {
    Point point = start;
    body.place(point, axis, {distance + start.coordinates[axis]});
    return point;
  };
  auto visitOneByOne = [&](Index done, Index count) {
    emitLoop(body, count, Trips::Independent, [&](Index i) {
      Point point = getPoint(done + i);
      visit(done + i, point);
    });
  };
  Index zero = body.function.index(0);
  Slopes slopes(body, start, axis);
  if (!slopes.hasTests() || body.schedule.getUnroll() == 1)
    return visitOneByOne(zero, length);

  // Returns its length, and how much of that it leaves to be visited.
  auto visitStretch = [&](Index done) -> Values {
    Point first = getPoint(done);
    Index holds = slopes.evaluate(first);
    Index count = slopes.measure(first, length - done);
    Index steady = (holds & (count >= shortLine)).select(count, 0);
    emitLoop(body, steady, Trips::Independent, [&](Index i) {
      Point point = getPoint(done + i);
      slopes.extend(first, i, point);
      visit(done + i, point);
    });
    return {count, count - steady};
  };
  emitDoWhile(body.builder, {zero}, [&](const Values &before) -> Values {
    Index done(body.builder, before.front()), rest = length - done;
    Values counts = emitIf(rest >= shortLine,
                           [&] { return visitStretch(done); }, {rest, rest});
    visitOneByOne(done, {body.builder, counts[1]});
    return {done + counts[0], done + counts[0] < length};
  });
}

} // namespace warpfold
