// Upstream's structured ops, as front ends write them.

!v = tensor<?xf64>
!m = tensor<?x?xf64>
!box = tensor<?x?x?xf64>

func.func @dot(%x: !v, %y: !v, %init: tensor<f64>) -> tensor<f64> {
  %sum = linalg.dot ins(%x, %y : !v, !v) outs(%init : tensor<f64>) -> tensor<f64>
  return %sum : tensor<f64>
}

func.func @matvec(%m: !m, %x: !v, %y: !v) -> (!v {wf.may_alias = [2]}) {
  %sum = linalg.matvec ins(%m, %x : !m, !v) outs(%y : !v) -> !v
  return %sum : !v
}

func.func @matmul(%a: !m, %b: !m, %c: !m) -> !m {
  %sum = linalg.matmul ins(%a, %b : !m, !m) outs(%c : !m) -> !m
  return %sum : !m
}

// Each element less its column's greatest, which is at least `floor`.
func.func @below_peak(%m: !m, %floor: f64) -> !m {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %m, %c0 : !m
  %columns = tensor.dim %m, %c1 : !m
  %row = tensor.empty(%columns) : !v
  %whole = tensor.empty(%rows, %columns) : !m
  %floors = linalg.fill ins(%floor : f64) outs(%row : !v) -> !v
  %peaks = linalg.reduce { arith.maximumf } ins(%m : !m) outs(%floors : !v) dimensions = [0]
  %spread = linalg.broadcast ins(%peaks : !v) outs(%whole : !m) dimensions = [0]
  %below = linalg.map { arith.subf } ins(%m, %spread : !m, !m) outs(%whole : !m)
  return %below : !m
}

// first[k, i] - the sum over j of box[i, j, k] * weights[0, j], and second[i, k] + that of box * j.
func.func @contract(%box: !box, %weights: tensor<1x?xf64>, %first: !m, %second: !m) -> (!m, !m) {
  %results:2 = linalg.generic {
      indexing_maps = [affine_map<(j, k, i) -> (i, j, k)>, affine_map<(j, k, i) -> (0, j)>,
                       affine_map<(j, k, i) -> (k, i)>, affine_map<(j, k, i) -> (i, k)>],
      iterator_types = ["reduction", "parallel", "parallel"]}
      ins(%box, %weights : !box, tensor<1x?xf64>) outs(%first, %second : !m, !m) {
  ^bb0(%element: f64, %weight: f64, %a: f64, %b: f64):
    %product = arith.mulf %element, %weight : f64
    %less = arith.subf %a, %product : f64
    %j = linalg.index 0 : index
    %whole = arith.index_cast %j : index to i64
    %position = arith.sitofp %whole : i64 to f64
    %more = math.fma %element, %position, %b : f64
    linalg.yield %less, %more : f64, f64
  } -> (!m, !m)
  return %results#0, %results#1 : !m, !m
}

func.func @transpose(%m: !m, %like: !m) -> !m {
  %turned = linalg.transpose ins(%m : !m) outs(%like : !m) permutation = [1, 0]
  return %turned : !m
}

func.func @greatest_number(%x: !v, %init: f64) -> (f64, tensor<1xf64>) {
  %boxed = tensor.from_elements %init : tensor<f64>
  %max = linalg.reduce { arith.maxnumf } ins(%x : !v) outs(%boxed : tensor<f64>) dimensions = [0]
  %doubled = arith.addf %max, %max : tensor<f64>
  %kept = tensor.expand_shape %doubled [] output_shape [1] : tensor<f64> into tensor<1xf64>
  %negated = arith.negf %kept : tensor<1xf64>
  %dropped = tensor.collapse_shape %negated [] : tensor<1xf64> into tensor<f64>
  %number = tensor.extract %dropped[] : tensor<f64>
  return %number, %kept : f64, tensor<1xf64>
}

// Maps with more subscripts than loops.
func.func @unit_axes(%column: tensor<?x1xf64>, %one: tensor<1xf64>)
    -> (tensor<?x1xf64>, tensor<1xf64>) {
  %scaled = linalg.generic {
      indexing_maps = [affine_map<(i) -> (0)>, affine_map<(i) -> (i, 0)>],
      iterator_types = ["parallel"]}
      ins(%one : tensor<1xf64>) outs(%column : tensor<?x1xf64>) {
  ^bb0(%factor: f64, %element: f64):
    %product = arith.mulf %factor, %element : f64
    linalg.yield %product : f64
  } -> tensor<?x1xf64>
  %negated = linalg.generic {indexing_maps = [affine_map<() -> (0)>], iterator_types = []}
      outs(%one : tensor<1xf64>) {
  ^bb0(%element: f64):
    %negative = arith.negf %element : f64
    linalg.yield %negative : f64
  } -> tensor<1xf64>
  return %scaled, %negated : tensor<?x1xf64>, tensor<1xf64>
}

// The sums of the rows and of all elements, each with the rank of `m`.
func.func @keep_axes(%m: !m, %column: tensor<?x1xf64>, %corner: tensor<1x1xf64>)
    -> (tensor<?x1xf64>, tensor<1x1xf64>) {
  %sums = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, 0)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%m : !m) outs(%column : tensor<?x1xf64>) {
  ^bb0(%element: f64, %sum: f64):
    %next = arith.addf %element, %sum : f64
    linalg.yield %next : f64
  } -> tensor<?x1xf64>
  %total = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (0, 0)>],
      iterator_types = ["reduction", "reduction"]}
      ins(%m : !m) outs(%corner : tensor<1x1xf64>) {
  ^bb0(%element: f64, %sum: f64):
    %next = arith.addf %element, %sum : f64
    linalg.yield %next : f64
  } -> tensor<1x1xf64>
  return %sums, %total : tensor<?x1xf64>, tensor<1x1xf64>
}
