// A row stays on chip even if it is the only one.

// RUN: warpfold explain %s | FileCheck %s --implicit-check-not=launch
// RUN: warpfold-opt %s --wf-to-kernels | warpfold-opt --wf-defer-folds | FileCheck %s --check-prefix=ALONE
// ALONE: scf.if

!row = tensor<1x100xf32>
!v = tensor<?xf32>

// CHECK-LABEL: batch_of_one(
// CHECK: launch
// CHECK-NEXT: on_chip
func.func @batch_of_one(%x: !row) -> !row {
  %sum = wf.reduce add %x axes [1] : !row
  %sums = linalg.broadcast ins(%sum : tensor<1xf32>) outs(%x : !row) dimensions = [1]
  %y = arith.divf %x, %sums : !row
  return %y : !row
}

// CHECK-LABEL: known_to_fit(
// CHECK: launch
// CHECK-NEXT: on_chip
func.func @known_to_fit(%x: tensor<128x128xf64>) -> (tensor<128x128xf64>, f64) {
  %sum = wf.reduce add %x : tensor<128x128xf64>
  %sums = tensor.splat %sum : tensor<128x128xf64>
  %y = arith.divf %x, %sums : tensor<128x128xf64>
  return %y, %sum : tensor<128x128xf64>, f64
}

// A long one keeps its two launches, with a prologue.
// CHECK-LABEL: any_length(
// CHECK: if length(x) <= 32768:
// CHECK-COUNT-3: launch {{.*}}{{[[:space:]]+}}runs on_chip
// CHECK: else:
// CHECK: if length(x) <= 262144:
// CHECK-COUNT-2: launch
// CHECK: if length(x) <= 262144:
// CHECK-COUNT-2: launch
func.func @any_length(%x: !v) -> (!v {wf.may_alias = [0]}) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : !v
  %sum = wf.reduce add %x : !v
  %sums = tensor.splat %sum[%n] : !v
  %y = arith.divf %x, %sums : !v
  return %y : !v
}
