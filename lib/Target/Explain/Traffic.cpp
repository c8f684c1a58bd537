#include "lib/Target/Explain/Traffic.h"

#include "lib/Support/BindSizes.h"
#include "lib/Support/KernelDraft.h"
#include "lib/Support/Launches.h"
#include "lib/Support/Names.h"
#include "lib/Target/Explain/Formulas.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// What the caller knows `tensor` as, if anything.
static std::optional<std::string> findName(Value tensor) {
  if (isEntryArgument(tensor))
    return getArgumentName(cast<BlockArgument>(tensor));
  if (auto carried = dyn_cast<BlockArgument>(tensor))
    return findName(
        carried.getOwner()->getParentOp()->getResult(carried.getArgNumber()));
  if (isa<tensor::ExtractSliceOp, tensor::CastOp>(tensor.getDefiningOp()))
    return findName(tensor.getDefiningOp()->getOperand(0));
  if (auto transpose = tensor.getDefiningOp<TransposeOp>())
    return findName(transpose.getMatrix()).value_or("") + ".T";
  if (auto array = tensor.getDefiningOp<ArrayOp>())
    return findName(array.getMatrix()).value_or("") + "." +
           array.getName().str();
  for (OpOperand &use : tensor.getUses()) {
    Operation *user = use.getOwner();
    Value next;
    if (isa<func::ReturnOp>(user))
      return "result " + std::to_string(use.getOperandNumber());
    if (isa<scf::YieldOp>(user))
      next = user->getParentOp()->getResult(use.getOperandNumber());
    else if (isa<scf::WhileOp>(user))
      next = user->getResult(use.getOperandNumber());
    else if (isa<tensor::ExtractOp>(user))
      next = user->getResult(0);
    else if (auto kernel = dyn_cast<KernelOp>(user);
             kernel && kernel.isDpsInit(&use))
      next = kernel.getTiedOpResult(&use);
    if (std::optional<std::string> name = next ? findName(next) : std::nullopt)
      return name;
  }
  return std::nullopt;
}

std::string describeTraffic(Value operand) {
  std::string name = findName(operand).value_or("scratch");
  unsigned bytes = getStorageBytes(getElementType(operand.getType()));
  auto matrix = dyn_cast<MatrixType>(operand.getType());
  if (!matrix) {
    Strings factors = describeShape(operand);
    factors.insert(factors.begin(), std::to_string(bytes));
    return name + ": " + describeProduct(factors) + " bytes";
  }
  if (std::optional<int64_t> total = getBoundNumber(operand))
    return name + ": at most " + std::to_string(*total) + " bytes";
  bool isPacked = matrix.getLayout() == Layout::Packed;
  if (!isPacked)
    bytes += getStorageBytes(matrix.getIndexType());
  std::string unit = matrix.getLayout() == Layout::Csr ? "entries" : "slots";
  std::optional<int64_t> count = getBoundField(operand, unit);
  return name + ": " +
         describeProduct(
             {std::to_string(bytes),
              count ? std::to_string(*count) : unit + "(" + name + ")"}) +
         " bytes" +
         (isPacked                            ? ", and its tiles' indices"
          : matrix.getLayout() == Layout::Ell ? ""
                                              : ", and its offsets");
}

std::string describeWrite(KernelOp kernel, const KernelOutput &output) {
  if (output.role != OutputRole::Patch)
    return describeTraffic(output.result);
  Strings factors =
      describeIntegers(pick(kernel.getExtents(), output.subscripts));
  factors.insert(factors.begin(),
                 std::to_string(getStorageBytes(output.yielded.getType())));
  return findName(output.result).value_or("scratch") + ": " +
         describeProduct(factors) + " bytes of it, in place";
}

} // namespace warpfold
