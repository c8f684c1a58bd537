// Programs that use a row's fold for that row's elements.

!rows = tensor<?x?xf32>
!column = tensor<?x1xf32>
!vector = tensor<?xf32>

func.func private @spread(%each: !vector, %like: !rows) -> !rows {
  %wide = linalg.broadcast ins(%each : !vector) outs(%like : !rows) dimensions = [1]
  return %wide : !rows
}

func.func private @mean(%x: !rows) -> !vector {
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c1 : !rows
  %sums = wf.reduce add %x axes [1] : !rows
  %means = wf.map %sums : !vector -> !vector {
  ^bb0(%sum: f32):
    %count = arith.index_cast %n : index to i64
    %divisor = arith.sitofp %count : i64 to f32
    %mean = arith.divf %sum, %divisor : f32
    wf.yield %mean : f32
  }
  return %means : !vector
}

func.func private @center(%x: !rows) -> !rows {
  %means = call @mean(%x) : (!rows) -> !vector
  %wide = call @spread(%means, %x) : (!vector, !rows) -> !rows
  %deviations = arith.subf %x, %wide : !rows
  return %deviations : !rows
}

func.func private @scale(%x: !rows, %weights: !vector) -> !rows {
  %squares = arith.mulf %x, %x : !rows
  %means = call @mean(%squares) : (!rows) -> !vector
  %y = wf.map %x : !rows -> !rows {
  ^bb0(%element: f32, %i: index, %j: index):
    %epsilon = arith.constant 0.25 : f32
    %mean = tensor.extract %means[%i] : !vector
    %weight = tensor.extract %weights[%j] : !vector
    %padded = arith.addf %mean, %epsilon : f32
    %size = math.sqrt %padded : f32
    %unit = arith.divf %element, %size : f32
    %weighted = arith.mulf %unit, %weight : f32
    wf.yield %weighted : f32
  }
  return %y : !rows
}

func.func private @shift(%x: !rows) -> !rows {
  %peaks = wf.reduce max %x axes [1] : !rows
  %wide = call @spread(%peaks, %x) : (!vector, !rows) -> !rows
  %shifted = arith.subf %x, %wide : !rows
  return %shifted : !rows
}

func.func private @log_shares(%x: !rows) -> !rows {
  %shifted = call @shift(%x) : (!rows) -> !rows
  %powers = math.exp %shifted : !rows
  %sums = wf.reduce add %powers axes [1] : !rows
  %logs = math.log %sums : !vector
  %wide = call @spread(%logs, %x) : (!vector, !rows) -> !rows
  %y = arith.subf %shifted, %wide : !rows
  return %y : !rows
}

func.func @softmax(%x: !rows) -> (!rows {wf.may_alias = [0]}) {
  %shifted = call @shift(%x) : (!rows) -> !rows
  %powers = math.exp %shifted : !rows
  %sums = wf.reduce add %powers axes [1] : !rows
  %wide = call @spread(%sums, %x) : (!vector, !rows) -> !rows
  %y = arith.divf %powers, %wide : !rows
  return %y : !rows
}

func.func @log_softmax(%x: !rows) -> !rows {
  %y = call @log_shares(%x) : (!rows) -> !rows
  return %y : !rows
}

func.func @cross_entropy(%x: !rows, %labels: tensor<?xindex>) -> f32 {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %x, %c0 : !rows
  %count = tensor.dim %labels, %c0 : tensor<?xindex>
  %agree = arith.cmpi eq, %rows, %count : index
  cf.assert %agree, "each row needs a label"
  %logs = call @log_shares(%x) : (!rows) -> !rows
  %losses = wf.map %labels : tensor<?xindex> -> !vector {
  ^bb0(%label: index, %i: index):
    %log = tensor.extract %logs[%i, %label] : !rows
    %loss = arith.negf %log : f32
    wf.yield %loss : f32
  }
  %sum = wf.reduce add %losses : !vector
  %wide = arith.index_cast %rows : index to i64
  %divisor = arith.sitofp %wide : i64 to f32
  %mean = arith.divf %sum, %divisor : f32
  return %mean : f32
}

func.func @variance(%x: !rows) -> !vector {
  %deviations = call @center(%x) : (!rows) -> !rows
  %squares = arith.mulf %deviations, %deviations : !rows
  %variances = call @mean(%squares) : (!rows) -> !vector
  return %variances : !vector
}

func.func @rms_norm(%x: !rows, %weights: !vector) -> !rows {
  %y = call @scale(%x, %weights) : (!rows, !vector) -> !rows
  return %y : !rows
}

func.func @layer_norm(%x: !rows, %weights: !vector) -> !rows {
  %deviations = call @center(%x) : (!rows) -> !rows
  %y = call @scale(%deviations, %weights) : (!rows, !vector) -> !rows
  return %y : !rows
}

// As front ends write it, with an axis of extent 1 for the one that is folded.
#each = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i, 0)>
func.func @unit_rows(%x: !rows) -> !rows {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %m = tensor.dim %x, %c0 : !rows
  %empty = tensor.empty(%m) : !column
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !column) -> !column
  %sums = linalg.generic {indexing_maps = [#each, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : !rows) outs(%zeros : !column) {
  ^bb0(%element: f32, %sum: f32):
    %square = arith.mulf %element, %element : f32
    %next = arith.addf %square, %sum : f32
    linalg.yield %next : f32
  } -> !column
  %norms = linalg.sqrt ins(%sums : !column) outs(%empty : !column) -> !column
  %inverses = linalg.reciprocal ins(%norms : !column) outs(%empty : !column) -> !column
  %flat = tensor.collapse_shape %inverses [[0, 1]] : !column into !vector
  %again = tensor.expand_shape %flat [[0, 1]] output_shape [%m, 1] : !vector into !column
  %y = linalg.generic {indexing_maps = [#each, #row, #each], iterator_types = ["parallel", "parallel"]}
      ins(%x, %again : !rows, !column) outs(%x : !rows) {
  ^bb0(%element: f32, %inverse: f32, %unused: f32):
    %unit = arith.mulf %element, %inverse : f32
    linalg.yield %unit : f32
  } -> !rows
  return %y : !rows
}

// Two group axes, and results of all three sizes. The last sweep reads the
// offsets, which the peaks may overwrite.
!cube = tensor<?x?x?xi32>
!plane = tensor<?x?xi32>
func.func @gaps(%x: !cube, %offsets: !plane) -> (!cube {wf.may_alias = [0]}, !plane {wf.may_alias = [1]}, i32) {
  %peaks = wf.reduce max %x axes [2] : !cube
  %wide_peaks = linalg.broadcast ins(%peaks : !plane) outs(%x : !cube) dimensions = [2]
  %wide_offsets = linalg.broadcast ins(%offsets : !plane) outs(%x : !cube) dimensions = [2]
  %gaps = arith.subi %wide_peaks, %x : !cube
  %moved = arith.addi %gaps, %wide_offsets : !cube
  %total = wf.reduce add %peaks : !plane
  return %moved, %peaks, %total : !cube, !plane, i32
}

// A full reduction of what a sweep makes, in a loop.
func.func @level(%x0: !plane, %turns: index) -> (!plane, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %last:2 = scf.for %turn = %c0 to %turns step %c1 iter_args(%x = %x0, %total = %zero) -> (!plane, i32) {
    %peaks = wf.reduce max %x axes [1] : !plane
    %wide = linalg.broadcast ins(%peaks : tensor<?xi32>) outs(%x : !plane) dimensions = [1]
    %gaps = arith.subi %wide, %x : !plane
    %sum = wf.reduce add %gaps : !plane
    %next = arith.addi %total, %sum : i32
    scf.yield %gaps, %next : !plane, i32
  }
  return %last#0, %last#1 : !plane, i32
}
