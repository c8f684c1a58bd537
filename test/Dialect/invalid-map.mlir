// The labels are those of the constraints in SourceOps.td.

// RUN: warpfold-opt %s --split-input-file --verify-diagnostics

func.func @f(%x: tensor<?xf32>) {
  // expected-error @below {{expects at least one input and one result}}
  "wf.map"(%x) ({
  ^bb0(%xi: f32):
    wf.yield
  }) : (tensor<?xf32>) -> ()
  return
}

// -----

// C1
func.func @f(%x: tensor<4xf32>) {
  // expected-error @below {{expects tensors of one shape, but got 'tensor<4xf32>', 'tensor<5xf32>'}}
  wf.map %x : tensor<4xf32> -> tensor<5xf32> {
  ^bb0(%xi: f32):
    wf.yield %xi : f32
  }
  return
}

// -----

// C2
func.func @f(%x: tensor<?xf32>) {
  // expected-error @below {{expects its region to take ('f32'), but it takes ('f64')}}
  wf.map %x : tensor<?xf32> -> tensor<?xf64> {
  ^bb0(%xi: f64):
    wf.yield %xi : f64
  }
  return
}

// -----

// C2
func.func @f(%x: tensor<?x?xf32>) {
  // expected-error @below {{to take ('f32', 'index', 'index'), but it takes ('f32', 'index')}}
  wf.map %x : tensor<?x?xf32> -> tensor<?x?xf32> {
  ^bb0(%xi: f32, %i: index):
    wf.yield %xi : f32
  }
  return
}

// -----

// C3
func.func @f(%x: tensor<?xf32>) {
  wf.map %x : tensor<?xf32> -> tensor<?xf64> {
  ^bb0(%xi: f32):
    // expected-error @below {{should yield ('f64'), but yields ('f32')}}
    wf.yield %xi : f32
  }
  return
}

// -----

// C3
func.func @f(%x: tensor<?xf32>) {
  // expected-error @below {{expects its region to end with wf.yield}}
  wf.map %x : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%xi: f32):
    llvm.unreachable
  }
  return
}
