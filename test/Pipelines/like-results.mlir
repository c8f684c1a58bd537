// CSE gives results of one type the same tensor.empty. Each still gets a buffer.

// RUN: warpfold-opt %s --wf-to-gpu | FileCheck %s

// CHECK: wf.result %arg1[]
// CHECK: wf.result %arg2[]
func.func @range(%x: tensor<?xf32>) -> (f32, f32) {
  %min = wf.reduce min %x : tensor<?xf32>
  %max = wf.reduce max %x : tensor<?xf32>
  return %min, %max : f32, f32
}
