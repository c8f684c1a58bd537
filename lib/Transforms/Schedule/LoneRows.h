// Gives a vector that fits on chip one launch for all its sweeps:
//
//   %s = wf.kernel { yield fold x }
//   wf.kernel ins(%s) { yield x / s }
//
//   scf.if %n <= 32768 { wf.kernel { s = fold x; yield x / s } }
//   else { the kernels as they were }
//
// Fusion leaves these apart, since a longer vector needs many blocks.

#ifndef WARPFOLD_LIB_TRANSFORMS_SCHEDULE_LONEROWS_H
#define WARPFOLD_LIB_TRANSFORMS_SCHEDULE_LONEROWS_H

#include "dialect/Ops.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace warpfold {

/// Leaves loops and branches alone.
void mergeLoneRows(mlir::func::FuncOp entry);

/// The most members that a block holds for the inputs of `kernel`.
int64_t countMembersOnChip(wf::KernelOp kernel);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_SCHEDULE_LONEROWS_H
