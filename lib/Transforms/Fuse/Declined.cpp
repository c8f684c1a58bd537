#include "lib/Transforms/Fuse/Declined.h"

#include "dialect/Variance.h"
#include "lib/Support/Launches.h"
#include "lib/Transforms/Fuse/Candidates.h"
#include "lib/Transforms/Fuse/Cost.h"
#include "lib/Transforms/Fuse/Placement.h"
#include "lib/Transforms/Normalize/OpKernels.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static constexpr StringLiteral declinedName = "declined";

/// Domains that differ are seldom the whole story: how `later` reads what
/// `earlier` makes may rule out one kernel, whatever their shapes.
static std::optional<Obstacle> judgeReads(KernelOp earlier, KernelOp later) {
  for (const KernelInput &input : later.getAllInputs()) {
    if (input.value.getDefiningOp() != earlier)
      continue;
    KernelOutput output =
        earlier.getOutput(cast<OpResult>(input.value).getResultNumber());
    if (output.subscripts.empty() && !isUniformOutput(output))
      return Obstacle::WholeFold;
    if (!foldsInAnyOrder(earlier) && earlier.getGroupAxes().empty() &&
        llvm::any_of(input.argument.getUsers(), [](Operation *user) {
          return user->hasAttr(coversAttrName);
        }))
      return Obstacle::Order;
    if (input.isGathered() || getRepeats(later, input) == Repeats::Often)
      return Obstacle::OtherIndices;
  }
  return std::nullopt;
}

static std::optional<Obstacle> findObstacle(KernelOp earlier, KernelOp later,
                                            const Candidates &candidates) {
  if (earlier->getBlock() != later->getBlock())
    return Obstacle::Control;
  if (!llvm::is_contained(candidates.earlier, earlier))
    return Obstacle::Distance;
  std::variant<Placement, Obstacle> outcome =
      place(earlier, later, NewSweeps::Allowed);
  if (auto *obstacle = std::get_if<Obstacle>(&outcome))
    return llvm::is_contained(
               {Obstacle::Shapes, Obstacle::Axes, Obstacle::Patterns},
               *obstacle)
               ? judgeReads(earlier, later).value_or(*obstacle)
               : *obstacle;
  if (candidates.indirect.contains(earlier))
    return Obstacle::WorkBetween;
  return std::nullopt;
}

/// Whether `value` is a matrix, or a tensor that is no scalar.
static bool isData(Value value) {
  auto tensor = dyn_cast<TensorType>(value.getType());
  return tensor ? tensor.getRank() > 0 : isa<MatrixType>(value.getType());
}

/// The data that `kernel` reads, or reads slices of.
static SmallVector<Value> getData(KernelOp kernel) {
  SmallVector<Value> data;
  for (Value value : kernel.getInputs()) {
    while (auto slice = value.getDefiningOp<tensor::ExtractSliceOp>())
      value = slice.getSource();
    if (isData(value))
      data.push_back(value);
  }
  return data;
}

/// Where the source computes `result` of a kernel.
static Location findOrigin(OpResult result) {
  auto kernel = cast<KernelOp>(result.getOwner());
  Operation *op =
      kernel.getYieldedValues()[result.getResultNumber()].getDefiningOp();
  return (op ? op : kernel)->getLoc();
}

/// `readers` has the kernel that has last read each piece of data.
static SmallVector<DeclinedFusion>
findDeclined(KernelOp kernel, DenseMap<Value, KernelOp> &readers) {
  Candidates candidates(kernel);
  SmallVector<DeclinedFusion> declined;
  DenseSet<Operation *> seen{kernel};
  auto consider = [&](KernelOp earlier, bool feeds, Location place) {
    if (seen.insert(earlier).second)
      if (auto obstacle = findObstacle(earlier, kernel, candidates))
        declined.push_back({*obstacle, feeds, place});
  };
  for (Value operand : kernel->getOperands())
    if (auto earlier = operand.getDefiningOp<KernelOp>();
        earlier &&
        (earlier->getBlock() == kernel->getBlock() || isData(operand)))
      consider(earlier, true, findOrigin(cast<OpResult>(operand)));
  for (Value data : getData(kernel))
    if (KernelOp earlier = std::exchange(readers[data], kernel))
      consider(earlier, false, earlier.getLoc());
  return declined;
}

void noteDeclinedFusions(Operation *entry) {
  Builder builder(entry);
  DenseMap<Value, KernelOp> readers;
  SmallVector<KernelOp> kernels = getKernels(entry);
  // All are found first, or notes would hold the notes of their neighbours.
  auto found = llvm::map_to_vector(
      kernels, [&](KernelOp kernel) { return findDeclined(kernel, readers); });
  for (auto [number, kernel, declined] : llvm::enumerate(kernels, found)) {
    SmallVector<Attribute> notes;
    for (const DeclinedFusion &fusion : declined)
      notes.push_back(builder.getArrayAttr(
          {builder.getI32IntegerAttr(llvm::to_underlying(fusion.obstacle)),
           builder.getBoolAttr(fusion.feeds), LocationAttr(fusion.place)}));
    kernel->setLoc(builder.getFusedLoc(
        kernel.getLoc(),
        builder.getDictionaryAttr(
            {{"kernel", builder.getIndexAttr(static_cast<int64_t>(number))},
             {declinedName, builder.getArrayAttr(notes)}})));
  }
}

std::optional<SmallVector<DeclinedFusion>>
getDeclinedFusions(Operation *kernel) {
  auto noted = dyn_cast<FusedLocWith<DictionaryAttr>>(kernel->getLoc());
  auto notes =
      noted ? noted.getMetadata().getAs<ArrayAttr>(declinedName) : nullptr;
  if (!notes)
    return std::nullopt;
  SmallVector<DeclinedFusion> declined;
  for (auto note : notes.getAsRange<ArrayAttr>())
    declined.push_back(
        {static_cast<Obstacle>(cast<IntegerAttr>(note[0]).getInt()),
         cast<BoolAttr>(note[1]).getValue(), cast<LocationAttr>(note[2])});
  return declined;
}

} // namespace warpfold
