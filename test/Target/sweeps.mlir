// A row that fits on chip takes one launch, in which a thread loads each of its
// elements once and computes each power once. Here it has two elements.

// DEFINE: %{strategy} = threads=32 vector=1 unroll=2
// RUN: warpfold compile %s --strategy '%{strategy}' -o - | FileCheck %s --implicit-check-not='"launch"' \
// RUN:   --implicit-check-not=.entry --implicit-check-not=ld.global --implicit-check-not=st.global \
// RUN:   --implicit-check-not=.local
// RUN: warpfold-opt %s --wf-to-gpu='%{strategy}' | grep math.exp | count 2

// CHECK-COUNT-2: "op":"launch"

!rows = tensor<1000x64xf32>
!each = tensor<1000xf32>

func.func private @spread(%each: !each, %like: !rows) -> !rows {
  %wide = linalg.broadcast ins(%each : !each) outs(%like : !rows) dimensions = [1]
  return %wide : !rows
}

func.func private @means(%x: !rows) -> !rows {
  %counts = arith.constant dense<64.0> : !each
  %sums = wf.reduce add %x axes [1] : !rows
  %means = arith.divf %sums, %counts : !each
  %wide = call @spread(%means, %x) : (!each, !rows) -> !rows
  return %wide : !rows
}

// CHECK: .entry softmax_0(
// CHECK-COUNT-2: ld.global
// CHECK-COUNT-2: st.global
func.func @softmax(%x: !rows) -> !rows {
  %peaks = wf.reduce max %x axes [1] : !rows
  %wide_peaks = call @spread(%peaks, %x) : (!each, !rows) -> !rows
  %shifted = arith.subf %x, %wide_peaks : !rows
  %powers = math.exp %shifted : !rows
  %sums = wf.reduce add %powers axes [1] : !rows
  %wide_sums = call @spread(%sums, %x) : (!each, !rows) -> !rows
  %shares = arith.divf %powers, %wide_sums : !rows
  return %shares : !rows
}

// CHECK: .entry layer_norm_0(
// CHECK-COUNT-2: ld.global
// CHECK-COUNT-2: st.global
func.func @layer_norm(%x: !rows) -> !rows {
  %means = call @means(%x) : (!rows) -> !rows
  %deviations = arith.subf %x, %means : !rows
  %squares = arith.mulf %deviations, %deviations : !rows
  %variances = call @means(%squares) : (!rows) -> !rows
  %sizes = math.sqrt %variances : !rows
  %y = arith.divf %deviations, %sizes : !rows
  return %y : !rows
}
