// Every layout and semiring prints and reparses.

// RUN: warpfold-opt %s | warpfold-opt | FileCheck %s

func.func @f(%A: !wf.matrix<csr, bf16, i64>, %B: !wf.matrix<sell, i8, i32>,
             %C: !wf.matrix<packed, f64, i32>, %x: tensor<?xf64>, %seen: tensor<?xi1>) {
  // CHECK: wf.spmv min_plus %{{.*}} : !wf.matrix<csr, bf16, i64>, tensor<?xf64>
  wf.spmv min_plus %A, %x : !wf.matrix<csr, bf16, i64>, tensor<?xf64>
  // CHECK: wf.spmv or_and %{{.*}} : !wf.matrix<sell, i8, i32>, tensor<?xi1>
  wf.spmv or_and %B, %seen : !wf.matrix<sell, i8, i32>, tensor<?xi1>
  // CHECK: wf.diagonal %{{.*}} : !wf.matrix<packed, f64, i32>
  wf.diagonal %C : !wf.matrix<packed, f64, i32>
  // CHECK: tensor<?xf64> identity 0 : i32 add {
  // CHECK: } mul {
  wf.spmv %C, %x : !wf.matrix<packed, f64, i32>, tensor<?xf64> identity 0 : i32 add {
  ^bb0(%a: i32, %b: i32):
    %sum = arith.addi %a, %b : i32
    wf.yield %sum : i32
  } mul {
  ^bb0(%entry: f64, %xj: f64):
    %one = arith.constant 1 : i32
    wf.yield %one : i32
  }
  return
}
