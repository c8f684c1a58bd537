// Matrix types and their ops. The labels are those of wf.spmv in SourceOps.td.

// RUN: warpfold-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{matrix values must be f32 or f64, not 'i32'}}
func.func private @f(!wf.matrix<ell, i32, i32>)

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

// C2
func.func @f(%A: !wf.matrix<ell, f32, i32>, %x: tensor<?xf64>) {
  // expected-error @below {{expects vectors of the matrix's value type 'f32', but got 'tensor<?xf64>'}}
  wf.spmv %A, %x : !wf.matrix<ell, f32, i32>, tensor<?xf64>
  return
}

// -----

// C2
func.func @f(%A: !wf.matrix<ell, f32, i32>, %x: tensor<?xf32>, %y: tensor<3xf64>, %beta: f32) {
  // expected-error @below {{but got 'tensor<3xf64>'}}
  wf.spmv %A, %x plus %y times %beta : !wf.matrix<ell, f32, i32>, tensor<?xf32>, tensor<3xf64>
  return
}

// -----

// C3
func.func @f(%A: !wf.matrix<ell, f32, i32>, %x: tensor<?xf32>) {
  // expected-error @below {{expects y and beta together}}
  "wf.spmv"(%A, %x, %x) <{operandSegmentSizes = array<i32: 1, 1, 0, 1, 0>}>
      : (!wf.matrix<ell, f32, i32>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return
}
