// RUN: warpfold-opt %s --wf-check-source --split-input-file --verify-diagnostics

func.func @no_order(%x: tensor<?xcomplex<f32>>) -> complex<f32> {
  // expected-error @below {{cannot fold 'complex<f32>' with 'max'}}
  %top = wf.reduce max %x : tensor<?xcomplex<f32>>
  return %top : complex<f32>
}

// -----

func.func @no_tropics(%A: !wf.matrix<csr, f32, i32>, %x: tensor<?xcomplex<f32>>) {
  // expected-error @below {{with min_plus has no order for the elements}}
  %y = wf.spmv min_plus %A, %x : !wf.matrix<csr, f32, i32>, tensor<?xcomplex<f32>>
  return
}

// -----

func.func @real_vector(%A: !wf.matrix<csr, complex<f32>, i32>, %x: tensor<?xf64>) {
  // expected-error @below {{expects x to hold the matrix's value type 'complex<f32>'}}
  %y = wf.spmv %A, %x : !wf.matrix<csr, complex<f32>, i32>, tensor<?xf64>
  return
}

// -----

// expected-error @below {{unsupported type 'complex<f16>'}}
func.func @halves(%z: complex<f16>) -> complex<f16> {
  return %z : complex<f16>
}

// -----

func.func @bits(%z: complex<f32>) -> i64 {
  // expected-error @below {{is not supported; write it with complex.re and complex.im}}
  %bits = complex.bitcast %z : complex<f32> to i64
  return %bits : i64
}
