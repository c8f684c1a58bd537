// The default unroll suits the vector that is given. With the height of a strip,
// there would be hundreds of copies of the body.

// RUN: warpfold-opt %s --wf-to-kernels --wf-schedule=vector=16 | FileCheck %s

// CHECK: schedule {{.*}} vector = 16, unroll = {{[1-8]}},
func.func @gather(%m: tensor<9x9xf32>) -> tensor<9x9xf32> {
  %c1 = arith.constant 1 : index
  %shuffled = tensor.generate {
  ^bb0(%i: index, %j: index):
    %half = arith.shrui %j, %c1 : index
    %element = tensor.extract %m[%half, %i] : tensor<9x9xf32>
    tensor.yield %element : f32
  } : tensor<9x9xf32>
  return %shuffled : tensor<9x9xf32>
}
