// RUN: warpfold-opt %s --wf-normalize --wf-split-complex | FileCheck %s

// A fold takes the two parts, and only the kernel's result is whole again.
// CHECK-LABEL: func @sum
// CHECK: %[[RE:.*]] = complex.re
// CHECK: %[[IM:.*]] = complex.im
// CHECK: %[[SUM:.*]]:2 = wf.fold members %[[RE]], %[[IM]] : f32, f32
// CHECK-NEXT: ^bb0
// CHECK-NEXT: arith.addf
// CHECK-NEXT: arith.addf
// CHECK-NEXT: wf.yield
// CHECK: complex.create %[[SUM]]#0, %[[SUM]]#1
func.func @sum(%x: tensor<?xcomplex<f32>>) -> complex<f32> {
  %sum = wf.reduce add %x : tensor<?xcomplex<f32>>
  return %sum : complex<f32>
}

// A real entry takes two products, and not four.
// CHECK-LABEL: func @scale
// CHECK-COUNT-2: arith.mulf
// CHECK-NOT: arith.mulf
// CHECK: return
func.func @scale(%A: !wf.matrix<csr, f32, i32>, %x: tensor<?xcomplex<f32>>) -> tensor<?xcomplex<f32>> {
  %y = wf.spmv %A, %x : !wf.matrix<csr, f32, i32>, tensor<?xcomplex<f32>>
  return %y : tensor<?xcomplex<f32>>
}

// CHECK-LABEL: func @orbit
// CHECK: scf.for {{.*}} -> (f64, f64)
// CHECK-NOT: complex
// CHECK: scf.yield
func.func @orbit(%z0: complex<f64>, %n: index) -> complex<f64> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%z = %z0) -> complex<f64> {
    %square = complex.mul %z, %z : complex<f64>
    scf.yield %square : complex<f64>
  }
  return %last : complex<f64>
}
