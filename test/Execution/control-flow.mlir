// Loops and branches over tensors. All arithmetic is on integers, so results are exact.

!v = tensor<?xi64>

// x = 3 x + i, for each i of a range.
func.func @counted(%x0: !v, %begin: i32, %end: i32, %step: i32) -> (!v {wf.may_alias = [0]}) {
  %three = arith.constant 3 : i64
  %last = scf.for %i = %begin to %end step %step iter_args(%x = %x0) -> !v : i32 {
    %wide = arith.extsi %i : i32 to i64
    %next = wf.map %x : !v -> !v {
    ^bb0(%xi: i64):
      %tripled = arith.muli %xi, %three : i64
      %sum = arith.addi %tripled, %wide : i64
      wf.yield %sum : i64
    }
    scf.yield %next : !v
  }
  return %last : !v
}

// Each turn passes its tensors and its scalars on crosswise.
func.func @fibonacci(%a0: !v, %b0: !v, %turns: index) -> (!v, !v, i64, i64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %last:4 = scf.for %i = %c0 to %turns step %c1
      iter_args(%a = %a0, %b = %b0, %s = %zero, %t = %one) -> (!v, !v, i64, i64) {
    %c = arith.addi %a, %b : !v
    %u = arith.addi %s, %t : i64
    scf.yield %b, %c, %t, %u : !v, !v, i64, i64
  }
  return %last#0, %last#1, %last#2, %last#3 : !v, !v, i64, i64
}

// Each element takes its right neighbour's value plus the sum of all. It cannot do so in place.
func.func @rotate(%x0: !v, %turns: index) -> (!v {wf.may_alias = [0]}, i64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %last:2 = scf.for %turn = %c0 to %turns step %c1 iter_args(%x = %x0, %sum = %zero) -> (!v, i64) {
    %n = tensor.dim %x, %c0 : !v
    %next = tensor.generate %n {
    ^bb0(%i: index):
      %right = arith.addi %i, %c1 : index
      %wrapped = arith.remui %right, %n : index
      %neighbour = tensor.extract %x[%wrapped] : !v
      %element = arith.addi %neighbour, %sum : i64
      tensor.yield %element : i64
    } : !v
    %total = wf.reduce add %next : !v
    scf.yield %next, %total : !v, i64
  }
  return %last#0, %last#1 : !v, i64
}

// The test reduces the tensor itself, and hands the body what it found.
func.func @halve_until(%x0: !v, %limit: i64) -> (!v, i64, i64) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %last:3 = scf.while (%x = %x0, %k = %zero) : (!v, i64) -> (!v, i64, i64) {
    %peak = wf.reduce max %x : !v
    %high = arith.cmpi sgt, %peak, %limit : i64
    scf.condition(%high) %x, %peak, %k : !v, i64, i64
  } do {
  ^bb0(%x: !v, %peak: i64, %k: i64):
    %half = arith.shrsi %peak, %one : i64
    %next = wf.map %x : !v -> !v {
    ^bb0(%xi: i64):
      %clipped = arith.minsi %xi, %half : i64
      wf.yield %clipped : i64
    }
    %k1 = arith.addi %k, %one : i64
    scf.yield %next, %k1 : !v, i64
  }
  return %last#0, %last#1, %last#2 : !v, i64, i64
}

// Doubles x if its sum is odd, and else adds that sum; which an inner loop does `turn` times over.
func.func @nested(%x0: !v, %turns: index) -> !v {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %turn = %c0 to %turns step %c1 iter_args(%x = %x0) -> !v {
    %sum = wf.reduce add %x : !v
    %odd = arith.trunci %sum : i64 to i1
    %next = scf.if %odd -> !v {
      %doubled = arith.addi %x, %x : !v
      scf.yield %doubled : !v
    } else {
      %raised = scf.for %again = %c0 to %turn step %c1 iter_args(%y = %x) -> !v {
        %higher = wf.map %y : !v -> !v {
        ^bb0(%yi: i64, %i: index):
          %position = arith.index_cast %i : index to i64
          %shifted = arith.addi %yi, %position : i64
          %element = arith.addi %shifted, %sum : i64
          wf.yield %element : i64
        }
        scf.yield %higher : !v
      }
      scf.yield %raised : !v
    }
    scf.yield %next : !v
  }
  return %last : !v
}

// The side that is not taken would read far outside x.
func.func @guarded(%x: !v, %at: index, %inside: i1) -> (!v, i64) {
  %none = arith.constant -1 : i64
  %result:2 = scf.if %inside -> (!v, i64) {
    %element = tensor.extract %x[%at] : !v
    %squares = arith.muli %x, %x : !v
    scf.yield %squares, %element : !v, i64
  } else {
    scf.yield %x, %none : !v, i64
  }
  return %result#0, %result#1 : !v, i64
}

// Row sums and their greatest, in a loop: both need a launch to finish them.
func.func @rows(%m0: tensor<?x?xi64>, %turns: index) -> (tensor<?x?xi64>, i64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %last:2 = scf.for %turn = %c0 to %turns step %c1
      iter_args(%m = %m0, %peaks = %zero) -> (tensor<?x?xi64>, i64) {
    %sums = wf.reduce add %m axes [1] : tensor<?x?xi64>
    %peak = wf.reduce max %sums : !v
    %next = wf.map %m : tensor<?x?xi64> -> tensor<?x?xi64> {
    ^bb0(%mij: i64, %i: index, %j: index):
      %sum = tensor.extract %sums[%i] : !v
      %mixed = arith.xori %mij, %sum : i64
      %element = arith.addi %mixed, %peaks : i64
      wf.yield %element : i64
    }
    %total = arith.addi %peaks, %peak : i64
    scf.yield %next, %total : tensor<?x?xi64>, i64
  }
  return %last#0, %last#1 : tensor<?x?xi64>, i64
}

func.func @changes_shape(%x0: !v, %y: !v, %turns: index) -> !v {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %turn = %c0 to %turns step %c1 iter_args(%x = %x0) -> !v {
    scf.yield %y : !v
  }
  return %last : !v
}
