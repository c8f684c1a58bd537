// PageRank by power iteration, which runs on the device until it has converged.

!matrix = !wf.matrix<packed, f64, i32>
!vector = tensor<?xf64>

// Row i of `incoming` has an entry for each link to page i: 1 over the number of
// links on the page that it comes from. A dangling page has no links, and shares
// its rank among all pages.
//
// Returns the ranks, the iterations that they took, and their last change in L1.
func.func @pagerank(%incoming: !matrix, %dangling: tensor<?xi1>, %damping: f64,
                    %tolerance: f64, %max_iterations: i64) -> (!vector, i64, f64) {
  %none = arith.constant 0 : i64
  %step = arith.constant 1 : i64
  %zero = arith.constant 0.0 : f64
  %one = arith.constant 1.0 : f64
  %infinity = arith.constant 0x7FF0000000000000 : f64

  %pages = wf.dim %incoming, 0 : !matrix
  %count = arith.index_cast %pages : index to i64
  %n = arith.sitofp %count : i64 to f64
  %share = arith.divf %one, %n : f64
  %uniform = tensor.splat %share[%pages] : !vector
  %zeros = tensor.splat %zero[%pages] : !vector
  %undamped = arith.subf %one, %damping : f64

  %last:3 = scf.while (%rank = %uniform, %k = %none, %change = %infinity)
      : (!vector, i64, f64) -> (!vector, i64, f64) {
    %moving = arith.cmpf oge, %change, %tolerance : f64
    %allowed = arith.cmpi slt, %k, %max_iterations : i64
    %again = arith.andi %moving, %allowed : i1
    scf.condition(%again) %rank, %k, %change : !vector, i64, f64
  } do {
  ^bb0(%rank: !vector, %k: i64, %previous_change: f64):
    // jump = (damping * (the rank of dangling pages) + 1 - damping) / n
    %dangling_ranks = arith.select %dangling, %rank, %zeros : tensor<?xi1>, !vector
    %stranded = wf.reduce add %dangling_ranks : !vector
    %jumping = math.fma %damping, %stranded, %undamped : f64
    %jump = arith.divf %jumping, %n : f64

    // next = damping * incoming rank + jump
    %followed = wf.spmv %incoming, %rank times %damping : !matrix, !vector
    %jumps = tensor.splat %jump[%pages] : !vector
    %next = arith.addf %followed, %jumps : !vector

    // change = |next - rank|
    %differences = arith.subf %next, %rank : !vector
    %magnitudes = math.absf %differences : !vector
    %change = wf.reduce add %magnitudes : !vector

    %k1 = arith.addi %k, %step : i64
    scf.yield %next, %k1, %change : !vector, i64, f64
  }
  return %last#0, %last#1, %last#2 : !vector, i64, f64
}
