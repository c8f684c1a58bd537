// From sm_90 on, the blocks of a cluster share a long row.

// RUN: warpfold compile %s --arch sm_90 -o - | FileCheck %s --implicit-check-not='"launch"'
// CHECK: "op":"launch"{{.*}}"cluster":5
// CHECK: .version 8.1
// CHECK: .explicitcluster

// No block sends before all have opened their mailboxes, and the loads are
// under way by then.
// CHECK: mbarrier.init
// CHECK: fence.mbarrier_init
// CHECK: barrier.cluster.arrive.relaxed
// CHECK: ld.global
// CHECK: barrier.cluster.wait
// CHECK: st.async
// CHECK: mbarrier.try_wait
// CHECK: st.global

// RUN: warpfold explain %s --arch sm_90 | FileCheck %s --check-prefix=EXPLAIN --implicit-check-not=launch
// EXPLAIN: launch shares_0
// EXPLAIN: on_chip, {{.*}} parts 5

// RUN: warpfold compile %s --arch sm_89 -o - | FileCheck %s --check-prefix=OLDER --implicit-check-not=cluster
// OLDER: .entry shares_1(

// RUN: warpfold-opt %s --wf-to-gpu=arch=sm_90 | not warpfold-opt --wf-convert-to-nvvm=arch=sm_89 2>&1 \
// RUN:   | FileCheck %s --check-prefix=MIXED
// MIXED: error: this was scheduled for clusters, which sm_89 lacks

!rows = tensor<100x40000xf32>

func.func @shares(%x: !rows) -> !rows {
  %sums = wf.reduce add %x axes [1] : !rows
  %wide = linalg.broadcast ins(%sums : tensor<100xf32>) outs(%x : !rows) dimensions = [1]
  %shares = arith.divf %x, %wide : !rows
  return %shares : !rows
}
