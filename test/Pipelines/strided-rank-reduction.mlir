// As a subview, this slice would leave it open which axis it drops.

// RUN: warpfold-opt %s --wf-to-gpu | FileCheck %s

// CHECK-COUNT-1: gpu.launch_func
// CHECK-NOT: gpu.launch_func
func.func @f(%x: tensor<?x5x15xi64>, %step: index) -> tensor<1x?xi64> {
  %c4 = arith.constant 4 : index
  %row = tensor.extract_slice %x[0, 0, 1] [1, 1, %c4] [1, 3, %step]
      : tensor<?x5x15xi64> to tensor<1x?xi64>
  return %row : tensor<1x?xi64>
}
