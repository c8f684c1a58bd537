// Reductions of a vector.

func.func @sum_f32(%x: tensor<?xf32>) -> f32 {
  %sum = wf.reduce add %x : tensor<?xf32>
  return %sum : f32
}

func.func @sum_f64(%x: tensor<?xf64>) -> f64 {
  %sum = wf.reduce add %x : tensor<?xf64>
  return %sum : f64
}

func.func @min_f32(%x: tensor<?xf32>) -> f32 {
  %min = wf.reduce min %x : tensor<?xf32>
  return %min : f32
}

func.func @min_f64(%x: tensor<?xf64>) -> f64 {
  %min = wf.reduce min %x : tensor<?xf64>
  return %min : f64
}

func.func @max_f32(%x: tensor<?xf32>) -> f32 {
  %max = wf.reduce max %x : tensor<?xf32>
  return %max : f32
}

func.func @max_f64(%x: tensor<?xf64>) -> f64 {
  %max = wf.reduce max %x : tensor<?xf64>
  return %max : f64
}

// The maximum norm: NaN if any element is, and 0 for an empty vector.
func.func @absmax_f32(%x: tensor<?xf32>) -> f32 {
  %magnitudes = math.absf %x : tensor<?xf32>
  %max = wf.reduce max %magnitudes : tensor<?xf32>
  %zero = arith.constant 0.0 : f32
  %norm = arith.maximumf %max, %zero : f32
  return %norm : f32
}

func.func @absmax_f64(%x: tensor<?xf64>) -> f64 {
  %magnitudes = math.absf %x : tensor<?xf64>
  %max = wf.reduce max %magnitudes : tensor<?xf64>
  %zero = arith.constant 0.0 : f64
  %norm = arith.maximumf %max, %zero : f64
  return %norm : f64
}

func.func @sumsq_f32(%x: tensor<?xf32>) -> f32 {
  %squares = arith.mulf %x, %x : tensor<?xf32>
  %sum = wf.reduce add %squares : tensor<?xf32>
  return %sum : f32
}

func.func @sumsq_f64(%x: tensor<?xf64>) -> f64 {
  %squares = arith.mulf %x, %x : tensor<?xf64>
  %sum = wf.reduce add %squares : tensor<?xf64>
  return %sum : f64
}
