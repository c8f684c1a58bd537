// The labels are those of the constraints in SourceOps.td.

// RUN: warpfold-opt %s --split-input-file --verify-diagnostics

func.func @f(%k: tensor<?xi32>) {
  // expected-error @below {{floating-point or complex-type values, but got 'tensor<?xi32>'}}
  wf.nrm2 %k : tensor<?xi32>
  return
}

// -----

// C1
func.func @f(%m: tensor<?x?xf32>) {
  // expected-error @below {{expected increasing axes of 'tensor<?x?xf32>', at least one, but got [1, 0]}}
  wf.nrm2 %m axes [1, 0] : tensor<?x?xf32>
  return
}
