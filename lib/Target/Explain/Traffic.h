// What a launch reads and writes, by the names that the caller knows.

#ifndef WARPFOLD_LIB_TARGET_EXPLAIN_TRAFFIC_H
#define WARPFOLD_LIB_TARGET_EXPLAIN_TRAFFIC_H

#include "dialect/Ops.h"

#include <string>

namespace warpfold {

/// "x: 4 * length(x) bytes", for a tensor or a matrix.
std::string describeTraffic(mlir::Value operand);

/// The same for what `kernel` writes of `output`.
std::string describeWrite(wf::KernelOp kernel, const wf::KernelOutput &output);

} // namespace warpfold

#endif // WARPFOLD_LIB_TARGET_EXPLAIN_TRAFFIC_H
