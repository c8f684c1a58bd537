// Upstream's verifier takes no static offset in an empty buffer, so the inner
// slice must not learn its source's size.

// RUN: warpfold-opt %s --wf-to-gpu | FileCheck %s

// RUN: %{npy} %t.npy f4 2 1 2
// RUN: warpfold run %s --device cpu --entry f %t.npy | FileCheck %s --check-prefix=SUM --match-full-lines
// SUM: 0

// CHECK: gpu.launch_func
func.func @f(%x: tensor<?xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %outer = tensor.extract_slice %x[0] [%c0] [2] : tensor<?xf32> to tensor<?xf32>
  %inner = tensor.extract_slice %outer[0] [%c0] [2] : tensor<?xf32> to tensor<?xf32>
  %sum = wf.reduce add %inner : tensor<?xf32>
  return %sum : f32
}
