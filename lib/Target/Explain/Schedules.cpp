#include "lib/Target/Explain/Schedules.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static bool isCountOfParts(Value value) {
  return llvm::any_of(value.getUsers(), [&](Operation *user) {
    auto kernel = dyn_cast<KernelOp>(user);
    if (isa<tensor::EmptyOp>(user))
      return llvm::any_of(user->getUses(), [](OpOperand &use) {
        auto writer = dyn_cast<KernelOp>(use.getOwner());
        return writer &&
               writer.getOutput(writer.getTiedOpResult(&use).getResultNumber())
                       .subscripts == Axes{writer.getPartAxis()};
      });
    return kernel && llvm::is_contained(kernel.getSchedule(), value);
  });
}

std::optional<StringRef> findNameInSchedule(Value value) {
  auto choice = value.getDefiningOp<arith::SelectOp>();
  if (isCountOfParts(value) ||
      (choice && isCountOfParts(choice.getTrueValue())))
    return "parts";
  return std::nullopt;
}

std::optional<StringRef> describeScheduleChoice(scf::IfOp branch) {
  auto test = branch.getCondition().getDefiningOp<arith::CmpIOp>();
  if (test && isCountOfParts(test.getLhs()))
    return test.getPredicate() == arith::CmpIPredicate::eq
               ? "the work is one part"
               : "the matrix has rows in pieces";
  if (test && test.getLhs().getDefiningOp<FieldOp>())
    return "the matrix has hot columns";
  return std::nullopt;
}

StringRef describeSplit(KernelOp previous, KernelOp kernel) {
  if (previous.isAtomic() || kernel.isAtomic())
    return "atomics need their results set first, and must all end before "
           "these are used";
  if (kernel.getDomain() == Domain::Runs ||
      llvm::any_of(previous.getAllOutputs(), [&](const KernelOutput &output) {
        return llvm::is_contained(output.subscripts, previous.getPartAxis());
      }))
    return "a fold can be finished only when all its parts are";
  return "the members are not kept on chip from one sweep to the next";
}

StringRef qualifyWrite(KernelOp kernel, const KernelOutput &output) {
  return kernel.getDomain() == Domain::Runs &&
                 output.subscripts == Axes{groupAxis}
             ? ", only for groups in several parts"
             : "";
}

} // namespace warpfold
