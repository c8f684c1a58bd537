// RUN: warpfold-opt %s --wf-to-kernels --wf-schedule --wf-defer-folds --wf-protect-scalars \
// RUN:   | warpfold-opt | FileCheck %s --implicit-check-not=wf.kernel

!v = tensor<?xf32>

// CHECK-LABEL: @into_the_reader
// CHECK: %[[PARTIALS:.*]] = wf.kernel
// CHECK: outs(%{{.*}}[part] : tensor<?xf32>)
// CHECK: wf.kernel
// CHECK: = %[[PARTIALS]] : tensor<?xf32>
// CHECK: wf.fold partials
// CHECK: math.sqrt
// CHECK: arith.divf
func.func @into_the_reader(%x: !v) -> !v {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : !v
  %sum = wf.reduce add %x : !v
  %root = math.sqrt %sum : f32
  %roots = tensor.splat %root[%n] : !v
  %scaled = arith.divf %x, %roots : !v
  return %scaled : !v
}

// Each of a product's many blocks would fold the partials.
// CHECK-LABEL: @not_into_a_product
// CHECK: wf.kernel
// CHECK: outs(%{{.*}}[] : tensor<f32>)
// CHECK: wf.kernel
// CHECK-NOT: partials
func.func @not_into_a_product(%A: !wf.matrix<ell, f32, i32>, %x: !v) -> !v {
  %sum = wf.reduce add %x : !v
  %y = wf.spmv %A, %x times %sum : !wf.matrix<ell, f32, i32>, !v
  return %y : !v
}

// The second kernel both needs the old sum and stores the new, so the first hands the old one on.
// CHECK-LABEL: @old_scalar_is_handed_on
// CHECK: wf.kernel
// CHECK: ^bb0(%{{.*}}: tensor<index>, %{{.*}}: tensor<?xf32>, %[[OLD:.*]]: tensor<f32>, %{{.*}}: tensor<i1>)
// CHECK: wf.kernel
// CHECK: = %[[OLD]][]
// CHECK: wf.kernel
// CHECK-NOT: %[[OLD]]
// CHECK: wf.fold partials
func.func @old_scalar_is_handed_on(%x0: !v, %first: f32, %turns: index) -> !v {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x0, %c0 : !v
  %last:2 = scf.for %i = %c0 to %turns step %c1 iter_args(%x = %x0, %old = %first) -> (!v, f32) {
    %sum = wf.reduce add %x : !v
    %ratio = arith.divf %sum, %old : f32
    %ratios = tensor.splat %ratio[%n] : !v
    %next = arith.mulf %x, %ratios : !v
    scf.yield %next, %sum : !v, f32
  }
  return %last#0 : !v
}
