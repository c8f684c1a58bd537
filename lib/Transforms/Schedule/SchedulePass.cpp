// Reads the options of wf-schedule as a `#wf.strategy`.

#include "lib/Passes.h"
#include "lib/Transforms/Schedule/Schedule.h"
#include "lib/Transforms/Schedule/StrategyOptions.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace warpfold {
#define GEN_PASS_DEF_SCHEDULEPASS
#include "lib/Passes.h.inc"

static std::string spellAttribute(const StrategySettings &settings) {
  SmallVector<std::string> pairs;
  for (StringRef key : wf::StrategyAttr::keys)
    if (settings.contains(key))
      pairs.push_back(key.str() + " = " + settings.at(key));
  return "#wf.strategy<" + llvm::join(pairs, ", ") + ">";
}

namespace {
struct SchedulePass : impl::SchedulePassBase<SchedulePass> {
  SchedulePass() = default;
  SchedulePass(const SchedulePass &other)
      : Base(other), strategy(other.strategy), problem(other.problem) {}

  /// Runs before any other thread could emit a diagnostic.
  LogicalResult initialize(MLIRContext *context) override {
    ScopedDiagnosticHandler keepFirst(context, [&](Diagnostic &diagnostic) {
      if (problem.empty())
        problem = diagnostic.str();
    });
    strategy = cast_if_present<wf::StrategyAttr>(
        parseAttribute(spellAttribute(options.get()), context));
    return success();
  }

  void runOnOperation() override {
    if (!strategy) {
      emitError(getOperation().getLoc(), "in the strategy, ")
              .append(problem)
              .attachNote()
          << "it reads " << spellAttribute(options.get());
      return signalPassFailure();
    }
    if (failed(scheduleKernels(getOperation(), strategy, tasks, clusters)))
      signalPassFailure();
  }

  StrategyOptions<Pass> options{*this};
  Option<bool> tasks{*this, "tasks",
                     llvm::cl::desc("Make tasks for the cores of a CPU")};
  Option<bool> clusters{*this, "clusters",
                        llvm::cl::desc("Let blocks meet, as from sm_90 on")};
  wf::StrategyAttr strategy;
  std::string problem;
};
} // namespace

std::unique_ptr<Pass> createSchedulePass(const StrategySettings &settings,
                                         bool makesTasks, bool hasClusters) {
  auto pass = std::make_unique<SchedulePass>();
  pass->options.set(settings);
  pass->tasks = makesTasks;
  pass->clusters = hasClusters;
  return pass;
}

} // namespace warpfold
