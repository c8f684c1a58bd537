#include "lib/Target/Explain.h"

#include "lib/Support/BindSizes.h"
#include "lib/Support/DeviceLimits.h"
#include "lib/Support/ExposedLoops.h"
#include "lib/Support/KernelDraft.h"
#include "lib/Support/Launches.h"
#include "lib/Support/Names.h"
#include "lib/Target/Explain/Formulas.h"
#include "lib/Target/Explain/Reasons.h"
#include "lib/Target/Explain/Schedules.h"
#include "lib/Target/Explain/Traffic.h"

#include "mlir/Support/IndentedOstream.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static std::string describeDomain(KernelOp kernel) {
  auto describe = [&](ArrayRef<int32_t> axes, const char *kind) -> std::string {
    if (axes.empty())
      return "";
    return (hasLimits(kernel, axes) ? ", up to " : ", ") +
           llvm::join(describeIntegers(pick(kernel.getExtents(), axes)),
                      " x ") +
           kind;
  };
  return describe(kernel.getGroupAxes(), " groups") +
         (kernel.getMatrixType()
              ? ""
              : describe(kernel.getMemberAxes(), " members"));
}

static std::string describeCondition(scf::IfOp branch) {
  if (branch->hasAttr(WfDialect::guardAttrName))
    return "this side's preconditions hold";
  if (std::optional<std::string> choice = describeScheduleChoice(branch))
    return *choice;
  return "the condition" + describePlace(branch) + " holds";
}

namespace {
/// Writes the launches of an entry, among the loops and branches around them.
class LaunchWriter {
public:
  LaunchWriter(func::FuncOp entry, raw_ostream &stream)
      : entry(entry), os(stream) {}

  void writeIndented(Block &block) {
    auto indented = os.scope();
    write(block);
  }

private:
  void write(Block &block) {
    for (Operation &op : block) {
      if (auto kernel = dyn_cast<KernelOp>(op)) {
        write(kernel);
      } else if (auto branch = dyn_cast<scf::IfOp>(op)) {
        write(branch);
      } else if (auto loop = dyn_cast<scf::WhileOp>(op)) {
        os << "each turn of the loop" << describePlace(loop) << ":\n";
        writeIndented(*loop.getAfterBody());
      }
    }
  }

  void write(KernelOp kernel) {
    os << "launch " << getKernelName(entry, launches++)
       << describeDomain(kernel) << '\n';
    auto indented = os.scope();
    os << "runs   " << describeSchedule(kernel) << '\n';
    for (StringRef source : getSources(kernel))
      os << "fuses  " << source << '\n';
    SetVector<Value> operands;
    if (kernel.getPattern())
      operands.insert(kernel.getPattern());
    operands.insert_range(kernel.getInputs());
    for (Value operand : operands)
      if (isa<TensorType, MatrixType>(operand.getType()))
        os << "reads  " << describeTraffic(operand) << '\n';
    for (const KernelOutput &output : kernel.getAllOutputs())
      os << "writes " << describeWrite(kernel, output)
         << qualifyWrite(kernel, output) << '\n';
    for (StringRef reason : describeReasons(previous, kernel))
      os << "apart  " << reason << '\n';
    previous = kernel;
  }

  void write(scf::IfOp branch) {
    KernelOp before = isHostBranch(branch) ? previous : nullptr;
    std::optional<int64_t> holds = evaluate(branch.getCondition());
    for (Region &side : branch->getRegions()) {
      bool isThen = side.getRegionNumber() == 0;
      if (side.empty() || (!isThen && llvm::hasSingleElement(side.front())))
        continue;
      if (holds && isThen != (*holds != 0)) {
        // The launches of a side that is not taken keep their numbers.
        side.walk([&](KernelOp) { ++launches; });
        continue;
      }
      previous = before;
      if (holds) {
        write(side.front());
        continue;
      }
      os << (isThen ? "if " + describeCondition(branch) : "else") << ":\n";
      writeIndented(side.front());
    }
  }

  func::FuncOp entry;
  raw_indented_ostream os;
  size_t launches = 0;
  KernelOp previous;
};
} // namespace

/// To callers, an `index` is an `i64`, and a tensor of rank 0 a scalar.
static std::string describeType(Type type) {
  if (!isa<MatrixType>(type)) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    Type element = getElementType(type);
    if (element.isIndex())
      element = IntegerType::get(type.getContext(), 64);
    type = tensor && tensor.getRank() > 0 ? tensor.clone(element) : element;
  }
  std::string text;
  llvm::raw_string_ostream(text) << type;
  return text;
}

std::string describeSignature(func::FuncOp entry) {
  auto describeArgument = [](BlockArgument argument) {
    return getArgumentName(argument) + ": " + describeType(argument.getType());
  };
  std::string results =
      llvm::join(llvm::map_range(entry.getResultTypes(), describeType), ", ");
  return entry.getName().str() + "(" +
         llvm::join(llvm::map_range(entry.getArguments(), describeArgument),
                    ", ") +
         ") -> " + (entry.getNumResults() == 1 ? results : "(" + results + ")");
}

FailureOr<std::string> writeExplanation(ModuleOp program,
                                        std::span<const ArgumentSize> sizes) {
  std::string text;
  llvm::raw_string_ostream os(text);
  for (auto entry : program.getOps<func::FuncOp>()) {
    if (!sizes.empty() && failed(bindSizes(entry, sizes)))
      return failure();
    os << (text.empty() ? "" : "\n") << entry.getName() << '('
       << llvm::join(llvm::map_range(entry.getArguments(), getArgumentName),
                     ", ")
       << ")\n";
    if (!findExposedLoops(entry.front()).empty())
      os << "  launch " << getKernelName(entry, getKernels(entry).size())
         << ", to clear the flag by which a fault ends later loops\n";
    LaunchWriter(entry, os).writeIndented(entry.front());
  }
  return text;
}

} // namespace warpfold
