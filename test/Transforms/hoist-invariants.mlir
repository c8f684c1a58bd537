// RUN: warpfold-opt %s --wf-to-kernels | FileCheck %s

!v = tensor<?xf32>
!m = tensor<?x?xf32>

// The map goes with its fold, and stays for the update too.
// CHECK-LABEL: @fold
// CHECK: = arith.negf
// CHECK: wf.fold
// CHECK: = math.sqrt
// CHECK: scf.while
// CHECK-NOT: = {{wf.fold|math.sqrt}}
// CHECK: = arith.negf
// CHECK-NOT: = {{wf.fold|math.sqrt}}
// CHECK: return
func.func @fold(%x0: !v, %turns: index, %b: !v) -> !v {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x0, %c0 : !v
  %last = scf.for %turn = %c0 to %turns step %c1 iter_args(%x = %x0) -> !v {
    %negated = arith.negf %b : !v
    %sum = wf.reduce add %negated : !v
    %root = math.sqrt %sum : f32
    %roots = tensor.splat %root[%n] : !v
    %scaled = arith.mulf %x, %roots : !v
    %next = arith.addf %scaled, %negated : !v
    scf.yield %next : !v
  }
  return %last : !v
}

// Fusion does not move it back into each thread of each turn.
// CHECK-LABEL: @scalar_code
// CHECK: = math.exp
// CHECK: scf.while
// CHECK-NOT: = math.exp
// CHECK: return
func.func @scalar_code(%x0: !v, %turns: index, %rate: f32) -> !v {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x0, %c0 : !v
  %last = scf.for %turn = %c0 to %turns step %c1 iter_args(%x = %x0) -> !v {
    %factor = math.exp %rate : f32
    %factors = tensor.splat %factor[%n] : !v
    %next = arith.mulf %x, %factors : !v
    scf.yield %next : !v
  }
  return %last : !v
}

// A turn reads one vector for two.
// CHECK-LABEL: @product
// CHECK: = arith.mulf
// CHECK: scf.while
// CHECK-NOT: = arith.mulf
// CHECK: return
func.func @product(%x0: !v, %turns: index, %a: !v, %b: !v) -> !v {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %turn = %c0 to %turns step %c1 iter_args(%x = %x0) -> !v {
    %product = arith.mulf %a, %b : !v
    %next = arith.addf %x, %product : !v
    scf.yield %next : !v
  }
  return %last : !v
}

// A turn would read three vectors for two.
// CHECK-LABEL: @product_of_what_is_read_anyway
// CHECK-NOT: = arith.mulf
// CHECK: scf.while
// CHECK: = arith.mulf
func.func @product_of_what_is_read_anyway(%x0: !v, %turns: index, %a: !v, %b: !v) -> !v {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %turn = %c0 to %turns step %c1 iter_args(%x = %x0) -> !v {
    %product = arith.mulf %a, %b : !v
    %less = arith.subf %x, %a : !v
    %ratio = arith.divf %less, %b : !v
    %next = arith.addf %ratio, %product : !v
    scf.yield %next : !v
  }
  return %last : !v
}

// However costly its elements, the matrix may not fit into memory.
// CHECK-LABEL: @outer_product
// CHECK-NOT: tensor.empty{{.*}} : tensor<?x?xf32>
// CHECK: scf.while
// CHECK-NOT: tensor.empty{{.*}} : tensor<?x?xf32>
// CHECK: = math.exp
func.func @outer_product(%x0: !v, %turns: index, %a: !v) -> !v {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x0, %c0 : !v
  %square = tensor.empty(%n, %n) : !m
  %rows = linalg.broadcast ins(%a : !v) outs(%square : !m) dimensions = [1]
  %columns = linalg.broadcast ins(%a : !v) outs(%square : !m) dimensions = [0]
  %last = scf.for %turn = %c0 to %turns step %c1 iter_args(%x = %x0) -> !v {
    %distances = arith.subf %rows, %columns : !m
    %weights = math.exp %distances : !m
    %xs = linalg.broadcast ins(%x : !v) outs(%square : !m) dimensions = [0]
    %terms = arith.mulf %weights, %xs : !m
    %next = wf.reduce add %terms axes [1] : !m
    scf.yield %next : !v
  }
  return %last : !v
}

// Its structure has been checked before the call.
// CHECK-LABEL: @packed_product
// CHECK: wf.fold
// CHECK: scf.while
// CHECK-NOT: wf.fold
// CHECK: return
func.func @packed_product(%x0: !v, %turns: index, %A: !wf.matrix<packed, f32, i32>, %b: !v) -> !v {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %turn = %c0 to %turns step %c1 iter_args(%x = %x0) -> !v {
    %product = wf.spmv %A, %b : !wf.matrix<packed, f32, i32>, !v
    %next = arith.addf %x, %product : !v
    scf.yield %next : !v
  }
  return %last : !v
}

// A bad column is no fault if the loop takes no turn.
// CHECK-LABEL: @wrapped_product
// CHECK-NOT: wf.fold
// CHECK: scf.while
// CHECK: wf.fold
func.func @wrapped_product(%x0: !v, %turns: index, %A: !wf.matrix<csr, f32, i32>, %b: !v) -> !v {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %turn = %c0 to %turns step %c1 iter_args(%x = %x0) -> !v {
    %product = wf.spmv %A, %b : !wf.matrix<csr, f32, i32>, !v
    %next = arith.addf %x, %product : !v
    scf.yield %next : !v
  }
  return %last : !v
}
