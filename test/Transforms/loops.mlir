// RUN: warpfold-opt %s --wf-to-kernels --wf-resolve-hazards | FileCheck %s --implicit-check-not=wf.kernel

!v = tensor<?xf32>

// The counter and the test join the update, and what never changes is not carried.
// CHECK-LABEL: @counted
// CHECK: wf.kernel
// CHECK: scf.while {{.*}} : (tensor<index>, tensor<?xf32>, tensor<i1>)
// CHECK-NEXT: tensor.extract
// CHECK-NEXT: scf.condition
// CHECK: wf.kernel
// CHECK-DAG: arith.addf
// CHECK-DAG: arith.cmpi
func.func @counted(%x0: !v, %y0: !v, %n: index) -> !v {
  %c1 = arith.constant 1 : index
  %last:2 = scf.for %i = %c1 to %n step %c1 iter_args(%x = %x0, %y = %y0) -> (!v, !v) {
    %sum = arith.addf %x, %y : !v
    scf.yield %sum, %y : !v, !v
  }
  return %last#0 : !v
}

// Recomputing the product would read two vectors in each turn for one.
// CHECK-LABEL: @invariant_stays_outside
// CHECK: wf.kernel
// CHECK: arith.mulf
// CHECK: scf.while
// CHECK: wf.kernel
// CHECK-NOT: arith.mulf
// CHECK: return
func.func @invariant_stays_outside(%a: !v, %b: !v, %n: index) -> !v {
  %c1 = arith.constant 1 : index
  %product = arith.mulf %a, %b : !v
  %last = scf.for %i = %c1 to %n step %c1 iter_args(%x = %a) -> !v {
    %sum = arith.addf %x, %product : !v
    scf.yield %sum : !v
  }
  return %last : !v
}

// A sweep and its residual are one kernel. It reads its neighbours, so it runs twice a turn, and
// the copy is for an odd count.
// CHECK-LABEL: @sweeps
// CHECK: wf.kernel
// CHECK: scf.while
// CHECK: wf.kernel
// CHECK: wf.fold
// CHECK: scf.if {{.*}} -> (tensor<index>, tensor<?xf32>
// CHECK: wf.kernel
// CHECK: wf.fold
// CHECK: {{^      }}} else {
// CHECK: wf.kernel
// CHECK-NOT: wf.fold
func.func @sweeps(%u0: !v, %inner: index, %n: index, %first: f32) -> (!v, f32) {
  %c1 = arith.constant 1 : index
  %last:2 = scf.for %i = %c1 to %n step %c1 iter_args(%u = %u0, %peak = %first) -> (!v, f32) {
    %west = tensor.extract_slice %u[0] [%inner] [1] : !v to !v
    %east = tensor.extract_slice %u[2] [%inner] [1] : !v to !v
    %sum = arith.addf %west, %east : !v
    %next = tensor.insert_slice %sum into %u[1] [%inner] [1] : !v into !v
    %greatest = wf.reduce max %sum : !v
    scf.yield %next, %greatest : !v, f32
  }
  return %last#0, %last#1 : !v, f32
}
