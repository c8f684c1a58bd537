#include "lib/Transforms/Normalize/DeviceExtents.h"

#include "dialect/SourceInterface.h"
#include "lib/Support/Faults.h"
#include "lib/Support/HostValues.h"
#include "lib/Support/Launches.h"
#include "lib/Support/Patches.h"
#include "lib/Transforms/Normalize/OpKernels.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

namespace {
class Declarer {
public:
  explicit Declarer(const DenseSet<Operation *> &hostOps) : hostOps(hostOps) {}

  LogicalResult declare(OpOperand &size) {
    Operation *op = size.getOwner();
    if (isOnHost(size.get()))
      return success();
    ExtentOp extent = find(size.get(), op);
    if (!extent) {
      ImplicitLocOpBuilder builder(op->getLoc(), op);
      Values bounds = findBounds(size.get(), op);
      // A slice brings its own bound, and its own check.
      if (!isa<OffsetSizeAndStrideOpInterface>(op)) {
        if (bounds.empty())
          return refuseUnbounded(size);
        cf::AssertOp::create(builder, Index(builder, size.get()) >= 0,
                             "a size is negative");
      }
      extent = ExtentOp::create(builder, size.get(), bounds);
      declared[size.get()].push_back(extent);
    }
    size.set(extent);
    return success();
  }

private:
  bool isOnHost(Value value) const {
    return isEntryArgument(value) || hostOps.contains(value.getDefiningOp());
  }

  /// The extent of that `size` that `op` can see.
  ExtentOp find(Value size, Operation *op) {
    for (ExtentOp extent : declared.lookup(size))
      if (extent->getParentRegion()->isAncestor(op->getParentRegion()))
        return extent;
    return nullptr;
  }

  /// The extents of which `size` is the least, among other numbers.
  Values findBounds(Value size, Operation *op) {
    Values bounds;
    for (Value operand : getMinimumOperands(size))
      if (ExtentOp extent = find(operand, op))
        bounds.push_back(extent);
      else if (isOnHost(operand))
        bounds.push_back(operand);
    return bounds;
  }

  static LogicalResult refuseUnbounded(OpOperand &size) {
    InFlightDiagnostic error = size.getOwner()->emitOpError(
        "needs a bound for a size from the device; use the size of an earlier "
        "slice, or take the arith.minsi with an extent");
    error.attachNote(size.get().getLoc()) << "this comes from the device";
    return error;
  }

  const DenseSet<Operation *> &hostOps;
  DenseMap<Value, SmallVector<ExtentOp>> declared;
};
} // namespace

LogicalResult declareDeviceExtents(func::FuncOp entry,
                                   const DenseSet<Operation *> &hostOps) {
  Declarer declarer(hostOps);
  auto declareAll = [&](Operation *op) {
    for (OpOperand &size : getSizesThatMayBeOnDevice(op))
      if (failed(declarer.declare(size)))
        return WalkResult::interrupt();
    return WalkResult::advance();
  };
  return failure(entry.walk<WalkOrder::PreOrder>(declareAll).wasInterrupted());
}

bool isOnDevice(Value number) {
  return isa_and_present<tensor::ExtractOp, ExtentOp>(number.getDefiningOp());
}

/// Each query for an argument's extent is an op of its own, until
/// wf-unify-shapes.
static bool areSame(Value a, Value b) {
  auto first = a.getDefiningOp<tensor::DimOp>();
  auto second = b.getDefiningOp<tensor::DimOp>();
  return first && second
             ? llvm::equal(first->getOperands(), second->getOperands(), areSame)
             : isEqualConstantIntOrValue(a, b);
}

/// `extent`, and the extents that bound it directly or through others.
static SetVector<Value> collectBounds(Value extent) {
  SetVector<Value> bounds;
  bounds.insert(extent);
  for (size_t i = 0; i < bounds.size(); ++i)
    if (auto declared = bounds[i].getDefiningOp<ExtentOp>())
      bounds.insert_range(declared.getBounds());
  return bounds;
}

bool isWithin(Value extent, Value other) {
  return llvm::any_of(collectBounds(extent),
                      [&](Value bound) { return areSame(bound, other); });
}

void confine(Value extent, Value bound, Operation *user) {
  auto declared = extent.getDefiningOp<ExtentOp>();
  if (!declared || declared->getBlock() != user->getBlock() ||
      isWithin(extent, bound))
    return;
  // The host's values will all move to the start.
  auto other = bound.getDefiningOp<ExtentOp>();
  if (!other || other->getBlock() != user->getBlock() ||
      other->isBeforeInBlock(declared))
    declared.getBoundsMutable().append(bound);
}

Index emitBound(ImplicitLocOpBuilder &host, Value extent) {
  if (!isOnDevice(extent))
    return {host, extent};
  Values bounds =
      llvm::filter_to_vector(collectBounds(extent), std::not_fn(isOnDevice));
  Index least(host, bounds.front());
  for (Value bound : llvm::drop_begin(bounds))
    least = least.min(bound);
  return least.max(0);
}

void checkEqual(ImplicitLocOpBuilder &host, Value first, Value second) {
  if (first == second)
    return;
  KernelDraft draft(host.getLoc(), {}, {});
  Index a(draft.body, draft.capture(first)),
      b(draft.body, draft.capture(second));
  auto check = CheckOp::create(
      draft.body, a.equals(b),
      describeFault(host.getLoc(), "the sizes {} and {} are not equal"),
      a.max(b), a.min(b));
  buildChecks(host, draft, check);
}

Value preferHost(Value first, Value second) {
  return isOnDevice(first) && !isOnDevice(second) ? second : first;
}

static bool hasDeviceExtent(Operation *op, Value operand) {
  if (!isa<TensorType>(operand.getType()))
    return false;
  while (Value patched = getPatched(operand))
    operand = patched;
  return operand.getDefiningOp<KernelOp>() &&
         llvm::any_of(Shapes(op).of(operand), isOnDevice);
}

LogicalResult admitDeviceExtents(Operation *op) {
  if (op->hasTrait<OpTrait::Elementwise>() ||
      isa<MapOp, ReduceOp, ScanOp, ArgReduceOp, Nrm2Op, linalg::LinalgOp,
          tensor::DimOp, tensor::ExtractOp, tensor::InsertOp,
          tensor::ExtractSliceOp, tensor::InsertSliceOp>(op))
    return success();
  for (Value operand : op->getOperands())
    if (hasDeviceExtent(op, operand)) {
      InFlightDiagnostic error = op->emitOpError(
          "cannot take a tensor whose size comes from the device; insert it "
          "into one whose size the host knows");
      error.attachNote(operand.getLoc()) << "this is that tensor";
      return error;
    }
  return success();
}

namespace {
/// Rewrites one kernel.
class Limiter {
public:
  using Bounds = llvm::MapVector<Value, Value>;

  Limiter(KernelOp kernel, const Bounds &bounds)
      : kernel(kernel), inputs(kernel.getAllInputs()), draft(kernel),
        bounds(bounds) {
    draft.body.setInsertionPointToStart(&draft.getBlock());
  }

  /// `shapes` has the extents of each pointwise input.
  void run(ArrayRef<Values> shapes) {
    for (auto [input, shape] : llvm::zip_equal(inputs, shapes))
      if (input.value.getDefiningOp<ExtentOp>())
        input.argument.replaceAllUsesWith(emitSize(input.value));
      else if (input.subscripts)
        guardRead(input, shape);
    for (auto [index, extent] :
         llvm::zip_equal(Values(draft.getIndices()), kernel.getExtents()))
      if (const auto *bound = bounds.find(extent); bound != bounds.end())
        LimitOp::create(draft.body, index, emitSize(extent),
                        static_cast<uint32_t>(bound - bounds.begin()));
    OpBuilder builder(kernel);
    draft.build(builder);
  }

private:
  Value emitSize(Value extent) {
    if (!extent.getDefiningOp<ExtentOp>())
      return draft.capture(extent);
    if (Value known = sizes.lookup(extent))
      return known;
    Index size(draft.body, draft.capture(bounds.lookup(extent)));
    for (Value bound : collectBounds(extent))
      if (auto declared = bound.getDefiningOp<ExtentOp>())
        size = size.min(draft.capture(declared.getSize()));
    return sizes[extent] = size.max(0);
  }

  /// Unequal sizes are a fault, which does not keep the kernel from running.
  void guardRead(KernelInput &input, ValueRange shape) {
    Values indices =
        pick(draft.getIndices(), input.subscripts.value_or(Axes()));
    SmallVector<Index> tests;
    for (auto [index, axis, own] :
         llvm::zip_equal(indices, input.subscripts.value_or(Axes()), shape))
      if (Value extent = kernel.getExtents()[axis];
          (isOnDevice(extent) || isOnDevice(own)) && !isWithin(extent, own))
        tests.push_back(Index(draft.body, index) < emitSize(own));
    if (tests.empty())
      return;
    Index isInside = tests.pop_back_val();
    for (Index test : tests)
      isInside = isInside & test;
    auto read = [&] {
      return Values{tensor::ExtractOp::create(
          draft.body, draft.capture(input.value), indices)};
    };
    input.argument.replaceAllUsesWith(
        emitIf(isInside, read,
               emitBadValue(draft.body, input.argument.getType()))
            .front());
  }

  KernelOp kernel;
  SmallVector<KernelInput> inputs;
  KernelDraft draft;
  const Bounds &bounds;
  DenseMap<Value, Value> sizes;
};
} // namespace

static LogicalResult refuseHostUses(ExtentOp extent) {
  for (Operation *user : extent->getUsers())
    if (!isa<KernelOp, tensor::EmptyOp, ExtentOp>(user))
      return emitError(user->getLoc(),
                       "this needs an extent before the call, but that comes "
                       "from the device")
                 .attachNote(extent.getLoc())
             << "it is a size of this op";
  return success();
}

LogicalResult lowerDeviceExtents(func::FuncOp entry) {
  SmallVector<ExtentOp> extents;
  eraseDeadHostOps(entry);
  entry.walk([&](ExtentOp extent) { extents.push_back(extent); });
  if (extents.empty())
    return success();
  for (ExtentOp extent : extents)
    if (failed(refuseHostUses(extent)))
      return failure();

  // Rewriting a kernel replaces its results, but not their extents.
  SmallVector<std::pair<KernelOp, SmallVector<Values>>> kernels;
  for (KernelOp kernel : getKernels(entry)) {
    SmallVector<Values> &shapes =
        kernels.emplace_back(kernel, SmallVector<Values>()).second;
    for (const KernelInput &input : kernel.getAllInputs())
      shapes.push_back(input.subscripts ? Shapes(kernel).of(input.value)
                                        : Values());
  }
  ImplicitLocOpBuilder host(entry.getLoc(), hoistHostOps(entry.front()));
  Limiter::Bounds bounds;
  for (ExtentOp extent : extents)
    bounds[extent] = emitBound(host, extent);
  for (auto &[kernel, shapes] : kernels)
    Limiter(kernel, bounds).run(shapes);
  for (ExtentOp extent : extents) {
    extent.replaceAllUsesWith(bounds.lookup(extent));
    extent.erase();
  }
  eraseDeadHostOps(entry);
  return success();
}

} // namespace warpfold
