// RUN: warpfold-opt %s --wf-to-kernels --wf-schedule=grid=two_phase --wf-split-phases \
// RUN:   | FileCheck %s --implicit-check-not=wf.kernel --implicit-check-not=math.sqrt

// The code after the fold runs in the only block, or in the finish.
// CHECK-LABEL: @two_phases
// CHECK: scf.if
// CHECK:   wf.kernel
// CHECK:   outs(%[[RESULT:.*]][] : tensor<f32>)
// CHECK:   math.sqrt
// CHECK: } else {
// CHECK:   %[[PARTIALS:.*]] = wf.kernel
// CHECK:   outs(%{{.*}}[part] : tensor<?xf32>)
// CHECK:   wf.kernel
// CHECK-NEXT: = %[[PARTIALS]][%i]
// CHECK-NEXT: outs(%[[RESULT]][] : tensor<f32>)
// CHECK:   wf.fold members
// CHECK:   math.sqrt
func.func @two_phases(%x: tensor<?xf32>) -> f32 {
  %sum = wf.reduce add %x : tensor<?xf32>
  %root = math.sqrt %sum : f32
  return %root : f32
}

// CHECK-LABEL: @one_block_suffices
// CHECK-NOT: scf.if
// CHECK: wf.kernel
func.func @one_block_suffices(%x: tensor<32xf32>) -> f32 {
  %sum = wf.reduce add %x : tensor<32xf32>
  return %sum : f32
}

// CHECK-LABEL: @a_map_is_not_cut
// CHECK-NOT: scf.if
// CHECK: wf.kernel
func.func @a_map_is_not_cut(%x: tensor<?xf32>) -> tensor<?xf32> {
  %negated = arith.negf %x : tensor<?xf32>
  return %negated : tensor<?xf32>
}

// The atomics start from the identity, whatever the buffer held.
// CHECK-LABEL: @atomic
// CHECK: %[[START:.*]] = wf.kernel ()
// CHECK: %[[INFINITY:.*]] = arith.constant 0x7F800000 : f32
// CHECK: wf.yield %[[INFINITY]]
// CHECK: %[[MIN:.*]] = wf.kernel (member
// CHECK: outs(%[[START]][] : tensor<f32>)
// CHECK: wf.kernel ()
// CHECK-NEXT: = %[[MIN]][]
// CHECK: math.sqrt
func.func @atomic(%x: tensor<?xf32>) -> f32 {
  %min = wf.reduce min %x {strategy = #wf.strategy<grid = atomic>} : tensor<?xf32>
  %root = math.sqrt %min : f32
  return %root : f32
}
