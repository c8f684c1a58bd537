// RUN: warpfold-opt %s --wf-normalize --wf-bufferize --canonicalize | FileCheck %s \
// RUN:   --implicit-check-not=memref.alloc --implicit-check-not=memref.copy

// CHECK-LABEL: @results_become_arguments
// CHECK-SAME: (%[[X:.*]]: memref<?xf32>, %[[Y:.*]]: memref<?xf32>, %[[SUM:.*]]: memref<f32>) {
// CHECK: wf.result %[[Y]][%{{.*}}] {may_alias = array<i32: 0>}
// CHECK: outs(%[[Y]][%i]
// CHECK: wf.result %[[SUM]][]
// CHECK: outs(%[[SUM]][]
func.func @results_become_arguments(%x: tensor<?xf32>) -> (tensor<?xf32> {wf.may_alias = [0]}, f32) {
  %y = arith.negf %x : tensor<?xf32>
  %sum = wf.reduce add %y : tensor<?xf32>
  return %y, %sum : tensor<?xf32>, f32
}

// CHECK-LABEL: @temporary
// CHECK: %[[TEMPORARY:.*]] = memref.alloc
// CHECK: outs(%[[TEMPORARY]][%i]
// CHECK: = %[[TEMPORARY]][%i]
func.func @temporary(%x: tensor<?xf32>) -> f32 {
  %y = arith.negf %x : tensor<?xf32>
  %sum = wf.reduce add %y : tensor<?xf32>
  return %sum : f32
}

// Rows may be padded, and a slice is a view.
// CHECK-LABEL: @slice
// CHECK-SAME: %arg0: memref<?x?xf32, strided<[?, 1]>>
// CHECK: %[[VIEW:.*]] = memref.subview %arg0
// CHECK: = %[[VIEW]][%i, %j]
func.func @slice(%m: tensor<?x?xf32>) -> f32 {
  %corner = tensor.extract_slice %m[1, 1] [4, 4] [1, 2] : tensor<?x?xf32> to tensor<4x4xf32>
  %sum = wf.reduce add %corner : tensor<4x4xf32>
  return %sum : f32
}
