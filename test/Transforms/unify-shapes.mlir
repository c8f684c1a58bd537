// RUN: warpfold-opt %s --wf-normalize --wf-unify-shapes | FileCheck %s --implicit-check-not=wf.require

// The sum comes before the op that relates y to x, yet takes x's extent. The
// second op that relates them adds no requirement.
// CHECK-LABEL: @one_value_for_equal_extents
// CHECK-DAG: %[[NX:.*]] = tensor.dim %arg0
// CHECK-DAG: %[[NY:.*]] = tensor.dim %arg1
// CHECK: wf.require %{{.*}}(%[[NX]], %[[NY]] : index, index)
// CHECK-COUNT-4: wf.kernel (member %i < %[[NX]])
func.func @one_value_for_equal_extents(%x: tensor<?xf32>, %y: tensor<?xf32>)
    -> (f32, f32, tensor<?xf32>, tensor<?xf32>) {
  %top = wf.reduce max %x : tensor<?xf32>
  %sum = wf.reduce add %y : tensor<?xf32>
  %sums = arith.addf %x, %y : tensor<?xf32>
  %differences = arith.subf %y, %x : tensor<?xf32>
  return %top, %sum, %sums, %differences : f32, f32, tensor<?xf32>, tensor<?xf32>
}

// CHECK-LABEL: @a_constant_leads
// CHECK: wf.require %{{.*}}needs an extent of 8
// CHECK: wf.kernel (member %i < %c8)
func.func @a_constant_leads(%x: tensor<?xf32>) -> f32 {
  %sum = wf.reduce add %x : tensor<?xf32>
  %eight = tensor.cast %x : tensor<?xf32> to tensor<8xf32>
  return %sum : f32
}
