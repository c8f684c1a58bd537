// Fusion does not repeat costly work.
//
// RUN: warpfold-opt %s --wf-to-kernels | FileCheck %s --implicit-check-not=wf.kernel

!v = tensor<?xf32>
!m = tensor<?x?xf32>

func.func private @iterate(%first: f32, %turns: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %turn = %c0 to %turns step %c1 iter_args(%s = %first) -> f32 {
    %square = arith.mulf %s, %s : f32
    scf.yield %square : f32
  }
  return %last : f32
}

func.func private @looping(%x: !v, %turns: index) -> !v {
  %y = wf.map %x : !v -> !v {
  ^bb0(%xi: f32):
    %yi = func.call @iterate(%xi, %turns) : (f32, index) -> f32
    wf.yield %yi : f32
  }
  return %y : !v
}

// CHECK-LABEL: @read_once
// CHECK: wf.kernel
// CHECK: scf.for
// CHECK: wf.fold
func.func @read_once(%x: !v, %turns: index, %n: index) -> f32 {
  %y = call @looping(%x, %turns) : (!v, index) -> !v
  %odd = tensor.extract_slice %y[1] [%n] [2] : !v to !v
  %sum = wf.reduce add %odd : !v
  return %sum : f32
}

// CHECK-LABEL: @stride_may_be_zero
// CHECK-COUNT-2: wf.kernel
// CHECK-NOT: scf.for
func.func @stride_may_be_zero(%x: !v, %turns: index, %n: index, %stride: index) -> !v {
  %y = call @looping(%x, %turns) : (!v, index) -> !v
  %some = tensor.extract_slice %y[0] [%n] [%stride] : !v to !v
  return %some : !v
}

// CHECK-LABEL: @repeated_index
// CHECK-COUNT-2: wf.kernel
// CHECK-NOT: scf.for
func.func @repeated_index(%x: !v, %turns: index, %n: index) -> !v {
  %y = call @looping(%x, %turns) : (!v, index) -> !v
  %c1000 = arith.constant 1000 : index
  %stretched = tensor.generate %n {
  ^bb0(%i: index):
    %j = arith.divui %i, %c1000 : index
    %yj = tensor.extract %y[%j] : !v
    tensor.yield %yj : f32
  } : !v
  return %stretched : !v
}

// Eight functions cost too much to risk, even without a loop.
// CHECK-LABEL: @table
// CHECK-COUNT-2: wf.kernel
// CHECK-NOT: math.sin
func.func @table(%x: !v, %keys: tensor<?xindex>) -> !v {
  %0 = math.sin %x : !v
  %1 = math.sin %0 : !v
  %2 = math.sin %1 : !v
  %3 = math.sin %2 : !v
  %4 = math.sin %3 : !v
  %5 = math.sin %4 : !v
  %6 = math.sin %5 : !v
  %7 = math.sin %6 : !v
  %found = wf.map %keys : tensor<?xindex> -> !v {
  ^bb0(%key: index):
    %entry = tensor.extract %7[%key] : !v
    wf.yield %entry : f32
  }
  return %found : !v
}

// The condition varies with the row, but the gather does not.
// CHECK-LABEL: @under_a_condition
// CHECK-COUNT-2: wf.kernel
// CHECK-NOT: math.sqrt
func.func @under_a_condition(%x: !v, %n: index) -> !m {
  %y = math.sqrt %x : !v
  %zero = arith.constant 0.0 : f32
  %triangle = tensor.generate %n, %n {
  ^bb0(%i: index, %j: index):
    %below = arith.cmpi ult, %j, %i : index
    %entry = scf.if %below -> f32 {
      %yj = tensor.extract %y[%j] : !v
      scf.yield %yj : f32
    } else {
      scf.yield %zero : f32
    }
    tensor.yield %entry : f32
  } : !m
  return %triangle : !m
}

// CHECK-LABEL: @in_a_combiner
// CHECK-COUNT-2: wf.kernel
// CHECK-NOT: scf.for
func.func @in_a_combiner(%x: !v, %turns: index, %keys: tensor<?xindex>) -> index {
  %y = call @looping(%x, %turns) : (!v, index) -> !v
  %best = wf.reduce %keys : tensor<?xindex> identities [0 : index] {
  ^bb0(%a: index, %b: index):
    %ya = tensor.extract %y[%a] : !v
    %yb = tensor.extract %y[%b] : !v
    %wins = arith.cmpf ogt, %ya, %yb : f32
    %better = arith.select %wins, %a, %b : index
    wf.yield %better : index
  }
  return %best : index
}

// CHECK-LABEL: @for_each_member
// CHECK-COUNT-2: wf.kernel
// CHECK-NOT: scf.for
func.func @for_each_member(%x: !v, %turns: index, %a: !m) -> !v {
  %y = call @looping(%x, %turns) : (!v, index) -> !v
  %spread = linalg.broadcast ins(%y : !v) outs(%a : !m) dimensions = [1]
  %product = arith.mulf %a, %spread : !m
  %sums = wf.reduce add %product axes [1] : !m
  return %sums : !v
}

// CHECK-LABEL: @for_each_group
// CHECK: wf.kernel
// CHECK: scf.for
func.func @for_each_group(%x: !v, %turns: index, %a: !m) -> !v {
  %y = call @looping(%x, %turns) : (!v, index) -> !v
  %sums = wf.reduce add %a axes [1] : !m
  %product = arith.mulf %sums, %y : !v
  return %product : !v
}

// CHECK-LABEL: @scalar_loop
// CHECK-COUNT-2: wf.kernel
// CHECK-NOT: scf.for
func.func @scalar_loop(%s: f32, %turns: index, %n: index) -> !v {
  %t = call @iterate(%s, %turns) : (f32, index) -> f32
  %filled = tensor.splat %t[%n] : !v
  return %filled : !v
}

// RUN: warpfold-opt %s --wf-to-kernels --wf-defer-folds | FileCheck %s --check-prefix=DEFERRED
// CHECK-LABEL: @loop_after_a_fold
// CHECK-COUNT-2: wf.kernel
// DEFERRED-LABEL: @loop_after_a_fold
// DEFERRED: scf.for
// DEFERRED: wf.kernel
// DEFERRED-NOT: scf.for
func.func @loop_after_a_fold(%x: !v, %turns: index, %n: index) -> !v {
  %sum = wf.reduce add %x : !v
  %t = call @iterate(%sum, %turns) : (f32, index) -> f32
  %filled = tensor.splat %t[%n] : !v
  return %filled : !v
}
