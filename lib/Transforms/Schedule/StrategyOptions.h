// The keys of `#wf.strategy` as the options of a pass or of a pipeline.

#ifndef WARPFOLD_LIB_TRANSFORMS_SCHEDULE_STRATEGYOPTIONS_H
#define WARPFOLD_LIB_TRANSFORMS_SCHEDULE_STRATEGYOPTIONS_H

#include "dialect/Dialect.h"

#include "mlir/Pass/Pass.h"

#include <deque>

namespace warpfold {

/// The text that some keys were given. The attribute's parser will judge it.
using StrategySettings = llvm::StringMap<std::string>;

/// Gives `Owner` an option for each key.
template <typename Owner>
class StrategyOptions {
public:
  explicit StrategyOptions(Owner &owner) {
    for (llvm::StringRef key : wf::StrategyAttr::keys)
      options.emplace_back(owner, key, llvm::cl::desc("As in #wf.strategy"));
  }

  StrategySettings get() const {
    StrategySettings settings;
    for (const auto &option : options)
      if (!option.empty())
        settings[option.ArgStr] = option.getValue();
    return settings;
  }

  /// Whether a key was named, but given nothing.
  bool lacksValue() const {
    return llvm::any_of(options, [](const auto &option) {
      return option.hasValue() && option.empty();
    });
  }

  void set(const StrategySettings &settings) {
    for (auto &option : options)
      option = settings.lookup(option.ArgStr);
  }

private:
  /// An option cannot move.
  std::deque<typename Owner::template Option<std::string>> options;
};

std::unique_ptr<mlir::Pass> createSchedulePass(const StrategySettings &settings,
                                               bool makesTasks,
                                               bool hasClusters = false);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_SCHEDULE_STRATEGYOPTIONS_H
