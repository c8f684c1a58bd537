// Nothing in an f64 kernel is narrowed, and shuffles move 32-bit words.

// DEFINE: %{check} = FileCheck %s --implicit-check-not=.f32 --implicit-check-not='{{ 0f[0-9A-F]{8}[,;]}}' \
// DEFINE:   --implicit-check-not='{{shfl[a-z.]*64}}'
// RUN: warpfold compile %s --strategy 'block=shuffle' -o - | %{check}
// RUN: warpfold compile %s --strategy 'block=tree_shuffle' -o - | %{check}
// RUN: warpfold compile %s --strategy 'block=shuffle grid=atomic' -o - | %{check}

// CHECK: 0d3FB999999999999A
// CHECK-COUNT-10: shfl.sync.bfly.b32
func.func @tenths(%x: tensor<?xf64>) -> (f64, f64) {
  %scaled = wf.map %x : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%xi: f64):
    %tenth = arith.constant 0.1 : f64
    %product = arith.mulf %xi, %tenth : f64
    wf.yield %product : f64
  }
  %sum = wf.reduce add %scaled : tensor<?xf64>
  %min = wf.reduce min %scaled : tensor<?xf64>
  return %sum, %min : f64, f64
}
