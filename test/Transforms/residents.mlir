// Small work becomes one launch, where the host finds it small.

// RUN: warpfold-opt %s --wf-to-kernels --wf-defer-folds --wf-resolve-hazards --wf-schedule \
// RUN:   --wf-split-phases --wf-bufferize --wf-canonicalize --cse | warpfold-opt --wf-gather-residents \
// RUN:   | warpfold-opt | FileCheck %s
// RUN: warpfold explain %s --entry power 8x8 8 100 | FileCheck %s --check-prefix=SMALL --implicit-check-not='launch '
// RUN: warpfold explain %s --entry power 65x65 65 100 | FileCheck %s --check-prefix=LARGE
// RUN: warpfold explain %s --entry power --strategy threads=128 | FileCheck %s --check-prefix=WISHED
// RUN: warpfold compile %s -o - | FileCheck %s --check-prefix=PTX

// CHECK-LABEL: @power
// CHECK: scf.if
// CHECK: wf.resident {
// CHECK-NEXT: memref.alloc() : memref<{{[a-z0-9]+}}>
// CHECK: scf.while
// CHECK: } else {
// CHECK: scf.while

// SMALL: launch power_0, in which one block takes these steps
// SMALL: each turn of the loop
// SMALL-NEXT: step, 8 groups, 8 members

// LARGE: each turn of the loop
// LARGE-NEXT: launch power_{{[0-9]+}}, 65 groups, 65 members

// WISHED-NOT: one block
func.func @power(%A: tensor<?x?xf64>, %x0: tensor<?xf64>, %turns: index) -> tensor<?xf64> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x0, %c0 : tensor<?xf64>
  %last = scf.for %i = %c0 to %turns step %c1 iter_args(%x = %x0) -> tensor<?xf64> {
    %zeros = tensor.empty(%n) : tensor<?xf64>
    %y = linalg.matvec ins(%A, %x : tensor<?x?xf64>, tensor<?xf64>) outs(%zeros : tensor<?xf64>) -> tensor<?xf64>
    %norm = wf.nrm2 %y : tensor<?xf64>
    %norms = tensor.splat %norm[%n] : tensor<?xf64>
    %next = arith.divf %y, %norms : tensor<?xf64>
    scf.yield %next : tensor<?xf64>
  }
  return %last : tensor<?xf64>
}

// Static sizes need no choice, and no loop of the plan.
// CHECK-LABEL: @fixed
// CHECK-NOT: scf.if
// CHECK: wf.resident {
// CHECK: scf.while
// CHECK-NOT: scf.while

// PTX: "name":"fixed"
// PTX-NOT: "while"
// PTX: "name":"sparse"
// PTX: .entry fixed_0
// PTX: bar.sync
func.func @fixed(%x0: tensor<8xf32>, %turns: index) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %turns step %c1 iter_args(%x = %x0) -> tensor<8xf32> {
    %y = arith.mulf %x, %x : tensor<8xf32>
    scf.yield %y : tensor<8xf32>
  }
  return %last : tensor<8xf32>
}

// CHECK-LABEL: @sparse
// CHECK-NOT: wf.resident
func.func @sparse(%A: !wf.matrix<csr, f32, i32>, %x0: tensor<?xf32>, %turns: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %turns step %c1 iter_args(%x = %x0) -> tensor<?xf32> {
    %y = wf.spmv %A, %x : !wf.matrix<csr, f32, i32>, tensor<?xf32>
    scf.yield %y : tensor<?xf32>
  }
  return %last : tensor<?xf32>
}
