// Two of a loop's scalars must be written after its only kernel has read them.
// They share a launch, which needs a schedule too.

// RUN: warpfold-opt %s --wf-to-gpu | FileCheck %s

// CHECK: wf.loop
// CHECK-COUNT-2: gpu.launch_func
// CHECK-NOT: gpu.launch_func
func.func @f(%x0: tensor<?xindex>, %first: index, %turns: index) -> (tensor<?xindex>, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last:2 = scf.for %turn = %c0 to %turns step %c1
      iter_args(%x = %x0, %s = %first) -> (tensor<?xindex>, index) {
    %next = wf.map %x : tensor<?xindex> -> tensor<?xindex> {
    ^bb0(%xi: index):
      %shifted = arith.addi %xi, %s : index
      %element = arith.addi %shifted, %turn : index
      wf.yield %element : index
    }
    scf.yield %next, %turns : tensor<?xindex>, index
  }
  return %last#0, %last#1 : tensor<?xindex>, index
}
