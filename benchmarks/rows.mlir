// The programs of the suite `rows`, which use a row's folds on its members.

!matrix = tensor<?x?xf32>
!vector = tensor<?xf32>

func.func @softmax(%x: !matrix) -> !matrix {
  %max = wf.reduce max %x axes [1] : !matrix
  %maxes = linalg.broadcast ins(%max : !vector) outs(%x : !matrix) dimensions = [1]
  %shifted = arith.subf %x, %maxes : !matrix
  %exp = math.exp %shifted : !matrix
  %sum = wf.reduce add %exp axes [1] : !matrix
  %sums = linalg.broadcast ins(%sum : !vector) outs(%x : !matrix) dimensions = [1]
  %y = arith.divf %exp, %sums : !matrix
  return %y : !matrix
}

func.func @layer_norm(%x: !matrix, %weight: !vector, %bias: !vector) -> !matrix {
  %c1 = arith.constant 1 : index
  %epsilon = arith.constant 1.0e-5 : f32
  %columns = tensor.dim %x, %c1 : !matrix
  %count = arith.index_cast %columns : index to i64
  %width = arith.sitofp %count : i64 to f32

  %sum = wf.reduce add %x axes [1] : !matrix
  %mean = wf.map %sum : !vector -> !vector {
  ^bb0(%total: f32):
    %quotient = arith.divf %total, %width : f32
    wf.yield %quotient : f32
  }
  %means = linalg.broadcast ins(%mean : !vector) outs(%x : !matrix) dimensions = [1]
  %centered = arith.subf %x, %means : !matrix

  %squares = arith.mulf %centered, %centered : !matrix
  %sum_of_squares = wf.reduce add %squares axes [1] : !matrix
  %scale = wf.map %sum_of_squares : !vector -> !vector {
  ^bb0(%total: f32):
    %variance = arith.divf %total, %width : f32
    %positive = arith.addf %variance, %epsilon : f32
    %inverse = math.rsqrt %positive : f32
    wf.yield %inverse : f32
  }
  %scales = linalg.broadcast ins(%scale : !vector) outs(%x : !matrix) dimensions = [1]
  %normal = arith.mulf %centered, %scales : !matrix

  %weights = linalg.broadcast ins(%weight : !vector) outs(%x : !matrix) dimensions = [0]
  %biases = linalg.broadcast ins(%bias : !vector) outs(%x : !matrix) dimensions = [0]
  %weighted = arith.mulf %normal, %weights : !matrix
  %y = arith.addf %weighted, %biases : !matrix
  return %y : !matrix
}
