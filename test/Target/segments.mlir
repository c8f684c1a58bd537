// Segments are folded with 16-byte loads and warp instructions. There are no
// atomics, even if the options ask for them.

// RUN: warpfold compile %s -o - | FileCheck %s --implicit-check-not=atom. --implicit-check-not='{{[[:space:]]red\.}}'
// RUN: warpfold compile %s --strategy grid=atomic -o - \
// RUN:   | FileCheck %s --implicit-check-not=atom. --implicit-check-not='{{[[:space:]]red\.}}'
// RUN: warpfold compile %s --arch sm_75 -o - | FileCheck %s --check-prefix=OLD --implicit-check-not=redux.sync

// OLD: .entry sums
// CHECK: .entry sums
// CHECK-DAG: redux.sync.or.b32
// CHECK-DAG: ld.global.v4.b32
// CHECK-DAG: vote.sync.ballot.b32
// CHECK-DAG: bar.warp.sync
// CHECK-DAG: shfl.sync
func.func @sums(%x: tensor<?xf32>, %offsets: tensor<?xi64>) -> tensor<?xf32> {
  %sums = wf.segment_reduce add %x by %offsets : tensor<?xf32> by tensor<?xi64>
  return %sums : tensor<?xf32>
}
