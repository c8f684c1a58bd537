// Entries that all keep state in their scratch.

!vector = tensor<?xf64>

func.func @sum(%x: !vector) -> f64 {
  %sum = wf.reduce add %x : !vector
  return %sum : f64
}

func.func @spmv_csr(%A: !wf.matrix<csr, f64, i32>, %x: !vector) -> !vector {
  %y = wf.spmv %A, %x : !wf.matrix<csr, f64, i32>, !vector
  return %y : !vector
}

func.func @spmv_packed(%A: !wf.matrix<packed, f64, i32>, %x: !vector) -> !vector {
  %y = wf.spmv %A, %x : !wf.matrix<packed, f64, i32>, !vector
  return %y : !vector
}

func.func @spmv_transposed(%A: !wf.matrix<packed, f64, i32>, %x: !vector) -> !vector {
  %At = wf.transpose %A : !wf.matrix<packed, f64, i32>
  %y = wf.spmv %At, %x : !wf.matrix<packed, f64, i32>, !vector
  return %y : !vector
}

// Doubles x until its sum reaches the goal, and returns that sum.
func.func @grow(%x0: !vector, %goal: f64) -> f64 {
  %last:2 = scf.while (%x = %x0) : (!vector) -> (!vector, f64) {
    %sum = wf.reduce add %x : !vector
    %short = arith.cmpf olt, %sum, %goal : f64
    scf.condition(%short) %x, %sum : !vector, f64
  } do {
  ^bb0(%x: !vector, %sum: f64):
    %doubled = arith.addf %x, %x : !vector
    scf.yield %doubled : !vector
  }
  return %last#1 : f64
}
