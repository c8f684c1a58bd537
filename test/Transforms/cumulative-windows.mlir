// A window over each prefix of a padded axis becomes a scan.

// RUN: warpfold-opt %s --wf-rewrite-idioms | FileCheck %s

#first = affine_map<(i, j, k) -> (i, j + k)>
#window = affine_map<(i, j, k) -> (k)>
#result = affine_map<(i, j, k) -> (i, j)>
#sliding = {indexing_maps = [#first, #window, #result], iterator_types = ["parallel", "parallel", "reduction"]}
!c = complex<f32>

// The identity comes by way of tensors, and so do the terms of the combiner.
// CHECK-LABEL: @sums
// CHECK: %[[SUMS:.*]] = wf.scan %arg0 axis 1 : tensor<2x9xcomplex<f32>> identities
// CHECK: complex.add
// CHECK: return %[[SUMS]]
func.func @sums(%x: tensor<2x9x!c>) -> tensor<2x9x!c> {
  %zero = arith.constant dense<(0.0, 0.0)> : tensor<!c>
  %empty = tensor.empty() : tensor<2x9x!c>
  %zeros = linalg.broadcast ins(%zero : tensor<!c>) outs(%empty : tensor<2x9x!c>) dimensions = [0, 1]
  %filling = tensor.extract %zero[] : tensor<!c>
  %padded = tensor.pad %x low[0, 8] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %filling : !c
  } : tensor<2x9x!c> to tensor<2x17x!c>
  %window = tensor.empty() : tensor<9xf32>
  %sums = linalg.generic #sliding ins(%padded, %window : tensor<2x17x!c>, tensor<9xf32>) outs(%zeros : tensor<2x9x!c>) {
  ^bb0(%term: !c, %unused: f32, %sum: !c):
    %boxed = tensor.from_elements %term : tensor<!c>
    %unboxed = tensor.extract %boxed[] : tensor<!c>
    %next = complex.add %sum, %unboxed : !c
    linalg.yield %next : !c
  } -> tensor<2x9x!c>
  return %sums : tensor<2x9x!c>
}

// CHECK-LABEL: @later_peaks
// CHECK: %[[REVERSED:.*]] = linalg.generic {{.*}} ins(%arg0 :
// CHECK: %[[PEAKS:.*]] = wf.scan %[[REVERSED]] axis 1
// CHECK: linalg.generic {{.*}} ins(%[[PEAKS]] :
// CHECK-NOT: "reduction"
func.func @later_peaks(%x: tensor<2x9xf32>, %window: tensor<9xf32>) -> tensor<2x9xf32> {
  %least = arith.constant 0xFF800000 : f32
  %start = linalg.fill ins(%least : f32) outs(%x : tensor<2x9xf32>) -> tensor<2x9xf32>
  %padded = tensor.pad %x low[0, 0] high[0, 8] {
  ^bb0(%i: index, %j: index):
    tensor.yield %least : f32
  } : tensor<2x9xf32> to tensor<2x17xf32>
  %peaks = linalg.generic #sliding ins(%padded, %window : tensor<2x17xf32>, tensor<9xf32>) outs(%start : tensor<2x9xf32>) {
  ^bb0(%term: f32, %unused: f32, %peak: f32):
    %next = arith.maximumf %peak, %term : f32
    linalg.yield %next : f32
  } -> tensor<2x9xf32>
  return %peaks : tensor<2x9xf32>
}

// CHECK-LABEL: @other_start
// CHECK-NOT: wf.scan
func.func @other_start(%x: tensor<2x9xf32>, %window: tensor<9xf32>) -> tensor<2x9xf32> {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %x low[0, 8] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<2x9xf32> to tensor<2x17xf32>
  %sums = linalg.generic #sliding ins(%padded, %window : tensor<2x17xf32>, tensor<9xf32>) outs(%x : tensor<2x9xf32>) {
  ^bb0(%term: f32, %unused: f32, %sum: f32):
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<2x9xf32>
  return %sums : tensor<2x9xf32>
}
