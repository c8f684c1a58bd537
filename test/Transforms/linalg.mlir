// RUN: warpfold-opt %s --wf-to-kernels --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s --implicit-check-not=wf.kernel

// The fill, the map and both reductions are one pass.
// CHECK-LABEL: @fused
// CHECK: wf.kernel
// CHECK-COUNT-2: wf.fold
func.func @fused(%x: tensor<?xf32>) -> (tensor<f32>, f32) {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<f32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<f32>) -> tensor<f32>
  %sizes = linalg.map { math.absf } ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>)
  %sum = linalg.reduce { arith.addf } ins(%sizes : tensor<?xf32>) outs(%init : tensor<f32>) dimensions = [0]
  %norm = wf.nrm2 %x : tensor<?xf32>
  return %sum, %norm : tensor<f32>, f32
}

// -----

func.func @horner(%x: tensor<?xf32>, %init: tensor<f32>) -> tensor<f32> {
  // expected-error @below {{must update each accumulator by one add, multiply, minimum, maximum or bitwise op}}
  %r = linalg.reduce ins(%x : tensor<?xf32>) outs(%init : tensor<f32>) dimensions = [0]
    (%element: f32, %sum: f32) {
      %doubled = arith.addf %sum, %sum : f32
      %next = arith.addf %doubled, %element : f32
      linalg.yield %next : f32
    }
  return %r : tensor<f32>
}

// -----

func.func @alternating(%x: tensor<?xf32>, %init: tensor<f32>) -> tensor<f32> {
  // expected-error @below {{must update each accumulator}}
  %r = linalg.reduce ins(%x : tensor<?xf32>) outs(%init : tensor<f32>) dimensions = [0]
    (%element: f32, %sum: f32) {
      %next = arith.subf %element, %sum : f32
      linalg.yield %next : f32
    }
  return %r : tensor<f32>
}

// -----

// CHECK-LABEL: @convolution
// CHECK: wf.kernel
func.func @convolution(%x: tensor<?xf32>, %w: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.conv_1d ins(%x, %w : tensor<?xf32>, tensor<?xf32>) outs(%y : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

func.func @many_loops(%a: tensor<?x?x?x?xf32>, %x: tensor<?xf32>) -> tensor<?xf32> {
  // expected-error @below {{has 9 loops, but a kernel has up to 8}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, a, b, c, d, e, f, g, h) -> (a, b, c, d)>,
                       affine_map<(i, a, b, c, d, e, f, g, h) -> (e, f, g, h)>,
                       affine_map<(i, a, b, c, d, e, f, g, h) -> (i)>],
      iterator_types = ["parallel", "reduction", "reduction", "reduction", "reduction",
                        "reduction", "reduction", "reduction", "reduction"]}
      ins(%a, %a : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) outs(%x : tensor<?xf32>) {
  ^bb0(%first: f32, %second: f32, %sum: f32):
    %next = math.fma %first, %second, %sum : f32
    linalg.yield %next : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

func.func @last_wins(%x: tensor<?xf32>, %init: tensor<f32>) -> tensor<f32> {
  // expected-error @below {{needs an axis in each result for each parallel loop}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["parallel"]}
      ins(%x : tensor<?xf32>) outs(%init : tensor<f32>) {
  ^bb0(%element: f32, %old: f32):
    linalg.yield %element : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

// -----

func.func @integer_softmax(%x: tensor<?xi32>) -> tensor<?xi32> {
  // expected-error @below {{is not a structured op on tensors; write it as linalg.generic}}
  %r = linalg.softmax dimension(0) ins(%x : tensor<?xi32>) outs(%x : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
