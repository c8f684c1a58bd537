// The programs of FusionTest.cpp.

!vector = tensor<?xf64>
!field = tensor<?x?xf64>

// Two passes, the second of which needs the result of the first.
func.func @variance(%x: !vector) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : !vector
  %wide = arith.index_cast %n : index to i64
  %count = arith.sitofp %wide : i64 to f64
  %twice = arith.addf %x, %x : !vector
  %sum = wf.reduce add %twice : !vector
  %mean = arith.divf %sum, %count : f64
  %means = tensor.splat %mean[%n] : !vector
  %deviations = arith.subf %twice, %means : !vector
  %squares = arith.mulf %deviations, %deviations : !vector
  %total = wf.reduce add %squares : !vector
  %variance = arith.divf %total, %count : f64
  return %mean, %variance : f64, f64
}

// y + alpha x + i, and its sum.
func.func @update(%y: !vector, %x: !vector, %alpha: f64) -> (!vector {wf.may_alias = [0]}, f64) {
  %z = wf.map %x, %y : !vector, !vector -> !vector {
  ^bb0(%xi: f64, %yi: f64, %i: index):
    %wide = arith.index_cast %i : index to i64
    %position = arith.sitofp %wide : i64 to f64
    %axpy = math.fma %alpha, %xi, %yi : f64
    %zi = arith.addf %axpy, %position : f64
    wf.yield %zi : f64
  }
  %sum = wf.reduce add %z : !vector
  return %z, %sum : !vector, f64
}

// The sum of |x[i + 1]^2 - x[i]^2|: slices of a computed tensor.
func.func @variation(%x: !vector) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : !vector
  %m = arith.subi %n, %c1 : index
  %squares = arith.mulf %x, %x : !vector
  %left = tensor.extract_slice %squares[0] [%m] [1] : !vector to !vector
  %right = tensor.extract_slice %squares[1] [%m] [1] : !vector to !vector
  %steps = arith.subf %right, %left : !vector
  %sizes = math.absf %steps : !vector
  %sum = wf.reduce add %sizes : !vector
  return %sum : f64
}

func.func @reverse(%x: !vector) -> (!vector {wf.may_alias = [0]}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %back = arith.constant -1 : index
  %n = tensor.dim %x, %c0 : !vector
  %last = arith.subi %n, %c1 : index
  %reversed = tensor.extract_slice %x[%last] [%n] [%back] : !vector to !vector
  return %reversed : !vector
}

// Column j, and the sum of a window with every other row.
func.func @slices(%m: !field, %j: i32, %rows: index, %columns: index) -> (!vector, f64) {
  %c0 = arith.constant 0 : index
  %height = tensor.dim %m, %c0 : !field
  %at = arith.index_cast %j : i32 to index
  %column = tensor.extract_slice %m[0, %at] [%height, 1] [1, 1] : !field to !vector
  %window = tensor.extract_slice %m[1, %at] [%rows, %columns] [2, 1] : !field to !field
  %sum = wf.reduce add %window : !field
  return %column, %sum : !vector, f64
}

// m with every other element of row 1 replaced by -x.
func.func @insert(%m: !field, %x: !vector) -> (!field {wf.may_alias = [0]}) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : !vector
  %negated = arith.negf %x : !vector
  %result = tensor.insert_slice %negated into %m[1, 0] [1, %n] [1, 2] : !vector into !field
  return %result : !field
}

// The elements of m, in rows of 3, and the sums of those.
func.func @reshape(%m: !field, %rows: index) -> (tensor<?x3xf64>, !vector) {
  %flat = tensor.collapse_shape %m [[0, 1]] : !field into !vector
  %triples = tensor.expand_shape %flat [[0, 1]] output_shape [%rows, 3]
      : !vector into tensor<?x3xf64>
  %sums = wf.reduce add %triples axes [1] : tensor<?x3xf64>
  return %triples, %sums : tensor<?x3xf64>, !vector
}

// The sum of x[where[i]], and x[k].
func.func @gather(%x: !vector, %where: tensor<?xi32>, %k: index) -> (f64, f64) {
  %picked = wf.map %where : tensor<?xi32> -> !vector {
  ^bb0(%w: i32):
    %at = arith.index_cast %w : i32 to index
    %element = tensor.extract %x[%at] : !vector
    wf.yield %element : f64
  }
  %sum = wf.reduce add %picked : !vector
  %one = tensor.extract %x[%k] : !vector
  return %sum, %one : f64, f64
}

// Each row less its greatest element.
func.func @center(%m: !field) -> (!field {wf.may_alias = [0]}) {
  %tops = wf.reduce max %m axes [1] : !field
  %centered = wf.map %m : !field -> !field {
  ^bb0(%element: f64, %i: index, %j: index):
    %top = tensor.extract %tops[%i] : !vector
    %difference = arith.subf %element, %top : f64
    wf.yield %difference : f64
  }
  return %centered : !field
}

func.func @passThrough(%x: tensor<4xf64>, %a: f64) -> (!vector, tensor<4xf64>, tensor<4xf64>, f64, f64, index) {
  %c0 = arith.constant 0 : index
  %half = arith.constant 0.5 : f64
  %ones = arith.constant dense<1.0> : tensor<4xf64>
  %same = tensor.cast %x : tensor<4xf64> to !vector
  %more = arith.addf %x, %ones : tensor<4xf64>
  %n = tensor.dim %same, %c0 : !vector
  return %same, %more, %more, %a, %half, %n : !vector, tensor<4xf64>, tensor<4xf64>, f64, f64, index
}

func.func @cancel(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %sum = arith.addi %a, %b : tensor<?xi32>
  %again = arith.subi %sum, %b : tensor<?xi32>
  return %again : tensor<?xi32>
}

// Sums every other element of a window, and inserts their squares a row and a column further.
func.func @update_window(%x: tensor<?x?xi32>, %rows: index, %columns: index) -> (tensor<?x?xi32>, i32) {
  %window = tensor.extract_slice %x[0, 0] [%rows, %columns] [1, 2] : tensor<?x?xi32> to tensor<?x?xi32>
  %squares = arith.muli %window, %window : tensor<?x?xi32>
  %updated = tensor.insert_slice %squares into %x[1, 1] [%rows, %columns] [1, 2]
      : tensor<?x?xi32> into tensor<?x?xi32>
  %sum = wf.reduce add %window : tensor<?x?xi32>
  return %updated, %sum : tensor<?x?xi32>, i32
}
