// RUN: warpfold-opt %s --wf-to-kernels --wf-defer-folds --wf-resolve-hazards \
// RUN:   | warpfold-opt | FileCheck %s --implicit-check-not=wf.kernel
// RUN: warpfold-opt %s --wf-to-kernels --wf-defer-folds=grid=atomic | FileCheck %s --check-prefix=ATOMIC
// RUN: warpfold-opt %s --wf-to-kernels --wf-defer-folds --cse --wf-schedule \
// RUN:   | FileCheck %s --check-prefix=SCHEDULED --implicit-check-not=wf.partials

!v = tensor<?xf32>

// A short vector stays on chip instead.
// CHECK-LABEL: @into_the_reader
// CHECK: scf.if
// CHECK: wf.kernel
// CHECK: else
// CHECK: %[[ROOM:.*]] = wf.partials : tensor<?xf32>
// CHECK: %[[PARTIALS:.*]] = wf.kernel
// CHECK: outs(partials %[[ROOM]][part] : tensor<?xf32>)
// CHECK: wf.kernel
// CHECK: = %[[PARTIALS]] : tensor<?xf32>
// CHECK: wf.fold partials
// CHECK: math.sqrt
// CHECK: arith.divf
// ATOMIC-LABEL: @into_the_reader
// ATOMIC-NOT: partials
// ATOMIC: grid = atomic
// ATOMIC-NOT: partials
// ATOMIC: return
func.func @into_the_reader(%x: !v) -> !v {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : !v
  %sum = wf.reduce add %x : !v
  %root = math.sqrt %sum : f32
  %roots = tensor.splat %root[%n] : !v
  %scaled = arith.divf %x, %roots : !v
  return %scaled : !v
}

// Each of a product's many blocks would fold the partials.
// CHECK-LABEL: @not_into_a_product
// CHECK: wf.kernel
// CHECK: outs(%{{.*}}[] : tensor<f32>)
// CHECK: wf.kernel
// CHECK-NOT: partials
func.func @not_into_a_product(%A: !wf.matrix<ell, f32, i32>, %x: !v) -> !v {
  %sum = wf.reduce add %x : !v
  %y = wf.spmv %A, %x times %sum : !wf.matrix<ell, f32, i32>, !v
  return %y : !v
}

// The second kernel both needs the old sum and stores the new, so the first hands the old one on.
// CHECK-LABEL: @old_scalar_is_handed_on
// CHECK: wf.kernel
// CHECK: ^bb0(%{{.*}}: tensor<index>, %{{.*}}: tensor<?xf32>, %[[OLD:.*]]: tensor<f32>, %{{.*}}: tensor<i1>)
// CHECK: wf.kernel
// CHECK: = %[[OLD]][]
// CHECK: wf.kernel
// CHECK-NOT: %[[OLD]]
// CHECK: wf.fold partials
func.func @old_scalar_is_handed_on(%x0: !v, %first: f32, %turns: index) -> !v {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x0, %c0 : !v
  %last:2 = scf.for %i = %c0 to %turns step %c1 iter_args(%x = %x0, %old = %first) -> (!v, f32) {
    %sum = wf.reduce add %x : !v
    %ratio = arith.divf %sum, %old : f32
    %ratios = tensor.splat %ratio[%n] : !v
    %next = arith.mulf %x, %ratios : !v
    scf.yield %next, %sum : !v, f32
  }
  return %last#0 : !v
}

// CHECK-LABEL: @two_folds
// CHECK-COUNT-3: wf.kernel
// SCHEDULED-LABEL: @two_folds
// SCHEDULED: %[[SUMS:.*]] = tensor.empty(%[[BLOCKS:[0-9]+]]) : tensor<?xf32>
// SCHEDULED-NEXT: %[[PEAKS:.*]] = tensor.empty(%[[BLOCKS]]) : tensor<?xf32>
// SCHEDULED: outs(partials %[[SUMS]][part] : tensor<?xf32>, partials %[[PEAKS]][part] : tensor<?xf32>)
func.func @two_folds(%x: !v) -> !v {
  %sum = wf.reduce add %x : !v
  %peak = wf.reduce max %x : !v
  %y = wf.map %x : !v -> !v {
  ^bb0(%element: f32):
    %shifted = arith.subf %element, %peak : f32
    %scaled = arith.divf %shifted, %sum : f32
    wf.yield %scaled : f32
  }
  return %y : !v
}

// CHECK-LABEL: @one_block_finishes_by_itself
// CHECK-NOT: partials
// CHECK: wf.kernel
// CHECK: wf.kernel
// CHECK-NOT: partials
func.func @one_block_finishes_by_itself(%x: tensor<2048xf32>, %z: tensor<9xf32>) -> tensor<9xf32> {
  %sum = wf.reduce add %x : tensor<2048xf32>
  %sums = tensor.splat %sum : tensor<9xf32>
  %y = arith.divf %z, %sums : tensor<9xf32>
  return %y : tensor<9xf32>
}

// A block takes whole columns, though the schedule would else share them.
// CHECK-LABEL: @short_groups
// CHECK: wf.kernel
// CHECK: wf.kernel
// CHECK: wf.fold partials
// SCHEDULED-LABEL: @short_groups
// SCHEDULED: parts = %c1{{(_[0-9]+)?}},
// SCHEDULED: wf.fold groups
func.func @short_groups(%m: tensor<2048x?xf32>, %x: !v) -> !v {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : !v
  %sums = wf.reduce add %m axes [0] : tensor<2048x?xf32>
  %peak = wf.reduce max %sums : !v
  %peaks = tensor.splat %peak[%n] : !v
  %y = arith.divf %x, %peaks : !v
  return %y : !v
}

// CHECK-LABEL: @groups_that_blocks_may_share
// CHECK-NOT: partials
// CHECK: wf.kernel
// CHECK: wf.kernel
// CHECK-NOT: partials
func.func @groups_that_blocks_may_share(%m: tensor<?x?xf32>, %x: !v) -> !v {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : !v
  %sums = wf.reduce add %m axes [0] : tensor<?x?xf32>
  %peak = wf.reduce max %sums : !v
  %peaks = tensor.splat %peak[%n] : !v
  %y = arith.divf %x, %peaks : !v
  return %y : !v
}
