// Accessors, effects and the verifier of wf.kernel. The labels are those of the
// constraints in KernelOp.td.

#include "dialect/Variance.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace warpfold::wf {

Axes firstAxes(size_t count) {
  return llvm::to_vector<maxRank>(llvm::seq(static_cast<int32_t>(count)));
}

Axes otherAxes(ArrayRef<int32_t> axes, size_t rank) {
  Axes others = firstAxes(rank);
  llvm::erase_if(others,
                 [&](int32_t axis) { return llvm::is_contained(axes, axis); });
  return others;
}

Axes KernelOp::getGroupAxes() { return otherAxes(getMemberAxes(), getRank()); }

bool KernelOp::hasAdjacentGroups() {
  return isDense() && !llvm::is_contained(getMemberAxes(), getRank() - 1);
}

bool KernelOp::hasOffsets() {
  MatrixType matrix = getMatrixType();
  return matrix ? matrix.getLayout() == Layout::Csr : !!getPattern();
}

bool KernelOp::membersUseTheirRow() {
  return getMatrixType() &&
         llvm::any_of(getFolds(FoldScope::Members), [&](FoldOp fold) {
           return dependsOn(fold.getResult(0), getIndices().front());
         });
}

OpOperand *KernelOp::findGeometry(StringRef key) {
  for (auto [name, operand] :
       llvm::zip(getScheduleAttr().getGeometryKeys(), getGeometryMutable()))
    if (name == key)
      return &operand;
  return nullptr;
}

bool KernelOp::isAtomic() {
  if (isScheduled())
    return isa<AtomicAttr>(getScheduleAttr());
  return getStrategy() && getStrategy()->getGrid() == GridStage::Atomic;
}

KernelInput KernelOp::getInput(BlockArgument argument) {
  unsigned number = argument.getArgNumber() - getRank();
  KernelInput input{getInputs()[number], argument, std::nullopt};
  if (auto axes = dyn_cast<DenseI32ArrayAttr>(getInputSubscripts()[number]))
    input.subscripts.emplace(axes.asArrayRef());
  return input;
}

KernelInput KernelOp::getInput(OpOperand &operand) {
  return getInput(getInputArguments()[operand.getOperandNumber() -
                                      getInputs().getBeginOperandIndex()]);
}

SmallVector<KernelInput> KernelOp::getAllInputs() {
  return llvm::to_vector_of<KernelInput>(llvm::map_range(
      getInputArguments(), [&](BlockArgument a) { return getInput(a); }));
}

KernelOutput KernelOp::getOutput(unsigned number) {
  auto axes = cast<DenseI32ArrayAttr>(getOutputSubscripts()[number]);
  return {getOutputs()[number], getYieldedValues()[number],
          Axes(axes.asArrayRef()),
          getResults().empty() ? Value() : getResult(number),
          cast<OutputRoleAttr>(getOutputRoles()[number]).getValue()};
}

SmallVector<KernelOutput> KernelOp::getAllOutputs() {
  return llvm::to_vector_of<KernelOutput>(llvm::map_range(
      llvm::seq(getOutputs().size()), [&](size_t i) { return getOutput(i); }));
}

Level KernelOp::getLevel(const KernelOutput &output) {
  if (output.role == OutputRole::Pieces || output.role == OutputRole::Cuts ||
      output.role == OutputRole::Board)
    return Level::Piece;
  if (isUniformOutput(output))
    return Level::Uniform;
  size_t axes =
      output.subscripts.size() - (output.role == OutputRole::Partials);
  size_t groupAxes = getGroupAxes().size();
  if (axes == groupAxes)
    return Level::Group;
  return axes > groupAxes ? Level::Member : Level::Whole;
}

SmallVector<KernelOutput> KernelOp::getOutputsAt(Level level) {
  return llvm::filter_to_vector(
      getAllOutputs(),
      [&](const KernelOutput &output) { return getLevel(output) == level; });
}

bool KernelOp::hasOutput(OutputRole role) {
  return llvm::is_contained(getOutputRoles(),
                            OutputRoleAttr::get(getContext(), role));
}

SmallVector<FoldOp> KernelOp::getFolds(FoldScope scope) {
  return llvm::filter_to_vector(
      getOps<FoldOp>(), [&](FoldOp fold) { return fold.getScope() == scope; });
}

SmallVector<FoldOp> KernelOp::getScans() {
  return llvm::filter_to_vector(getOps<FoldOp>(),
                                [](FoldOp fold) { return fold.isScan(); });
}

bool KernelOp::hasFolds() {
  return llvm::any_of(getOps<FoldOp>(), [](FoldOp fold) {
    return fold.getScope() != FoldScope::Partials;
  });
}

void KernelOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  for (OpOperand &operand : getOperation()->getOpOperands()) {
    if (!isa<MemRefType>(operand.get().getType()))
      continue;
    effects.emplace_back(MemoryEffects::Read::get(), &operand);
    if (isDpsInit(&operand))
      effects.emplace_back(MemoryEffects::Write::get(), &operand);
  }
}

static bool areSubscriptsOf(Value operand, ArrayRef<int32_t> subscripts,
                            int32_t axisCount) {
  auto shaped = dyn_cast<ShapedType>(operand.getType());
  bool ranksAgree =
      isa<MatrixType>(operand.getType())
          ? subscripts.size() == 2
          : shaped && shaped.hasRank() &&
                shaped.getRank() == static_cast<int64_t>(subscripts.size());
  return ranksAgree && llvm::all_of(subscripts, [&](int32_t axis) {
           return axis >= 0 && axis < axisCount;
         });
}

static LogicalResult verifySignature(KernelOp kernel) {
  if (kernel.getRank() > maxAxes ||
      otherAxes(kernel.getGroupAxes(), kernel.getRank()) !=
          kernel.getMemberAxes())
    return kernel.emitOpError("expects up to ")
           << maxAxes << " axes, and increasing members";
  if (kernel.getGeometry().size() !=
      (kernel.isScheduled() ? kernel.getSchedule()->getGeometryKeys().size()
                            : 0))
    return kernel.emitOpError("expects the geometry that its schedule names");
  // C2
  if (kernel.getInputSubscripts().size() != kernel.getInputs().size() ||
      kernel.getOutputSubscripts().size() != kernel.getOutputs().size() ||
      kernel.getOutputRoles().size() != kernel.getOutputs().size() ||
      kernel.getBody()->getNumArguments() !=
          kernel.getRank() + kernel.getInputs().size() ||
      !isa<YieldOp>(kernel.getBody()->back()) ||
      kernel.getYieldedValues().size() != kernel.getOutputs().size())
    return kernel.emitOpError("expects a body that takes the indices and "
                              "inputs and yields a value for each output");
  // C1
  for (const KernelInput &input : kernel.getAllInputs())
    if (input.subscripts &&
        !areSubscriptsOf(input.value, *input.subscripts, kernel.getPartAxis()))
      return kernel.emitOpError("has subscripts that do not fit an input of ")
             << input.value.getType();
  for (const KernelOutput &output : kernel.getAllOutputs()) {
    Type type = output.destination.getType();
    // C8
    auto put = output.yielded.getDefiningOp<PutOp>();
    if ((output.role == OutputRole::Patch) != !!put ||
        (put &&
         std::ssize(put.getIndices()) != cast<ShapedType>(type).getRank()))
      return kernel.emitOpError("expects a wf.put for each patch alone, with "
                                "an index for each axis");
    if (!put && !areSubscriptsOf(output.destination, output.subscripts,
                                 kernel.getPartAxis() + 1))
      return kernel.emitOpError("has subscripts that do not fit an output of ")
             << type;
    // C3
    if (llvm::is_contained(output.subscripts, kernel.getPartAxis()) !=
        (!put && output.role != OutputRole::Store &&
         output.role != OutputRole::Update))
      return kernel.emitOpError("expects `part` among the subscripts of "
                                "partials, pieces, cuts and sorts alone");
    if (output.role == OutputRole::Board &&
        (!kernel.scans() || !getElementType(type).isInteger(64) ||
         output.destination != kernel.getOutputs().back()))
      return kernel.emitOpError(
          "expects a board only as the last output of a scan, and of i64");
    // C2
    if (output.yielded.getType() != getElementType(type))
      return kernel.emitOpError("yields ")
             << output.yielded.getType() << " for an output of " << type;
  }
  return success();
}

// C7
static LogicalResult verifyScans(KernelOp kernel) {
  SmallVector<FoldOp> scans = kernel.getScans();
  if (scans.empty())
    return success();
  if (!kernel.isDense() || kernel.getMemberAxes().size() != 1)
    return kernel.emitOpError("can scan only one axis of a dense domain");
  for (FoldOp fold : kernel.getOps<FoldOp>())
    if (fold.getScope() != scans.front().getScope() ||
        llvm::any_of(getBodySlice(fold.getValues()), llvm::IsaPred<FoldOp>))
      return fold.emitOpError(
          "can stand only beside scans of its own scope that it does not need");
  if (kernel.isScheduled() &&
      !isa<PrefixesAttr, TasksAttr>(kernel.getScheduleAttr()))
    return kernel.emitOpError("has a schedule that cannot scan");
  return success();
}

// C9
static LogicalResult verifyTallies(KernelOp kernel) {
  Value key;
  for (const KernelOutput &output : kernel.getAllOutputs()) {
    auto tally = output.yielded.getDefiningOp<TallyOp>();
    if (!tally && !kernel.tallies())
      continue;
    if (!tally || output.role != OutputRole::Tally || kernel.getRank() != 1 ||
        (key && key != tally.getKey()))
      return kernel.emitOpError("expects a wf.tally for each tally alone, all "
                                "of one key and along one axis");
    key = tally.getKey();
  }
  return success();
}

LogicalResult KernelOp::verifyRegions() {
  if (failed(verifySignature(*this)) || failed(verifyScans(*this)) ||
      failed(verifyTallies(*this)))
    return failure();

  Variance variance(*this);
  AxisSet all = toAxisSet(getAllAxes());
  AxisSet groups = toAxisSet(getGroupAxes());
  AxisSet visitedOnce = allowsSweeps(*this) ? groups : all;
  // C4
  for (Operation &op : getBody()->without_terminator()) {
    Variance::Info used = variance.of(getUsedValues(&op));
    AxisSet needed = used.varying;
    if (auto fold = dyn_cast<FoldOp>(op);
        fold && fold.getScope() != FoldScope::Partials)
      needed |= fold.getScope() == FoldScope::Members ? all : groups;
    if (needed & used.folded & visitedOnce)
      return op.emitOpError(
          "needs a value along an axis that it is folded over");
  }
  for (LimitOp limit : getOps<LimitOp>()) {
    Variance::Info size = variance.of(limit.getSize());
    if (getPattern() || !llvm::is_contained(getIndices(), limit.getIndex()))
      return limit.emitOpError("expects an index of a dense domain");
    if (size.varying || size.folded)
      return limit.emitOpError("expects a uniform size");
  }
  // C6
  for (FoldOp fold : getOps<FoldOp>()) {
    SetVector<Value> captured;
    getUsedValuesDefinedAbove(fold.getRegion(), captured);
    Variance::Info used = variance.of(captured.getArrayRef());
    if (used.varying || used.folded)
      return fold.emitOpError("combines with a value that is not uniform");
  }
  for (const KernelOutput &output : getAllOutputs()) {
    AxisSet axes = toAxisSet(output.subscripts) & all;
    Variance::Info value = variance.of(output.yielded);
    // C3
    if (axes != all && axes != groups && axes != 0 &&
        output.role != OutputRole::Pieces)
      return emitOpError("expects an output for each member, for each group "
                         "or for the whole");
    // C4, C5
    bool isPartial = llvm::is_contained(output.subscripts, getPartAxis());
    if ((value.folded & axes & visitedOnce) ||
        ((value.varying & ~axes) && !isPartial))
      return emitOpError("yields a value whose axes are not its output's");
  }
  if (isScheduled() && hasSeveralVectors() &&
      !isa<RowsAcrossAttr, TilesAcrossAttr, CutGroupsAttr, TasksAttr>(
          getScheduleAttr()))
    return emitOpError("has a schedule that is for a single vector");
  return isScheduled() ? getScheduleAttr().verifyKernel(*this) : success();
}

LogicalResult FoldOp::verifyRegions() {
  bool takesVectors = getScope() == FoldScope::Partials;
  if (llvm::any_of(getValues().getTypes(), [&](Type type) {
        return isa<TensorType>(type) != takesVectors;
      }))
    return emitOpError("expects vectors of partials, or else scalars");
  return verifyCombiner(*this, getRegion(), getIdentities(), getResultTypes());
}

LogicalResult CarryOp::verify() {
  KernelOp kernel = getParentOp();
  SmallVector<Value> scanned;
  for (FoldOp scan : kernel.getScans())
    llvm::append_range(scanned, scan.getResults());
  if (!llvm::equal(scanned, getPrefixes()))
    return emitOpError("expects all results of its kernel's scans");
  for (auto [prefix, carry] : llvm::zip(getPrefixes(), getCarries()))
    if (auto type = cast<ShapedType>(carry.getType());
        !isa<BlockArgument>(carry) || type.getRank() != kernel.getRank() ||
        type.getElementType() != prefix.getType())
      return emitOpError("expects for each an input of its type, and of the "
                         "kernel's rank");
  return success();
}

LogicalResult LookupOp::verify() {
  auto table = dyn_cast<DenseElementsAttr>(getTable());
  // C1
  if (!table || table.empty() || table.getElementType() != getType() ||
      table.getType().getRank() != std::ssize(getIndices()))
    return emitOpError("expects a dense table of its result's type, with an "
                       "axis for each index");
  return success();
}

LogicalResult LoopOp::verifyRegions() {
  Type flag = getFlag().getType();
  if (getBody()->getArgumentTypes() != TypeRange{flag, flag, flag})
    return emitOpError("expects a body that takes three flags");
  return success();
}

LogicalResult ResidentOp::verifyRegions() {
  llvm::SmallDenseSet<unsigned> threads;
  walk([&](KernelOp step) {
    threads.insert(step.isScheduled() ? step.getScheduleAttr().getThreads()
                                      : 0);
  });
  if (threads.size() != 1 || threads.contains(0))
    return emitOpError("expects scheduled kernels of equally many threads");
  return success();
}

} // namespace warpfold::wf
