// Matrix types and their ops. The labels are those of wf.spmv in SourceOps.td.

// RUN: warpfold-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{matrix values must be i1, i8, i16, i32, i64, f16, bf16, f32, f64, complex<f32> or complex<f64>, not 'index'}}
func.func private @f(!wf.matrix<ell, index, i32>)

// -----

// expected-error @below {{matrix indices must be i32 or i64, not 'i16'}}
func.func private @f(!wf.matrix<ell, f32, i16>)

// -----

func.func @f(%A: !wf.matrix<ell, f32, i32>) {
  // expected-error @below {{whose maximum value is 1}}
  wf.dim %A, 2 : !wf.matrix<ell, f32, i32>
  return
}

// -----

// The name
func.func @f(%A: !wf.matrix<csr, f32, i32>, %x: tensor<?xf32>) {
  // expected-error @below {{unknown semiring 'max_plus'; expected one of plus_times, min_plus, max_times, or_and}}
  wf.spmv max_plus %A, %x : !wf.matrix<csr, f32, i32>, tensor<?xf32>
  return
}

// -----

func.func @f(%A: !wf.matrix<csr, f32, i32>, %x: tensor<?xf32>, %y: tensor<?x1xf32>, %beta: f32) -> tensor<?xf32> {
  // expected-error @below {{expects y to hold as many vectors as x, but got 'tensor<?x1xf32>' and 'tensor<?xf32>'}}
  %r = wf.spmv %A, %x plus %y times %beta : !wf.matrix<csr, f32, i32>, tensor<?xf32>, tensor<?x1xf32>
  return %r : tensor<?xf32>
}

// -----

// C2
func.func @f(%A: !wf.matrix<csr, f32, i32>, %x: tensor<?xf16>) -> tensor<?xf32> {
  // expected-error @below {{value type 'f32' or a wider one of its kind, and neither to be i1, but got 'tensor<?xf16>'}}
  %y = wf.spmv %A, %x : !wf.matrix<csr, f32, i32>, tensor<?xf16>
  return %y : tensor<?xf32>
}

// -----

// C2
func.func @f(%A: !wf.matrix<csr, f32, i32>, %x: tensor<?xi64>) {
  // expected-error @below {{or a wider one of its kind}}
  wf.spmv %A, %x : !wf.matrix<csr, f32, i32>, tensor<?xi64>
  return
}

// -----

// C2
func.func @f(%A: !wf.matrix<csr, f32, i32>, %x: tensor<?xf32>) {
  // expected-error @below {{with or_and expects x to hold i1, but got 'tensor<?xf32>'}}
  wf.spmv or_and %A, %x : !wf.matrix<csr, f32, i32>, tensor<?xf32>
  return
}

// -----

// C3
func.func @f(%A: !wf.matrix<csr, f32, i32>, %x: tensor<?xf32>, %y: tensor<3xf64>, %beta: f32) {
  // expected-error @below {{expects y to hold 'f32' as x does, but got 'tensor<3xf64>'}}
  wf.spmv %A, %x plus %y times %beta : !wf.matrix<csr, f32, i32>, tensor<?xf32>, tensor<3xf64>
  return
}

// -----

// C3
func.func @f(%A: !wf.matrix<csr, f32, i32>, %x: tensor<?xf32>, %alpha: f32) {
  // expected-error @below {{takes 'times' and 'plus' only with plus_times}}
  wf.spmv min_plus %A, %x times %alpha : !wf.matrix<csr, f32, i32>, tensor<?xf32>
  return
}

// -----

// C3
func.func @f(%A: !wf.matrix<csr, f32, i32>, %x: tensor<?xf32>) {
  // expected-error @below {{expects y and beta together}}
  "wf.spmv"(%A, %x, %x) <{operandSegmentSizes = array<i32: 1, 1, 0, 1, 0>}> ({}, {})
      : (!wf.matrix<csr, f32, i32>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return
}

// -----

// C4
func.func @f(%A: !wf.matrix<csr, f32, i32>, %x: tensor<?xf32>) {
  // expected-error @below {{expects a named semiring, or an identity with 'add' and 'mul'}}
  wf.spmv min_plus %A, %x : !wf.matrix<csr, f32, i32>, tensor<?xf32> identity 0.0 : f32 add {
  ^bb0(%a: f32, %b: f32):
    wf.yield %a : f32
  } mul {
  ^bb0(%entry: f32, %xj: f32):
    wf.yield %xj : f32
  }
  return
}

// -----

// C4
func.func @f(%A: !wf.matrix<csr, f32, i32>, %x: tensor<?xf32>) {
  // expected-error @below {{expects its region to take ('f32', 'f32'), but it takes ('f64', 'f32')}}
  wf.spmv %A, %x : !wf.matrix<csr, f32, i32>, tensor<?xf32> identity 0.0 : f32 add {
  ^bb0(%a: f32, %b: f32):
    wf.yield %a : f32
  } mul {
  ^bb0(%entry: f64, %xj: f32):
    wf.yield %xj : f32
  }
  return
}
