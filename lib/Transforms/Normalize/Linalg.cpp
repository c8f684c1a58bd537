// Upstream's structured ops as input, so that other front ends can target
// Warpfold.

#include "lib/Support/Combiners.h"
#include "lib/Support/Faults.h"
#include "lib/Support/Names.h"
#include "lib/Transforms/Normalize/AffineReads.h"
#include "lib/Transforms/Normalize/Choice.h"
#include "lib/Transforms/Normalize/DeviceExtents.h"
#include "lib/Transforms/Normalize/Models.h"
#include "lib/Transforms/Normalize/OpKernels.h"

#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

using linalg::LinalgOp;

/// A difference or a fused product adds its term, too.
static std::optional<Combiner> getCombiner(Operation *update) {
  if (isa<arith::SubFOp, arith::SubIOp, complex::SubOp, math::FmaOp>(update))
    return Combiner::Add;
  return asCombiner(update);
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
  return place == 0 ||
                 !isa<arith::SubFOp, arith::SubIOp, complex::SubOp>(update)
             ? update
             : nullptr;
}

/// The choices among the accumulators of `op`, unless one that no single op
/// updates is in none of them.
static std::optional<SmallVector<Choice, 0>> findChoices(LinalgOp op) {
  SmallVector<Choice, 0> choices;
  if (op.getNumReductionLoops() == 0)
    return choices;
  Values accumulators;
  llvm::SmallBitVector open;
  for (OpOperand &init : op.getDpsInitsMutable()) {
    accumulators.push_back(op.getMatchingBlockArgument(&init));
    open.push_back(!getUpdate(op, init));
  }
  for (unsigned key : llvm::to_vector(open.set_bits()))
    if (std::optional<Choice> choice = findChoice(
            accumulators, op.getBlock()->getTerminator()->getOperands(), key);
        choice && llvm::all_of(choice->numbers,
                               [&](unsigned number) { return open[number]; })) {
      for (unsigned number : choice->numbers)
        open.reset(number);
      choices.push_back(*choice);
    }
  return open.any() ? std::nullopt : std::optional(choices);
}

static bool isFilledWithNumber(Value tensor) {
  auto fill = tensor.getDefiningOp<linalg::FillOp>();
  APFloat number(0.0);
  return matchPattern(fill ? fill.value() : tensor, m_ConstantFloat(&number)) &&
         !number.isNaN();
}

static LogicalResult checkAccumulators(LinalgOp op) {
  std::optional<SmallVector<Choice, 0>> choices = findChoices(op);
  if (!choices)
    return op.emitOpError(
        "must update each accumulator by one add, multiply, minimum, maximum "
        "or bitwise op and not read it otherwise, or keep an extreme by "
        "comparing and selecting, as argmax does; write other reductions with "
        "wf.reduce");
  for (const Choice &choice : *choices)
    if (choice.needsNumberAtFirst &&
        !isFilledWithNumber(op.getDpsInits()[choice.numbers.front()]))
      return op.emitOpError("would treat the first term apart if its extreme "
                            "started as NaN; fill that with a constant");
  return success();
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
  if (op.getNumLoops() > maxAxes)
    return op.emitOpError("has ")
           << op.getNumLoops() << " loops, but a kernel has up to " << maxAxes
           << "; collapse some";
  for (AffineMap map : op.getIndexingMapsArray())
    if (!isComputable(map))
      return op.emitOpError("has the map ")
             << AffineMapAttr::get(map) << ", which divides by less than 1";

  SmallVector<unsigned> parallel;
  op.getParallelDims(parallel);
  for (OpOperand &init : op.getDpsInitsMutable()) {
    AffineMap map = op.getMatchingIndexingMap(&init);
    map = map.dropResults(findUnitAxes(op, init));
    if (map.getNumResults() != parallel.size() ||
        !map.isProjectedPermutation() ||
        !llvm::all_of(parallel,
                      [&](unsigned loop) { return map.isFunctionOfDim(loop); }))
      return op.emitOpError(
          "needs an axis in each result for each parallel loop; any other must "
          "have the static extent 1 and the subscript 0");
  }
  return checkAccumulators(op);
}

/// Whether the order of the terms shows in a result.
static bool needsOrder(LinalgOp op) {
  return op.getNumReductionLoops() > 0 &&
         llvm::any_of(op.getDpsInitsMutable(), [&](OpOperand &init) {
           Operation *update = getUpdate(op, init);
           return !update || isa<arith::AddFOp, arith::SubFOp, arith::MulFOp,
                                 complex::AddOp, complex::SubOp, complex::MulOp,
                                 math::FmaOp>(update);
         });
}

/// The loops in the order of an operand that has them all, so that threads
/// follow its memory: the result if possible. Windows overlap, so over them
/// threads follow the result.
static SmallVector<unsigned> followMemory(LinalgOp op) {
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  std::rotate(maps.begin(), maps.begin() + op.getNumDpsInputs(), maps.end());
  SmallVector<unsigned> loops;
  auto *leader = llvm::find_if(maps, std::mem_fn(&AffineMap::isPermutation));
  if (leader == maps.end()) {
    if (llvm::all_of(maps, isProjectedPermutation))
      return llvm::to_vector(llvm::seq(op.getNumLoops()));
    op.getReductionDims(loops);
    leader = maps.begin();
  }
  for (AffineExpr subscript : leader->getResults())
    if (auto loop = dyn_cast<AffineDimExpr>(subscript))
      loops.push_back(loop.getPosition());
  return loops;
}

/// The kernel's axis for each loop. Among themselves, reduction loops keep
/// their order where that matters.
static Axes orderLoops(LinalgOp op) {
  Axes axes(op.getNumLoops());
  for (auto [axis, loop] : llvm::enumerate(followMemory(op)))
    axes[loop] = static_cast<int32_t>(axis);
  if (!needsOrder(op))
    return axes;

  SmallVector<unsigned> reduced;
  op.getReductionDims(reduced);
  Axes members = mapAxes(Axes(reduced.begin(), reduced.end()), axes);
  llvm::sort(members);
  for (auto [loop, axis] : llvm::zip(reduced, members))
    axes[loop] = axis;
  return axes;
}

/// The axis that subscripts each of the operand's own, or -1 where that is no
/// single loop.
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
    for (auto [subscript, axis, extent] :
         llvm::zip(op.getMatchingIndexingMap(&operand).getResults(),
                   getSubscripts(op, operand, axes), shapes.of(operand.get())))
      if (subscript == 0) {
        shapes.requireNotEmpty(extent);
      } else if (axis >= 0 && extents[axis]) {
        shapes.requireEqual(extents[axis], extent);
        extents[axis] = preferHost(extents[axis], extent);
      } else if (axis >= 0) {
        extents[axis] = extent;
      }
  }
  return extents;
}

static Value readOperand(KernelDraft &draft, LinalgOp op, OpOperand &operand,
                         ArrayRef<int32_t> axes, ValueRange extents) {
  if (op.isScalar(&operand))
    return draft.capture(operand.get());
  AffineMap map = op.getMatchingIndexingMap(&operand);
  if (map.isProjectedPermutation())
    return draft.read(operand.get(), getSubscripts(op, operand, axes));
  if (!axes.empty())
    map = map.compose(AffineMap::getPermutationMap(
        llvm::to_vector_of<unsigned>(axes), op.getContext()));
  Shapes shapes(op);
  return readAt(draft, shapes, operand.get(), map, extents);
}

/// Has each element depend on a check of each assertion in the body, so that
/// the two are computed together.
static void checkAssertions(LinalgOp op) {
  Operation *yield = op.getBlock()->getTerminator();
  auto assertions = llvm::to_vector(op.getBlock()->getOps<cf::AssertOp>());
  if (assertions.empty())
    return;
  ImplicitLocOpBuilder b(op.getLoc(), yield);
  Index isSound = Index::boolean(b, true);
  for (cf::AssertOp assertion : assertions) {
    ImplicitLocOpBuilder there(assertion.getLoc(), assertion);
    Index unshown(there, 0);
    isSound =
        isSound &
        CheckOp::create(there, assertion.getArg(),
                        describeFault(there.getLoc(),
                                      withoutPlaceholders(assertion.getMsg())),
                        unshown, unshown)
            .getResult();
    assertion.erase();
  }
  Values bad = llvm::map_to_vector(yield->getOperandTypes(), [&](Type type) {
    return emitBadValue(b, type);
  });
  yield->setOperands(
      emitIf(isSound, [&] { return Values(yield->getOperands()); }, bad));
}

/// `update` takes `init` and one member's term. Returns what it gives if the
/// terms are folded first, so that it takes them all.
static Value foldTerms(ImplicitLocOpBuilder &b, Operation *update, Value init) {
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPoint(update);
  if (auto fma = dyn_cast<math::FmaOp>(update))
    return arith::AddFOp::create(
        b, init,
        emitFold(b, Combiner::Add,
                 arith::MulFOp::create(b, fma.getA(), fma.getB())));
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
  return update->getResult(0);
}

/// Emits the body of `op` on `arguments`, and returns the last values of its
/// accumulators.
static Values emitBody(KernelDraft &draft, LinalgOp op, ValueRange arguments) {
  IRMapping mapping;
  mapping.map(op.getBlock()->getArguments(), arguments);
  for (Operation &inner : op.getBlock()->without_terminator())
    draft.cloneCapturing(inner, mapping);
  auto inKernel = [&](ValueRange values) {
    return llvm::map_to_vector(values, [&](Value value) {
      return mapping.contains(value) ? mapping.lookup(value)
                                     : draft.capture(value);
    });
  };
  Values results = inKernel(op.getBlock()->getTerminator()->getOperands());
  if (op.getNumReductionLoops() == 0)
    return results;

  for (auto [init, result] : llvm::zip(op.getDpsInitsMutable(), results))
    if (getUpdate(op, init))
      result = foldTerms(draft.body, result.getDefiningOp(),
                         mapping.lookup(op.getMatchingBlockArgument(&init)));
  std::optional<SmallVector<Choice, 0>> choices = findChoices(op);
  for (const Choice &choice : choices.value()) {
    Values terms = inKernel(choice.terms);
    Values last = foldChoice(draft.body, choice, inKernel(choice.olds), terms);
    for (auto [number, value] : llvm::zip_equal(choice.numbers, last))
      results[number] = value;
  }
  return results;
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
  Values extents = getExtents(op, axes);
  KernelDraft draft(op.getLoc(), extents, members);

  Values arguments;
  for (OpOperand *operand : op.getOpOperandsMatchingBBargs())
    arguments.push_back(readOperand(draft, op, *operand, axes, extents));
  op->walk([&](linalg::IndexOp index) {
    index.replaceAllUsesWith(
        op.getBlock()->addArgument(index.getType(), index.getLoc()));
    arguments.push_back(draft.getIndices()[axes[index.getDim()]]);
    index.erase();
  });
  checkAssertions(op);
  OpBuilder outside(op);
  Values results = emitBody(draft, op, arguments);
  for (auto [init, result] : llvm::zip(op.getDpsInitsMutable(), results)) {
    Axes subscripts = getSubscripts(op, init, axes);
    auto type = cast<RankedTensorType>(init.get().getType());
    llvm::erase(subscripts, -1);
    draft.write(outside, result, subscripts,
                std::ssize(subscripts) == type.getRank() ? type : nullptr);
  }
  Values tensors(draft.build(outside).getResults());
  for (auto [init, tensor] : llvm::zip(op.getDpsInitsMutable(), tensors))
    tensor = addUnitAxes(op, init, tensor);
  return tensors;
}

bool isInLinalgMap(Operation *op) {
  auto parent = dyn_cast<LinalgOp>(op->getParentOp());
  return parent && parent.getNumReductionLoops() == 0;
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
