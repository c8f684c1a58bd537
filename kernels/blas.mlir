// Level 1 BLAS reductions. Each reads n elements, an increment apart, from the
// start of a vector.

func.func private @strided_f32(%n: index, %x: tensor<?xf32>, %incx: index) -> tensor<?xf32> {
  %zero = arith.constant 0 : index
  %positive = arith.cmpi sgt, %incx, %zero : index
  cf.assert %positive, "an increment must be at least 1"
  %elements = tensor.extract_slice %x[0] [%n] [%incx] : tensor<?xf32> to tensor<?xf32>
  return %elements : tensor<?xf32>
}

func.func private @strided_f64(%n: index, %x: tensor<?xf64>, %incx: index) -> tensor<?xf64> {
  %zero = arith.constant 0 : index
  %positive = arith.cmpi sgt, %incx, %zero : index
  cf.assert %positive, "an increment must be at least 1"
  %elements = tensor.extract_slice %x[0] [%n] [%incx] : tensor<?xf64> to tensor<?xf64>
  return %elements : tensor<?xf64>
}

func.func @asum_f32(%n: index, %x: tensor<?xf32>, %incx: index) -> f32 {
  %xs = call @strided_f32(%n, %x, %incx) : (index, tensor<?xf32>, index) -> tensor<?xf32>
  %magnitudes = math.absf %xs : tensor<?xf32>
  %sum = wf.reduce add %magnitudes : tensor<?xf32>
  return %sum : f32
}

func.func @asum_f64(%n: index, %x: tensor<?xf64>, %incx: index) -> f64 {
  %xs = call @strided_f64(%n, %x, %incx) : (index, tensor<?xf64>, index) -> tensor<?xf64>
  %magnitudes = math.absf %xs : tensor<?xf64>
  %sum = wf.reduce add %magnitudes : tensor<?xf64>
  return %sum : f64
}

func.func @nrm2_f32(%n: index, %x: tensor<?xf32>, %incx: index) -> f32 {
  %xs = call @strided_f32(%n, %x, %incx) : (index, tensor<?xf32>, index) -> tensor<?xf32>
  %norm = wf.nrm2 %xs : tensor<?xf32>
  return %norm : f32
}

func.func @nrm2_f64(%n: index, %x: tensor<?xf64>, %incx: index) -> f64 {
  %xs = call @strided_f64(%n, %x, %incx) : (index, tensor<?xf64>, index) -> tensor<?xf64>
  %norm = wf.nrm2 %xs : tensor<?xf64>
  return %norm : f64
}

// Counts the n elements from 0, and gives -1 if n is 0. The first NaN wins.
func.func @iamax_f32(%n: index, %x: tensor<?xf32>, %incx: index) -> i64 {
  %xs = call @strided_f32(%n, %x, %incx) : (index, tensor<?xf32>, index) -> tensor<?xf32>
  %magnitudes = math.absf %xs : tensor<?xf32>
  %greatest, %index = wf.arg_reduce max %magnitudes : tensor<?xf32>
  return %index : i64
}

func.func @iamax_f64(%n: index, %x: tensor<?xf64>, %incx: index) -> i64 {
  %xs = call @strided_f64(%n, %x, %incx) : (index, tensor<?xf64>, index) -> tensor<?xf64>
  %magnitudes = math.absf %xs : tensor<?xf64>
  %greatest, %index = wf.arg_reduce max %magnitudes : tensor<?xf64>
  return %index : i64
}

func.func @dot_f32(%n: index, %x: tensor<?xf32>, %incx: index,
                   %y: tensor<?xf32>, %incy: index) -> f32 {
  %xs = call @strided_f32(%n, %x, %incx) : (index, tensor<?xf32>, index) -> tensor<?xf32>
  %ys = call @strided_f32(%n, %y, %incy) : (index, tensor<?xf32>, index) -> tensor<?xf32>
  %products = arith.mulf %xs, %ys : tensor<?xf32>
  %sum = wf.reduce add %products : tensor<?xf32>
  return %sum : f32
}

func.func @dot_f64(%n: index, %x: tensor<?xf64>, %incx: index,
                   %y: tensor<?xf64>, %incy: index) -> f64 {
  %xs = call @strided_f64(%n, %x, %incx) : (index, tensor<?xf64>, index) -> tensor<?xf64>
  %ys = call @strided_f64(%n, %y, %incy) : (index, tensor<?xf64>, index) -> tensor<?xf64>
  %products = arith.mulf %xs, %ys : tensor<?xf64>
  %sum = wf.reduce add %products : tensor<?xf64>
  return %sum : f64
}
