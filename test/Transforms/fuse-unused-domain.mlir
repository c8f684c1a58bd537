// RUN: warpfold-opt %s --wf-fuse | FileCheck %s

// Without its elements, a map's scalar code needs no domain.
// CHECK: wf.kernel ()
func.func @f(%x: tensor<?xf32>, %n: index, %a: f32) -> tensor<f32> {
  %elements = tensor.empty(%n) : tensor<?xf32>
  %scalar = tensor.empty() : tensor<f32>
  %copy, %square = wf.kernel (member %i < %n)
      ins(%xi = %x[%i] : tensor<?xf32>, %own = %a : f32)
      outs(%elements[%i] : tensor<?xf32>, %scalar[] : tensor<f32>) {
    %product = arith.mulf %own, %own : f32
    wf.yield %xi, %product : f32, f32
  }
  return %square : tensor<f32>
}
