// A loop that alternates between two buffers for one tensor updates the others in place.
//
// RUN: warpfold explain %s --entry f --strategy threads=256 \
// RUN:   | FileCheck %s --implicit-check-not='scratch: {{.*}}rows(grid)'

// CHECK: each turn
// CHECK: writes result 0
// CHECK: writes scratch: 4 * length(ring) bytes
// CHECK: if the condition
// CHECK: writes result 0
// CHECK: writes result 1
// CHECK: else:
// CHECK-NOT: result 0
func.func @f(%grid: tensor<?x?xf32>, %ring: tensor<?xf32>, %turns: index) -> (tensor<?x?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %ring, %c0 : tensor<?xf32>
  %last:2 = scf.for %turn = %c0 to %turns step %c1 iter_args(%g = %grid, %r = %ring) -> (tensor<?x?xf32>, tensor<?xf32>) {
    %squares = arith.mulf %g, %g : tensor<?x?xf32>
    %rotated = tensor.generate %n {
    ^bb0(%i: index):
      %next = arith.addi %i, %c1 : index
      %j = arith.remui %next, %n : index
      %rj = tensor.extract %r[%j] : tensor<?xf32>
      tensor.yield %rj : f32
    } : tensor<?xf32>
    scf.yield %squares, %rotated : tensor<?x?xf32>, tensor<?xf32>
  }
  return %last#0, %last#1 : tensor<?x?xf32>, tensor<?xf32>
}
