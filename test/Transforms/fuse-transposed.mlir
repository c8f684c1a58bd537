// A fold ranges over a transposed matrix as that lies.
//
// RUN: warpfold-opt %s --wf-to-kernels | FileCheck %s --implicit-check-not=wf.kernel

!v = tensor<?xf32>
!m = tensor<?x?xf32>

// The rows of the transpose are summed as the columns that they are.
// CHECK-LABEL: @transposed
// CHECK: wf.kernel (member %i < %{{.*}}, group %j < %{{.*}})
// CHECK-NEXT: %arg0[%i, %j]
func.func @transposed(%V: !m) -> !v {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %V, %c0 : !m
  %n = tensor.dim %V, %c1 : !m
  %room = tensor.empty(%n, %m) : !m
  %T = linalg.transpose ins(%V : !m) outs(%room : !m) permutation = [1, 0]
  %sums = wf.reduce add %T axes [1] : !m
  return %sums : !v
}
