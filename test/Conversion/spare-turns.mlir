// In a spare turn the partials may be junk, so a combiner that gathers waits for the flag.

// RUN: warpfold-opt %s --wf-to-gpu | FileCheck %s

// CHECK-LABEL: gpu.func @f_4
// CHECK: %[[BYTE:.*]] = memref.load %{{.*}}[] : memref<i8
// CHECK: %[[RUNNING:.*]] = arith.trunci %[[BYTE]]
// CHECK-NOT: gpu.shuffle
// CHECK: scf.if %[[RUNNING]]
// CHECK: gpu.shuffle
func.func @f(%offsets: tensor<?xi32>, %keys: tensor<?xf32>, %picks: tensor<?xindex>, %turns: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %turn = %c0 to %turns step %c1 iter_args(%sum = %c0) -> index {
    %greatest = wf.segment_reduce max %picks by %offsets : tensor<?xindex> by tensor<?xi32>
    %best = wf.reduce %greatest : tensor<?xindex> identities [0 : index] {
    ^bb0(%a: index, %b: index):
      %key_a = tensor.extract %keys[%a] : tensor<?xf32>
      %key_b = tensor.extract %keys[%b] : tensor<?xf32>
      %wins = arith.cmpf ogt, %key_a, %key_b : f32
      %winner = arith.select %wins, %a, %b : index
      wf.yield %winner : index
    }
    %next = arith.addi %sum, %best : index
    scf.yield %next : index
  }
  return %last : index
}
