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

// The first NaN or else the first greatest element, and its index; -1 if there is none.
func.func @argmax_f32(%x: tensor<?xf32>) -> (f32, i64) {
  %value, %index = wf.arg_reduce max %x : tensor<?xf32>
  return %value, %index : f32, i64
}

func.func @argmax_f64(%x: tensor<?xf64>) -> (f64, i64) {
  %value, %index = wf.arg_reduce max %x : tensor<?xf64>
  return %value, %index : f64, i64
}

// The sum of x from each offset up to the next.
func.func @segment_sum_f32(%x: tensor<?xf32>, %offsets: tensor<?xi64>) -> tensor<?xf32> {
  %sums = wf.segment_reduce add %x by %offsets : tensor<?xf32> by tensor<?xi64>
  return %sums : tensor<?xf32>
}

func.func @segment_sum_f64(%x: tensor<?xf64>, %offsets: tensor<?xi64>) -> tensor<?xf64> {
  %sums = wf.segment_reduce add %x by %offsets : tensor<?xf64> by tensor<?xi64>
  return %sums : tensor<?xf64>
}
