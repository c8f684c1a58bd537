// The programs of the suite `fused` that neither the library nor the examples
// have.

func.func @stats(%x: tensor<?xf32>) -> (f32, f32, f32, f32) {
  %sum = wf.reduce add %x : tensor<?xf32>
  %min = wf.reduce min %x : tensor<?xf32>
  %max = wf.reduce max %x : tensor<?xf32>
  %squares = arith.mulf %x, %x : tensor<?xf32>
  %sumsq = wf.reduce add %squares : tensor<?xf32>
  return %sum, %min, %max, %sumsq : f32, f32, f32, f32
}

func.func @row_sums(%x: tensor<?x?xf32>) -> tensor<?xf32> {
  %sums = wf.reduce add %x axes [1] : tensor<?x?xf32>
  return %sums : tensor<?xf32>
}

func.func @column_sums(%x: tensor<?x?xf32>) -> tensor<?xf32> {
  %sums = wf.reduce add %x axes [0] : tensor<?x?xf32>
  return %sums : tensor<?xf32>
}
