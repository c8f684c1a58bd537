// RUN: warpfold-opt %s --wf-normalize --wf-unify-shapes --wf-prove-indices --wf-fuse -o %t
// RUN: FileCheck %s < %t --check-prefixes=BOTH,STRUCTURED --implicit-check-not=wf.check
// RUN: warpfold-opt %t --wf-rotate-loops | warpfold-opt --wf-fuse \
// RUN:   | FileCheck %s --check-prefixes=BOTH,ROTATED --implicit-check-not=wf.kernel

!v = tensor<?xf32>

// The bounds last through fusion, and prove the gather at the counter.
// BOTH-LABEL: @counted
// STRUCTURED: %[[N:.*]] = tensor.dim %arg1
// STRUCTURED: scf.for %[[I:.*]] = %c0{{.*}} to %[[N]] step %c1{{.*}} -> (tensor<?xf32>)
// STRUCTURED: wf.kernel
// STRUCTURED-NEXT: = %[[I]] : index
// ROTATED: wf.kernel
// ROTATED: scf.while {{.*}} : (tensor<index>, tensor<?xf32>, tensor<i1>)
// ROTATED: ^bb0(%[[I:.*]]: tensor<index>,
// ROTATED: wf.kernel
// ROTATED-NEXT: = %[[I]][] : tensor<index>
func.func @counted(%x0: !v, %weights: !v) -> !v {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %weights, %c0 : !v
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%x = %x0) -> !v {
    %weight = tensor.extract %weights[%i] : !v
    %next = wf.map %x : !v -> !v {
    ^bb0(%element: f32):
      %scaled = arith.mulf %element, %weight : f32
      wf.yield %scaled : f32
    }
    scf.yield %next : !v
  }
  return %last : !v
}

// The test joins the copy before the loop, and the update in it. Only the test needs the peak.
// BOTH-LABEL: @tested
// STRUCTURED: scf.while {{.*}} : (tensor<?xf32>, tensor<f32>)
// STRUCTURED: arith.cmpf
// STRUCTURED: scf.condition
// ROTATED: wf.kernel
// ROTATED: arith.cmpf
// ROTATED: scf.while {{.*}} : (tensor<?xf32>, tensor<i1>)
// ROTATED-NEXT: tensor.extract
// ROTATED-NEXT: scf.condition
// ROTATED: wf.kernel
// ROTATED: wf.fold
// ROTATED: arith.cmpf
func.func @tested(%x0: !v, %first: f32, %bound: f32) -> !v {
  %last:2 = scf.while (%x = %x0, %peak = %first) : (!v, f32) -> (!v, f32) {
    %again = arith.cmpf ogt, %peak, %bound : f32
    scf.condition(%again) %x, %peak : !v, f32
  } do {
  ^bb0(%x: !v, %old: f32):
    %next = arith.mulf %x, %x : !v
    %peak = wf.reduce max %next : !v
    scf.yield %next, %peak : !v, f32
  }
  return %last#0 : !v
}

// The fold of the test joins the first kernel, though the count is the second's.
// BOTH-LABEL: @test_folds
// ROTATED: wf.kernel
// ROTATED: scf.while
// ROTATED: wf.kernel
// ROTATED: wf.fold
// ROTATED: wf.fold
// ROTATED: wf.kernel
// ROTATED-NOT: wf.fold
// ROTATED: return
func.func @test_folds(%x0: !v, %bound: f32, %most: index) -> !v {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x0, %c0 : !v
  %last:3 = scf.while (%x = %x0, %y = %x0, %count = %c0) : (!v, !v, index) -> (!v, !v, index) {
    %peak = wf.reduce max %x : !v
    %large = arith.cmpf ogt, %peak, %bound : f32
    %early = arith.cmpi slt, %count, %most : index
    %again = arith.andi %large, %early : i1
    scf.condition(%again) %x, %y, %count : !v, !v, index
  } do {
  ^bb0(%x: !v, %y: !v, %count: index):
    %product = arith.mulf %x, %y : !v
    %sum = wf.reduce add %product : !v
    %sums = tensor.splat %sum[%n] : !v
    %scaled = arith.divf %y, %sums : !v
    %more = arith.addi %count, %c1 : index
    scf.yield %product, %scaled, %more : !v, !v, index
  }
  return %last#0 : !v
}

// A test that makes part of the state joins the body at once.
// BOTH-LABEL: @half_a_turn
// STRUCTURED: arith.mulf
// STRUCTURED: scf.while
// STRUCTURED-NEXT: tensor.extract
// STRUCTURED-NEXT: scf.condition
// ROTATED: wf.kernel
// ROTATED: scf.while {{.*}} : (tensor<?xf32>, tensor<i1>)
// ROTATED: wf.kernel
func.func @half_a_turn(%x0: !v, %bound: f32) -> !v {
  %last = scf.while (%x = %x0) : (!v) -> !v {
    %next = arith.mulf %x, %x : !v
    %peak = wf.reduce max %next : !v
    %again = arith.cmpf ogt, %peak, %bound : f32
    scf.condition(%again) %next : !v
  } do {
  ^bb0(%x: !v):
    scf.yield %x : !v
  }
  return %last : !v
}
