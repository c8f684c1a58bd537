// The kernels of wf_matrix_refresh: each slot of a packed matrix takes the
// value that its source names, or 0 for a source of -1. The names give the types
// of a value and of a source.
//
// The runtime builds without the compiler, so it embeds refresh.ptx. After a
// change here, build the target `update-refresh-ptx`.

!complex = complex<f64>

func.func @gather_i8_by_i32(%values: tensor<?xi8>, %sources: tensor<?xi32>) -> tensor<?xi8> {
  %slots = wf.map %sources : tensor<?xi32> -> tensor<?xi8> {
  ^bb0(%source: i32):
    %at = arith.index_cast %source : i32 to index
    %value = func.call @fetch_i8(%values, %at) : (tensor<?xi8>, index) -> i8
    wf.yield %value : i8
  }
  return %slots : tensor<?xi8>
}

func.func @gather_i8_by_i64(%values: tensor<?xi8>, %sources: tensor<?xi64>) -> tensor<?xi8> {
  %slots = wf.map %sources : tensor<?xi64> -> tensor<?xi8> {
  ^bb0(%source: i64):
    %at = arith.index_cast %source : i64 to index
    %value = func.call @fetch_i8(%values, %at) : (tensor<?xi8>, index) -> i8
    wf.yield %value : i8
  }
  return %slots : tensor<?xi8>
}

func.func private @fetch_i8(%values: tensor<?xi8>, %at: index) -> i8 {
  %first = arith.constant 0 : index
  %isEntry = arith.cmpi sge, %at, %first : index
  %value = scf.if %isEntry -> i8 {
    %found = tensor.extract %values[%at] : tensor<?xi8>
    scf.yield %found : i8
  } else {
    %zero = arith.constant 0 : i8
    scf.yield %zero : i8
  }
  return %value : i8
}

func.func @gather_i16_by_i32(%values: tensor<?xi16>, %sources: tensor<?xi32>) -> tensor<?xi16> {
  %slots = wf.map %sources : tensor<?xi32> -> tensor<?xi16> {
  ^bb0(%source: i32):
    %at = arith.index_cast %source : i32 to index
    %value = func.call @fetch_i16(%values, %at) : (tensor<?xi16>, index) -> i16
    wf.yield %value : i16
  }
  return %slots : tensor<?xi16>
}

func.func @gather_i16_by_i64(%values: tensor<?xi16>, %sources: tensor<?xi64>) -> tensor<?xi16> {
  %slots = wf.map %sources : tensor<?xi64> -> tensor<?xi16> {
  ^bb0(%source: i64):
    %at = arith.index_cast %source : i64 to index
    %value = func.call @fetch_i16(%values, %at) : (tensor<?xi16>, index) -> i16
    wf.yield %value : i16
  }
  return %slots : tensor<?xi16>
}

func.func private @fetch_i16(%values: tensor<?xi16>, %at: index) -> i16 {
  %first = arith.constant 0 : index
  %isEntry = arith.cmpi sge, %at, %first : index
  %value = scf.if %isEntry -> i16 {
    %found = tensor.extract %values[%at] : tensor<?xi16>
    scf.yield %found : i16
  } else {
    %zero = arith.constant 0 : i16
    scf.yield %zero : i16
  }
  return %value : i16
}

func.func @gather_i32_by_i32(%values: tensor<?xi32>, %sources: tensor<?xi32>) -> tensor<?xi32> {
  %slots = wf.map %sources : tensor<?xi32> -> tensor<?xi32> {
  ^bb0(%source: i32):
    %at = arith.index_cast %source : i32 to index
    %value = func.call @fetch_i32(%values, %at) : (tensor<?xi32>, index) -> i32
    wf.yield %value : i32
  }
  return %slots : tensor<?xi32>
}

func.func @gather_i32_by_i64(%values: tensor<?xi32>, %sources: tensor<?xi64>) -> tensor<?xi32> {
  %slots = wf.map %sources : tensor<?xi64> -> tensor<?xi32> {
  ^bb0(%source: i64):
    %at = arith.index_cast %source : i64 to index
    %value = func.call @fetch_i32(%values, %at) : (tensor<?xi32>, index) -> i32
    wf.yield %value : i32
  }
  return %slots : tensor<?xi32>
}

func.func private @fetch_i32(%values: tensor<?xi32>, %at: index) -> i32 {
  %first = arith.constant 0 : index
  %isEntry = arith.cmpi sge, %at, %first : index
  %value = scf.if %isEntry -> i32 {
    %found = tensor.extract %values[%at] : tensor<?xi32>
    scf.yield %found : i32
  } else {
    %zero = arith.constant 0 : i32
    scf.yield %zero : i32
  }
  return %value : i32
}

func.func @gather_i64_by_i32(%values: tensor<?xi64>, %sources: tensor<?xi32>) -> tensor<?xi64> {
  %slots = wf.map %sources : tensor<?xi32> -> tensor<?xi64> {
  ^bb0(%source: i32):
    %at = arith.index_cast %source : i32 to index
    %value = func.call @fetch_i64(%values, %at) : (tensor<?xi64>, index) -> i64
    wf.yield %value : i64
  }
  return %slots : tensor<?xi64>
}

func.func @gather_i64_by_i64(%values: tensor<?xi64>, %sources: tensor<?xi64>) -> tensor<?xi64> {
  %slots = wf.map %sources : tensor<?xi64> -> tensor<?xi64> {
  ^bb0(%source: i64):
    %at = arith.index_cast %source : i64 to index
    %value = func.call @fetch_i64(%values, %at) : (tensor<?xi64>, index) -> i64
    wf.yield %value : i64
  }
  return %slots : tensor<?xi64>
}

func.func private @fetch_i64(%values: tensor<?xi64>, %at: index) -> i64 {
  %first = arith.constant 0 : index
  %isEntry = arith.cmpi sge, %at, %first : index
  %value = scf.if %isEntry -> i64 {
    %found = tensor.extract %values[%at] : tensor<?xi64>
    scf.yield %found : i64
  } else {
    %zero = arith.constant 0 : i64
    scf.yield %zero : i64
  }
  return %value : i64
}

func.func @"gather_complex<f64>_by_i32"(%values: tensor<?x!complex>, %sources: tensor<?xi32>) -> tensor<?x!complex> {
  %slots = wf.map %sources : tensor<?xi32> -> tensor<?x!complex> {
  ^bb0(%source: i32):
    %at = arith.index_cast %source : i32 to index
    %value = func.call @fetch_complex(%values, %at) : (tensor<?x!complex>, index) -> !complex
    wf.yield %value : !complex
  }
  return %slots : tensor<?x!complex>
}

func.func @"gather_complex<f64>_by_i64"(%values: tensor<?x!complex>, %sources: tensor<?xi64>) -> tensor<?x!complex> {
  %slots = wf.map %sources : tensor<?xi64> -> tensor<?x!complex> {
  ^bb0(%source: i64):
    %at = arith.index_cast %source : i64 to index
    %value = func.call @fetch_complex(%values, %at) : (tensor<?x!complex>, index) -> !complex
    wf.yield %value : !complex
  }
  return %slots : tensor<?x!complex>
}

func.func private @fetch_complex(%values: tensor<?x!complex>, %at: index) -> !complex {
  %first = arith.constant 0 : index
  %isEntry = arith.cmpi sge, %at, %first : index
  %value = scf.if %isEntry -> !complex {
    %found = tensor.extract %values[%at] : tensor<?x!complex>
    scf.yield %found : !complex
  } else {
    %zero = complex.constant [0.0, 0.0] : !complex
    scf.yield %zero : !complex
  }
  return %value : !complex
}
