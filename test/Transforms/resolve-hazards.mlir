// RUN: warpfold-opt %s --wf-normalize --wf-resolve-hazards | FileCheck %s --implicit-check-not=wf.kernel

// Each element of y is read by the thread that then writes it.
// CHECK-LABEL: @over_y
// CHECK: %[[RESULT:.*]] = wf.kernel
// CHECK: return %[[RESULT]]
func.func @over_y(%A: !wf.matrix<ell, f32, i32>, %x: tensor<?xf32>, %y: tensor<?xf32>, %beta: f32)
    -> (tensor<?xf32> {wf.may_alias = [2]}) {
  %r = wf.spmv %A, %x plus %y times %beta : !wf.matrix<ell, f32, i32>, tensor<?xf32>, tensor<?xf32>
  return %r : tensor<?xf32>
}

// Other rows still need the elements of x.
// CHECK-LABEL: @over_x
// CHECK: %[[PRODUCT:.*]] = wf.kernel
// CHECK: %[[COPY:.*]] = wf.kernel
// CHECK-NEXT: = %[[PRODUCT]][%i]
// CHECK: return %[[COPY]]
func.func @over_x(%A: !wf.matrix<ell, f32, i32>, %x: tensor<?xf32>) -> (tensor<?xf32> {wf.may_alias = [1]}) {
  %r = wf.spmv %A, %x : !wf.matrix<ell, f32, i32>, tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @read_by_a_later_kernel
// CHECK: %[[NEGATED:.*]] = wf.kernel
// CHECK: wf.kernel
// CHECK: wf.fold
// CHECK: %[[COPY:.*]] = wf.kernel
// CHECK-NEXT: = %[[NEGATED]][%i]
// CHECK: return %[[COPY]],
func.func @read_by_a_later_kernel(%x: tensor<?xf32>) -> (tensor<?xf32> {wf.may_alias = [0]}, f32) {
  %negated = arith.negf %x : tensor<?xf32>
  %sum = wf.reduce add %x : tensor<?xf32>
  return %negated, %sum : tensor<?xf32>, f32
}
