// The labels are those of the constraints in SourceOps.td.

// RUN: warpfold-opt %s --split-input-file --verify-diagnostics

func.func @f(%x: tensor<?xf32>) {
  // expected-error @below {{unknown combiner 'sum'; expected one of add, mul, min, max,}}
  wf.reduce sum %x : tensor<?xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{expects at least one input}}
  "wf.reduce"() ({}) : () -> ()
  return
}

// -----

func.func @f(%x: tensor<1x1x1x1x1xf32>) {
  // expected-error @below {{but got 'tensor<1x1x1x1x1xf32>'}}
  wf.reduce add %x : tensor<1x1x1x1x1xf32>
  return
}

// -----

// C1
func.func @f(%x: tensor<4xf32>, %y: tensor<5xf32>) {
  // expected-error @below {{expects tensors of one shape}}
  wf.reduce %x, %y : tensor<4xf32>, tensor<5xf32>
  return
}

// -----

// C2
func.func @f(%x: tensor<?x?xf32>) {
  // expected-error @below {{expected increasing axes of 'tensor<?x?xf32>', at least one, but got [2]}}
  wf.reduce add %x axes [2] : tensor<?x?xf32>
  return
}

// -----

// C2
func.func @f(%x: tensor<?x?xf32>) {
  // expected-error @below {{expected increasing axes of 'tensor<?x?xf32>', at least one, but got [-1]}}
  wf.reduce add %x axes [-1] : tensor<?x?xf32>
  return
}

// -----

// C2
func.func @f(%x: tensor<?x?xf32>) {
  // expected-error @below {{expected increasing axes of 'tensor<?x?xf32>', at least one, but got [1, 0]}}
  wf.reduce add %x axes [1, 0] : tensor<?x?xf32>
  return
}

// -----

// C2
func.func @f(%x: tensor<?x?xf32>) {
  // expected-error @below {{expected increasing axes of 'tensor<?x?xf32>', at least one, but got [1, 1]}}
  wf.reduce add %x axes [1, 1] : tensor<?x?xf32>
  return
}

// -----

// C2
func.func @f(%x: tensor<?x?xf32>) {
  // expected-error @below {{expected increasing axes of 'tensor<?x?xf32>', at least one, but got []}}
  wf.reduce add %x axes [] : tensor<?x?xf32>
  return
}

// -----

// C3
func.func @f(%x: tensor<?xf32>) {
  // expected-error @below {{with a named combiner takes one input}}
  wf.reduce add %x, %x : tensor<?xf32>, tensor<?xf32>
  return
}

// -----

// C3
func.func @f(%x: tensor<?xf32>) {
  // expected-error @below {{and neither identities nor a region}}
  wf.reduce add %x : tensor<?xf32> identities [0.0 : f32] {
  ^bb0(%a: f32, %b: f32):
    wf.yield %a : f32
  }
  return
}

// -----

// C3
func.func @f(%x: tensor<?xf32>) {
  // expected-error @below {{cannot fold 'f32' with 'xor'}}
  wf.reduce xor %x : tensor<?xf32>
  return
}

// -----

// C3
func.func @f(%k: tensor<?xi32>) {
  // expected-error @below {{cannot fold 'i32' with 'maxnum'}}
  wf.reduce maxnum %k : tensor<?xi32>
  return
}

// -----

// C3
func.func @f(%p: tensor<?xi1>) {
  // expected-error @below {{cannot fold 'i1' with 'add'; use 'or' for any and 'and' for all}}
  wf.reduce add %p : tensor<?xi1>
  return
}

// -----

// C4
func.func @f(%x: tensor<?xf32>) {
  // expected-error @below {{expects a named combiner, such as 'add', or identities and a region}}
  wf.reduce %x : tensor<?xf32>
  return
}

// -----

// C4
func.func @f(%x: tensor<?xf32>) {
  // expected-error @below {{expects an identity for each of its 1 inputs, but has 2}}
  wf.reduce %x : tensor<?xf32> identities [0.0 : f32, 0.0 : f32] {
  ^bb0(%a: f32, %b: f32):
    wf.yield %a : f32
  }
  return
}

// -----

// C4
func.func @f(%x: tensor<?xf32>) {
  // expected-error @below {{expects an identity of type 'f32', but got 0.000000e+00 : f64}}
  wf.reduce %x : tensor<?xf32> identities [0.0] {
  ^bb0(%a: f32, %b: f32):
    wf.yield %a : f32
  }
  return
}

// -----

// C5
func.func @f(%x: tensor<?xf32>) {
  // expected-error @below {{expects its region to take ('f32', 'f32'), but it takes ('f32')}}
  wf.reduce %x : tensor<?xf32> identities [0.0 : f32] {
  ^bb0(%a: f32):
    wf.yield %a : f32
  }
  return
}

// -----

// C5
func.func @f(%x: tensor<?xf32>) {
  wf.reduce %x : tensor<?xf32> identities [0.0 : f32] {
  ^bb0(%a: f32, %b: f32):
    // expected-error @below {{should yield ('f32'), but yields ('f32', 'f32')}}
    wf.yield %a, %b : f32, f32
  }
  return
}

// -----

func.func @f(%x: tensor<?xf32>) {
  // expected-error @below {{vector must be 1, 2, 4, 8 or 16, not 3}}
  wf.reduce add %x {strategy = #wf.strategy<vector = 3>} : tensor<?xf32>
  return
}

// -----

func.func @f(%x: tensor<?xf32>) {
  // expected-error @below {{unroll must be from 1 to 32, not 33}}
  wf.reduce add %x {strategy = #wf.strategy<unroll = 33>} : tensor<?xf32>
  return
}

// -----

func.func @f(%x: tensor<?xf32>) {
  // expected-error @below {{threads must be a power of two from 32 to 1024, not 16}}
  wf.reduce add %x {strategy = #wf.strategy<threads = 16>} : tensor<?xf32>
  return
}

// -----

func.func @f(%x: tensor<?xf32>) {
  // expected-error @below {{not 96}}
  wf.reduce add %x {strategy = #wf.strategy<threads = 96>} : tensor<?xf32>
  return
}

// -----

func.func @f(%x: tensor<?xf32>) {
  // expected-error @below {{not 2048}}
  wf.reduce add %x {strategy = #wf.strategy<threads = 2048>} : tensor<?xf32>
  return
}

// -----

func.func @f(%x: tensor<?xf32>) {
  // expected-error @below {{max_blocks must be from 1 to 65536, not 65537}}
  wf.reduce add %x {strategy = #wf.strategy<max_blocks = 65537>} : tensor<?xf32>
  return
}

// -----

func.func @f(%m: tensor<*xf32>) -> tensor<?xf32> {
  // expected-error @below {{expected a ranked tensor to fold, but got 'tensor<*xf32>'}}
  %sums = wf.reduce add %m axes [1] : tensor<*xf32>
  return %sums : tensor<?xf32>
}
