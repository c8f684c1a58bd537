// The side that leaves a tensor alone copies nothing, even in a kernel with a prologue.
//
// RUN: warpfold explain %s 9000 9000 3 | FileCheck %s

// CHECK: if the condition
// CHECK: writes result 0
// CHECK: else:
// CHECK-NOT: writes result 0
func.func @f(%x0: tensor<?xf32>, %y0: tensor<?xf32>, %turns: index) -> (tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1.0 : f32
  %n = tensor.dim %x0, %c0 : tensor<?xf32>
  %start = arith.addf %x0, %y0 : tensor<?xf32>
  %last:2 = scf.for %i = %c0 to %turns step %c1 iter_args(%x = %start, %y = %y0) -> (tensor<?xf32>, tensor<?xf32>) {
    %first = tensor.extract %y[%c0] : tensor<?xf32>
    %isLow = arith.cmpf olt, %first, %one : f32
    %next:2 = scf.if %isLow -> (tensor<?xf32>, tensor<?xf32>) {
      %squares = arith.mulf %x, %x : tensor<?xf32>
      %doubles = arith.addf %y, %y : tensor<?xf32>
      scf.yield %squares, %doubles : tensor<?xf32>, tensor<?xf32>
    } else {
      %sum = wf.reduce add %y : tensor<?xf32>
      %sums = tensor.splat %sum[%n] : tensor<?xf32>
      %shares = arith.divf %y, %sums : tensor<?xf32>
      scf.yield %x, %shares : tensor<?xf32>, tensor<?xf32>
    }
    scf.yield %next#0, %next#1 : tensor<?xf32>, tensor<?xf32>
  }
  return %last#0, %last#1 : tensor<?xf32>, tensor<?xf32>
}
