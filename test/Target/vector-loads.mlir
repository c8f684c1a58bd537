// The loop over whole tiles has several 16-byte loads in flight: no label ($) or
// condition (@) stands between them, as one does in the last, partial tile.

// RUN: warpfold compile %s -o - | FileCheck %s

// CHECK-LABEL: .entry f32_sum
// CHECK: ld.global.v4.b32{{([^$@]|[[:space:]])*}}ld.global.v4.b32
func.func @f32_sum(%x: tensor<?xf32>) -> f32 {
  %sum = wf.reduce add %x {strategy = #wf.strategy<vector = 4, unroll = 2>} : tensor<?xf32>
  return %sum : f32
}

// CHECK-LABEL: .entry f64_sum
// CHECK: ld.global.v2.b64{{([^$@]|[[:space:]])*}}ld.global.v2.b64
func.func @f64_sum(%x: tensor<?xf64>) -> f64 {
  %sum = wf.reduce add %x {strategy = #wf.strategy<vector = 2, unroll = 2>} : tensor<?xf64>
  return %sum : f64
}

// LLVM merges the aligned and the unaligned path if they are alike enough.
// CHECK-LABEL: .entry dot_without_unrolling
// CHECK: ld.global.v4.b32{{([^$@]|[[:space:]])*}}ld.global.v4.b32
func.func @dot_without_unrolling(%x: tensor<?xf32>, %y: tensor<?xf32>) -> f32 {
  %products = arith.mulf %x, %y : tensor<?xf32>
  %sum = wf.reduce add %products {strategy = #wf.strategy<vector = 4, unroll = 1>} : tensor<?xf32>
  return %sum : f32
}

// The defaults load as widely for narrow elements, and across columns.
// CHECK-LABEL: .entry bf16_sum
// CHECK-NOT: .entry
// CHECK: ld.global.{{v4.b32|v2.b64}}
func.func @bf16_sum(%x: tensor<?xbf16>) -> bf16 {
  %sum = wf.reduce add %x : tensor<?xbf16>
  return %sum : bf16
}

// CHECK-LABEL: .entry i8_sum
// CHECK-NOT: .entry
// CHECK: ld.global.{{v4.b32|v2.b64}}
func.func @i8_sum(%k: tensor<?xi8>) -> i8 {
  %sum = wf.reduce add %k : tensor<?xi8>
  return %sum : i8
}

// CHECK-LABEL: .entry column_sums
// CHECK-NOT: .entry
// CHECK: ld.global.v4.b32
func.func @column_sums(%m: tensor<?x?xf32>) -> tensor<?xf32> {
  %sums = wf.reduce add %m axes [0] : tensor<?x?xf32>
  return %sums : tensor<?xf32>
}

// An increment that turns out to be 1 takes the same path, by default.
// RUN: warpfold compile %{kernels}/blas.mlir -o - | FileCheck %s --check-prefix=ASUM
// ASUM: .entry asum_f32
// ASUM: ld.global.v4.b32
// ASUM: .entry asum_f64
// ASUM: ld.global.v2.b64
