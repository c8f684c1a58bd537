// The labels are those of the constraints in SourceOps.td.

// RUN: warpfold-opt %s --split-input-file --verify-diagnostics

// C1
func.func @f(%x: tensor<?xf32>) {
  // expected-error @below {{takes 'min' or 'max', or on integers 'umin' or 'umax', but got 'add' on 'f32'}}
  wf.arg_reduce add %x : tensor<?xf32>
  return
}

// -----

// C1
func.func @f(%x: tensor<?xf32>) {
  // expected-error @below {{but got 'umax' on 'f32'}}
  wf.arg_reduce umax %x : tensor<?xf32>
  return
}

// -----

// C1
func.func @f(%p: tensor<?xi1>) {
  // expected-error @below {{but got 'max' on 'i1'}}
  wf.arg_reduce max %p : tensor<?xi1>
  return
}

// -----

// C1
func.func @f(%x: tensor<?xf32>) {
  // expected-error @below {{requires attribute 'combiner'}}
  wf.arg_reduce %x : tensor<?xf32>
  return
}

// -----

// C2
func.func @f(%m: tensor<?x?xf32>) {
  // expected-error @below {{expected increasing axes of 'tensor<?x?xf32>', at least one, but got [2]}}
  wf.arg_reduce max %m axes [2] : tensor<?x?xf32>
  return
}
