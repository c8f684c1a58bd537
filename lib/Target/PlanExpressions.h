// Translates the host's integer arithmetic into the expressions of a plan.

#ifndef WARPFOLD_LIB_TARGET_PLANEXPRESSIONS_H
#define WARPFOLD_LIB_TARGET_PLANEXPRESSIONS_H

#include "mlir/IR/Operation.h"

#include <nlohmann/json.hpp>

namespace warpfold {

using Json = nlohmann::ordered_json;

/// The expression for `value`, an integer of the host, given those of the
/// operands that it is computed from; none if a plan cannot say it.
std::optional<Json>
translateInteger(mlir::Value value,
                 llvm::function_ref<Json(mlir::Value)> lookup);

} // namespace warpfold

#endif // WARPFOLD_LIB_TARGET_PLANEXPRESSIONS_H
