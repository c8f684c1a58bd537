// Threads that share no group never meet.

// RUN: warpfold compile %s --strategy 'vector=2 unroll=2' -o - \
// RUN:   | FileCheck %s --implicit-check-not=shfl --implicit-check-not=bar. --implicit-check-not=.shared

// CHECK: .entry short_rows
// CHECK: st.global
func.func @short_rows(%m: tensor<1000000x3xf32>) -> tensor<1000000xf32> {
  %sums = wf.reduce add %m axes [1] : tensor<1000000x3xf32>
  return %sums : tensor<1000000xf32>
}
