#include "lib/Target/Explain/Reasons.h"

#include "lib/Target/Explain/Schedules.h"
#include "lib/Transforms/Fuse/Declined.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static StringRef describe(Obstacle obstacle) {
  switch (obstacle) {
  case Obstacle::Shapes:
    return "nothing requires their shapes to be equal";
  case Obstacle::Axes:
    return "they reduce along different axes";
  case Obstacle::Patterns:
    return "they do not follow the same matrix or offsets";
  case Obstacle::Order:
    return "a reduction would take its terms in another order, which could "
           "change its result";
  case Obstacle::FoldOverSegments:
    return "a full reduction cannot join a pass over segments, a csr matrix "
           "or several vectors";
  case Obstacle::OtherIndices:
    return "elements are read at other indices than their own, and are better "
           "stored than recomputed";
  case Obstacle::WholeFold:
    return "a full reduction must end before its result is used";
  case Obstacle::NoSweeps:
    return "a reduction's result is used for its own elements, which fuses "
           "only along the last axis";
  case Obstacle::TooManySweeps:
    return "too many reductions would each wait for the one before";
  case Obstacle::RepeatedWork:
    return "a costly value would be computed many times";
  case Obstacle::ScalarCode:
    return "every thread would repeat long scalar code";
  case Obstacle::Scan:
    return "a scan fuses only with maps of its shape, and with scans of its "
           "kind";
  case Obstacle::ScanOfScan:
    return "a scan must end before another takes its results";
  case Obstacle::Strategies:
    return "they have different strategies";
  case Obstacle::TooManyOperands:
    return "together they have too many operands";
  case Obstacle::WorkBetween:
    return "other work must run between them";
  case Obstacle::Control:
    return "a loop or a branch holds only one of them";
  case Obstacle::Distance:
    return "too much other work lies between them";
  case Obstacle::Sort:
    return "a scatter takes its values to their bins in launches of their own";
  case Obstacle::InPlace:
    return "an update in place must wait for what reads the old tensor";
  }
  llvm_unreachable("unknown obstacle");
}

static std::string describe(const DeclinedFusion &fusion) {
  auto source = fusion.place->findInstanceOf<NameLoc>();
  return ("from " + (source ? source.getName().strref() : "a copy") +
          (fusion.feeds ? ", which feeds it: "
                        : ", which reads the same data: ") +
          describe(fusion.obstacle))
      .str();
}

Strings describeReasons(KernelOp previous, KernelOp kernel) {
  auto declined = getDeclinedFusions(kernel);
  if (declined && previous && previous.getLoc() == kernel.getLoc())
    return {"from the one before: " + describeSplit(previous, kernel).str()};
  if (declined)
    return llvm::map_to_vector(*declined, [](const DeclinedFusion &fusion) {
      return describe(fusion);
    });
  if (llvm::any_of(kernel.getInputs(), [](Value input) {
        return isa_and_present<KernelOp, scf::IfOp>(input.getDefiningOp());
      }))
    return {
        "as a copy: writing in place could destroy what is still to be read"};
  return {};
}

} // namespace warpfold
