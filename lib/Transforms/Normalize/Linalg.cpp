// Upstream's structured ops as input, so that other front ends can target
// Warpfold.

#include "lib/Support/Combiners.h"
#include "lib/Transforms/Normalize/Models.h"
#include "lib/Transforms/Normalize/OpKernels.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

using linalg::LinalgOp;

static std::optional<Combiner> getCombiner(Operation *update) {
  return TypeSwitch<Operation *, std::optional<Combiner>>(update)
      .Case<arith::AddFOp, arith::AddIOp, arith::SubFOp, arith::SubIOp,
            math::FmaOp>([](auto) { return Combiner::Add; })
      .Case<arith::MulFOp, arith::MulIOp>([](auto) { return Combiner::Mul; })
      .Case<arith::MinimumFOp, arith::MinSIOp>(
          [](auto) { return Combiner::Min; })
      .Case<arith::MaximumFOp, arith::MaxSIOp>(
          [](auto) { return Combiner::Max; })
      .Case([](arith::MinNumFOp) { return Combiner::MinNum; })
      .Case([](arith::MaxNumFOp) { return Combiner::MaxNum; })
      .Case([](arith::MinUIOp) { return Combiner::UMin; })
      .Case([](arith::MaxUIOp) { return Combiner::UMax; })
      .Case([](arith::AndIOp) { return Combiner::And; })
      .Case([](arith::OrIOp) { return Combiner::Or; })
      .Case([](arith::XOrIOp) { return Combiner::Xor; })
      .Default(std::nullopt);
}

/// The one op that takes the accumulator of `init` to its next value, if it may
/// be reordered.
static Operation *getUpdate(LinalgOp op, OpOperand &init) {
  BlockArgument accumulator = op.getMatchingBlockArgument(&init);
  Operation *update = op.getMatchingYieldValue(&init)->get().getDefiningOp();
  if (!update || !update->hasOneUse() || !accumulator.hasOneUse() ||
      *accumulator.user_begin() != update || !getCombiner(update))
    return nullptr;
  unsigned place = accumulator.use_begin()->getOperandNumber();
  if (isa<math::FmaOp>(update))
    return place == 2 ? update : nullptr;
  return place == 0 || !isa<arith::SubFOp, arith::SubIOp>(update) ? update
                                                                  : nullptr;
}

/// The axes of a result that are kept only as an extent of 1.
static SmallVector<int64_t> findUnitAxes(LinalgOp op, OpOperand &init) {
  SmallVector<int64_t> axes;
  for (auto [axis, subscript, extent] : llvm::enumerate(
           op.getMatchingIndexingMap(&init).getResults(), op.getShape(&init)))
    if (isa<AffineConstantExpr>(subscript) && extent == 1)
      axes.push_back(static_cast<int64_t>(axis));
  return axes;
}

/// Whether each subscript is 0 or a loop of its own.
static bool isProjectedPermutation(AffineMap map) {
  llvm::SmallBitVector zeros(map.getNumResults());
  for (auto [axis, subscript] : llvm::enumerate(map.getResults()))
    zeros[axis] = subscript == 0;
  return map.dropResults(zeros).isProjectedPermutation();
}

static LogicalResult checkLinalg(Operation *any) {
  if (isa<linalg::YieldOp, linalg::IndexOp>(any))
    return success();
  auto op = dyn_cast<LinalgOp>(any);
  if (!op || !op.hasPureTensorSemantics())
    return any->emitOpError(
        "is not a structured op on tensors; write it as linalg.generic");
  if (op.getNumLoops() > maxRank)
    return op.emitOpError("has ")
           << op.getNumLoops()
           << " loops, but a kernel has up to 3; collapse some";
  for (AffineMap map : op.getIndexingMapsArray())
    if (!isProjectedPermutation(map))
      return op.emitOpError("has the map ")
             << AffineMapAttr::get(map)
             << ", which is no projected permutation; read that operand with "
                "tensor.extract, or take slices of it";

  SmallVector<unsigned> parallel;
  op.getParallelDims(parallel);
  for (OpOperand &init : op.getDpsInitsMutable()) {
    AffineMap map = op.getMatchingIndexingMap(&init);
    map = map.dropResults(findUnitAxes(op, init));
    if (map.getNumResults() != parallel.size() ||
        !llvm::all_of(parallel,
                      [&](unsigned loop) { return map.isFunctionOfDim(loop); }))
      return op.emitOpError(
          "needs an axis in each result for each parallel loop; any other must "
          "have the static extent 1 and the subscript 0");
    if (op.getNumReductionLoops() > 0 && !getUpdate(op, init))
      return op.emitOpError(
          "must update each accumulator by one add, multiply, minimum, maximum "
          "or bitwise op, and not read it otherwise; write other reductions "
          "with wf.reduce or wf.arg_reduce");
  }
  return success();
}

/// Whether the order of the terms shows in a result.
static bool rounds(LinalgOp op) {
  return llvm::any_of(op.getDpsInitsMutable(), [&](OpOperand &init) {
    return isa_and_present<arith::AddFOp, arith::SubFOp, arith::MulFOp,
                           math::FmaOp>(getUpdate(op, init));
  });
}

/// The kernel's axis for each loop. They follow an operand that has them all,
/// so that threads follow its memory: the result if possible. Among themselves,
/// reduction loops keep their order where that matters.
static Axes orderLoops(LinalgOp op) {
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  std::rotate(maps.begin(), maps.begin() + op.getNumDpsInputs(), maps.end());
  Axes axes = firstAxes(op.getNumLoops());
  if (auto *whole = llvm::find_if(maps, std::mem_fn(&AffineMap::isPermutation));
      whole != maps.end())
    for (int32_t axis : firstAxes(axes.size()))
      axes[whole->getDimPosition(axis)] = axis;
  if (!rounds(op))
    return axes;

  SmallVector<unsigned> reduced;
  op.getReductionDims(reduced);
  Axes members = mapAxes(Axes(reduced.begin(), reduced.end()), axes);
  llvm::sort(members);
  for (auto [loop, axis] : llvm::zip(reduced, members))
    axes[loop] = axis;
  return axes;
}

/// The axis that subscripts each of the operand's own, or -1 where that is
/// always at 0.
static Axes getSubscripts(LinalgOp op, OpOperand &operand,
                          ArrayRef<int32_t> axes) {
  return Axes(llvm::map_range(op.getMatchingIndexingMap(&operand).getResults(),
                              [&](AffineExpr subscript) {
                                auto loop = dyn_cast<AffineDimExpr>(subscript);
                                return loop ? axes[loop.getPosition()] : -1;
                              }));
}

static Values getExtents(LinalgOp op, ArrayRef<int32_t> axes) {
  Shapes shapes(op);
  Values extents(axes.size());
  for (OpOperand &operand : op->getOpOperands()) {
    if (op.isScalar(&operand))
      continue;
    for (auto [axis, extent] :
         llvm::zip(getSubscripts(op, operand, axes), shapes.of(operand.get())))
      if (axis < 0)
        shapes.requireNotEmpty(extent);
      else if (extents[axis])
        shapes.requireEqual(extents[axis], extent);
      else
        extents[axis] = extent;
  }
  return extents;
}

static Value readOperand(KernelDraft &draft, Value operand,
                         ArrayRef<int32_t> subscripts) {
  if (!isa<TensorType>(operand.getType()))
    return draft.capture(operand);
  if (!llvm::is_contained(subscripts, -1))
    return draft.read(operand, subscripts);
  Values indices = llvm::map_to_vector(subscripts, [&](int32_t axis) -> Value {
    return axis < 0 ? Value(Index(draft.body, 0)) : draft.getIndices()[axis];
  });
  return tensor::ExtractOp::create(draft.body, draft.capture(operand), indices);
}

/// `update` takes `init` and one member's term. Folds the terms first, so that
/// it takes them all.
static void foldTerms(ImplicitLocOpBuilder &b, Operation *update, Value init) {
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPoint(update);
  if (auto fma = dyn_cast<math::FmaOp>(update)) {
    Value sum = emitFold(b, Combiner::Add,
                         arith::MulFOp::create(b, fma.getA(), fma.getB()));
    fma.replaceAllUsesWith(arith::AddFOp::create(b, init, sum).getResult());
    return fma.erase();
  }
  OpOperand &term = update->getOpOperand(update->getOperand(0) == init ? 1 : 0);
  Value folded =
      emitFold(b, getCombiner(update).value_or(Combiner::Add), term.get());
  // These pass over NaN, so only that leaves every `init` as it is.
  if (isa<arith::MinNumFOp, arith::MaxNumFOp>(update))
    folded.getDefiningOp<FoldOp>().setIdentitiesAttr(
        b.getArrayAttr(b.getFloatAttr(
            init.getType(),
            APFloat::getNaN(
                cast<FloatType>(init.getType()).getFloatSemantics()))));
  term.set(folded);
}

/// `tensor` in the shape of `init`, which may have unit axes besides.
static Value addUnitAxes(LinalgOp op, OpOperand &init, Value tensor) {
  auto type = cast<RankedTensorType>(init.get().getType());
  auto units = llvm::to_vector_of<int32_t>(findUnitAxes(op, init));
  if (units.empty())
    return tensor;
  Shapes shapes(op);
  KernelDraft draft(op.getLoc(), shapes.of(init.get()),
                    firstAxes(type.getRank()));
  draft.write(shapes.host, draft.read(tensor, otherAxes(units, type.getRank())),
              draft.getAllAxes(), type);
  return draft.build(shapes.host).getResult(0);
}

static Values normalizeLinalg(LinalgOp op) {
  Axes axes = orderLoops(op), members;
  for (auto [axis, kind] : llvm::zip(axes, op.getIteratorTypesArray()))
    if (kind == utils::IteratorType::reduction ||
        op.getNumReductionLoops() == 0)
      members.push_back(axis);
  llvm::sort(members);
  KernelDraft draft(op.getLoc(), getExtents(op, axes), members);

  Values arguments;
  for (OpOperand *operand : op.getOpOperandsMatchingBBargs())
    arguments.push_back(
        readOperand(draft, operand->get(), getSubscripts(op, *operand, axes)));
  op->walk([&](linalg::IndexOp index) {
    index.replaceAllUsesWith(
        op.getBlock()->addArgument(index.getType(), index.getLoc()));
    arguments.push_back(draft.getIndices()[axes[index.getDim()]]);
    index.erase();
  });
  // The results are yielded first, so that they follow replacements.
  OpBuilder outside(op);
  Values results = inlineRegion(draft, op->getRegion(0), arguments);
  for (auto [init, result] : llvm::zip(op.getDpsInitsMutable(), results)) {
    Axes subscripts = getSubscripts(op, init, axes);
    auto type = cast<RankedTensorType>(init.get().getType());
    llvm::erase(subscripts, -1);
    draft.write(outside, result, subscripts,
                std::ssize(subscripts) == type.getRank() ? type : nullptr);
  }
  if (op.getNumReductionLoops() > 0)
    for (auto [init, result] : llvm::zip(op.getDpsInitsMutable(), results))
      foldTerms(draft.body, result.getDefiningOp(),
                arguments[op.getMatchingBlockArgument(&init).getArgNumber()]);
  Values tensors(draft.build(outside).getResults());
  for (auto [init, tensor] : llvm::zip(op.getDpsInitsMutable(), tensors))
    tensor = addUnitAxes(op, init, tensor);
  return tensors;
}

namespace {
struct LinalgModel : DialectModel<LinalgModel> {
  LogicalResult check(Operation *op) const { return checkLinalg(op); }
  Values normalize(Operation *op) const {
    return normalizeLinalg(cast<LinalgOp>(op));
  }
};
} // namespace

void registerLinalgModels(DialectRegistry &registry) {
  registry.insert<linalg::LinalgDialect>();
  registerDialectModel<linalg::LinalgDialect, LinalgModel>(registry);
}

} // namespace warpfold
