// The labels are those of the constraints in SourceOps.td.

// RUN: warpfold-opt %s --split-input-file --verify-diagnostics

// The op is at fault, and not the use of its result.
func.func @f(%m: tensor<?x?x?xf32>, %offsets: tensor<?xi64>) -> tensor<?x?x?xf32> {
  // expected-error @below {{expected an input of wf.segment_reduce to be a tensor of rank 1 or 2, but got 'tensor<?x?x?xf32>'}}
  %sums = wf.segment_reduce add %m by %offsets : tensor<?x?x?xf32> by tensor<?xi64>
  return %sums : tensor<?x?x?xf32>
}

// -----

func.func @f(%x: tensor<?xf32>, %offsets: tensor<?xi16>) {
  // expected-error @below {{must be 1D tensor of 32-bit signless integer or 64-bit signless integer values, but got 'tensor<?xi16>'}}
  wf.segment_reduce add %x by %offsets : tensor<?xf32> by tensor<?xi16>
  return
}

// -----

func.func @f(%offsets: tensor<?xi64>) {
  // expected-error @below {{expects at least one input}}
  "wf.segment_reduce"(%offsets) ({}) : (tensor<?xi64>) -> ()
  return
}

// -----

// C1
func.func @f(%a: tensor<4xi32>, %b: tensor<5xi32>, %offsets: tensor<?xi64>) {
  // expected-error @below {{expects tensors of one shape, but got 'tensor<4xi32>', 'tensor<5xi32>'}}
  wf.segment_reduce %a, %b by %offsets : tensor<4xi32>, tensor<5xi32> by tensor<?xi64>
      identities [0 : i32, 0 : i32] {
  ^bb0(%a0: i32, %b0: i32, %a1: i32, %b1: i32):
    wf.yield %a0, %b0 : i32, i32
  }
  return
}

// -----

// C2
func.func @f(%x: tensor<?xf32>, %offsets: tensor<?xi64>) {
  // expected-error @below {{expects a named combiner, such as 'add', or identities and a region}}
  wf.segment_reduce %x by %offsets : tensor<?xf32> by tensor<?xi64>
  return
}

// -----

// C2
func.func @f(%x: tensor<?xf32>, %offsets: tensor<?xi64>) {
  // expected-error @below {{with a named combiner takes one input, and neither identities nor a region}}
  wf.segment_reduce add %x, %x by %offsets : tensor<?xf32>, tensor<?xf32> by tensor<?xi64>
  return
}

// -----

// C2
func.func @f(%x: tensor<?xf32>, %offsets: tensor<?xi64>) {
  // expected-error @below {{cannot fold 'f32' with 'xor'}}
  wf.segment_reduce xor %x by %offsets : tensor<?xf32> by tensor<?xi64>
  return
}

// -----

// C2
func.func @f(%x: tensor<?xf32>, %offsets: tensor<?xi64>) {
  // expected-error @below {{expects an identity of type 'f32', but got 0.000000e+00 : f64}}
  wf.segment_reduce %x by %offsets : tensor<?xf32> by tensor<?xi64> identities [0.0] {
  ^bb0(%a: f32, %b: f32):
    wf.yield %a : f32
  }
  return
}

// -----

// C2
func.func @f(%x: tensor<?xf32>, %offsets: tensor<?xi64>) {
  // expected-error @below {{expects its region to take ('f32', 'f32'), but it takes ('f32')}}
  wf.segment_reduce %x by %offsets : tensor<?xf32> by tensor<?xi64> identities [0.0 : f32] {
  ^bb0(%a: f32):
    wf.yield %a : f32
  }
  return
}
