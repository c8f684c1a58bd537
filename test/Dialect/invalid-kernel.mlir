// The labels are those of the constraints in KernelOp.td.

// RUN: warpfold-opt %s --split-input-file --verify-diagnostics

func.func @f(%n: index, %x: tensor<?xf32>) {
  // expected-error @below {{expects up to 8 axes}}
  %0 = wf.kernel (member %i < %n, member %j < %n, member %k < %n, member %l < %n, member %m < %n,
                  member %o < %n, member %p < %n, member %q < %n, member %r < %n)
      ins(%xi = %x[%i] : tensor<?xf32>) outs(%x[%i] : tensor<?xf32>) {
    wf.yield %xi : f32
  }
  return
}

// -----

func.func @f(%n: index, %x: tensor<?xf32>) {
  // expected-error @below {{expects the geometry that its schedule names}}
  %0 = wf.kernel (member %i < %n)
      ins(%xi = %x[%i] : tensor<?xf32>) outs(%x[%i] : tensor<?xf32>)
      schedule #wf.grid_stride<threads = 32, vector = 1, unroll = 1, block = shuffle>
      geometry(lanes = %n, parts = %n) {
    wf.yield %xi : f32
  }
  return
}

// -----

// C1
func.func @f(%n: index, %x: tensor<?xf32>) {
  %0 = wf.kernel (member %i < %n)
      // expected-error @below {{expected an index of the domain}}
      ins(%xi = %x[%n] : tensor<?xf32>) outs(%x[%i] : tensor<?xf32>) {
    wf.yield %xi : f32
  }
  return
}

// -----

// C1
func.func @f(%n: index, %x: tensor<?xf32>) {
  // expected-error @below {{has subscripts that do not fit an input of 'tensor<?xf32>'}}
  %0 = wf.kernel (member %i < %n)
      ins(%xi = %x[%i, %i] : tensor<?xf32>) outs(%x[%i] : tensor<?xf32>) {
    wf.yield %xi : f32
  }
  return
}

// -----

// C1
func.func @f(%n: index, %x: tensor<?xf32>) {
  // expected-error @below {{has subscripts that do not fit an output of 'tensor<?xf32>'}}
  %0 = wf.kernel (member %i < %n)
      ins(%xi = %x[%i] : tensor<?xf32>) outs(%x[] : tensor<?xf32>) {
    wf.yield %xi : f32
  }
  return
}

// -----

// C2
func.func @f(%n: index, %x: tensor<?xf32>) {
  // expected-error @below {{yields a value for each output}}
  %0 = wf.kernel (member %i < %n)
      ins(%xi = %x[%i] : tensor<?xf32>) outs(%x[%i] : tensor<?xf32>) {
    wf.yield
  }
  return
}

// -----

// C2
func.func @f(%n: index, %x: tensor<?xf32>) {
  // expected-error @below {{yields 'index' for an output of 'tensor<?xf32>'}}
  %0 = wf.kernel (member %i < %n)
      ins(%xi = %x[%i] : tensor<?xf32>) outs(%x[%i] : tensor<?xf32>) {
    wf.yield %i : index
  }
  return
}

// -----

// C3
func.func @f(%n: index, %x: tensor<?xf32>) {
  // expected-error @below {{expects an output for each member, for each group or for the whole}}
  %0 = wf.kernel (member %i < %n, member %j < %n)
      ins(%xi = %x[%i] : tensor<?xf32>) outs(%x[%i] : tensor<?xf32>) {
    wf.yield %xi : f32
  }
  return
}

// -----

// C3
func.func @f(%n: index, %x: tensor<?xf32>) {
  // expected-error @below {{expects `part` among the subscripts of partials, pieces, cuts and sorts alone}}
  %0 = wf.kernel (member %i < %n)
      ins(%xi = %x[%i] : tensor<?xf32>) outs(%x[part] : tensor<?xf32>) {
    wf.yield %xi : f32
  }
  return
}

// -----

// C3
func.func @f(%n: index, %x: tensor<?xf32>) {
  // expected-error @below {{expects `part` among the subscripts of partials, pieces, cuts and sorts alone}}
  %0 = wf.kernel (member %i < %n)
      ins(%xi = %x[%i] : tensor<?xf32>) outs(partials %x[%i] : tensor<?xf32>) {
    wf.yield %xi : f32
  }
  return
}

// -----

func.func @f(%n: index, %x: tensor<?xf32>) {
  %0 = wf.kernel (member %i < %n)
      // expected-error @below {{unknown role 'scatter'}}
      ins(%xi = %x[%i] : tensor<?xf32>) outs(scatter %x[%i] : tensor<?xf32>) {
    wf.yield %xi : f32
  }
  return
}

// -----

// C4
func.func @f(%n: index, %x: tensor<?xf32>) {
  %0 = wf.kernel (group %i < %n, member %j < %n)
      ins(%xi = %x[%i] : tensor<?xf32>) outs(%x[%i] : tensor<?xf32>) {
    %sum = wf.fold groups %xi : f32 identities [0.0 : f32] {
    ^bb0(%a: f32, %b: f32):
      %c = arith.addf %a, %b : f32
      wf.yield %c : f32
    }
    // expected-error @below {{needs a value along an axis that it is folded over}}
    %share = arith.divf %xi, %sum : f32
    wf.yield %share : f32
  }
  return
}

// -----

// C4: the last axis is of groups
func.func @f(%n: index, %x: tensor<?x?xf32>, %offsets: tensor<?xi32>) {
  %0 = wf.kernel (member %i < %n, group %j < %n)
      ins(%xij = %x[%i, %j] : tensor<?x?xf32>) outs(%x[%i, %j] : tensor<?x?xf32>) {
    %sum = wf.fold members %xij : f32 identities [0.0 : f32] {
    ^bb0(%a: f32, %b: f32):
      %c = arith.addf %a, %b : f32
      wf.yield %c : f32
    }
    // expected-error @below {{needs a value along an axis that it is folded over}}
    %share = arith.divf %xij, %sum : f32
    wf.yield %share : f32
  }
  return
}

// -----

// C4: there is a pattern
func.func @f(%n: index, %x: tensor<?x?xf32>, %offsets: tensor<?xi32>) {
  %0 = wf.kernel (group %i < %n, member %j < %n) over %offsets : tensor<?xi32>
      ins(%xij = %x[%i, %j] : tensor<?x?xf32>) outs(%x[%i, %j] : tensor<?x?xf32>) {
    %sum = wf.fold members %xij : f32 identities [0.0 : f32] {
    ^bb0(%a: f32, %b: f32):
      %c = arith.addf %a, %b : f32
      wf.yield %c : f32
    }
    // expected-error @below {{needs a value along an axis that it is folded over}}
    %share = arith.divf %xij, %sum : f32
    wf.yield %share : f32
  }
  return
}

// -----

// C4: the groups are visited once
func.func @f(%n: index, %x: tensor<?x?xf32>, %offsets: tensor<?xi32>) {
  %0 = wf.kernel (group %i < %n, member %j < %n)
      ins(%xij = %x[%i, %j] : tensor<?x?xf32>) outs(%x[%i, %j] : tensor<?x?xf32>) {
    %sum = wf.fold members %xij : f32 identities [0.0 : f32] {
    ^bb0(%a: f32, %b: f32):
      %c = arith.addf %a, %b : f32
      wf.yield %c : f32
    }
    %total = wf.fold groups %sum : f32 identities [0.0 : f32] {
    ^bb0(%a: f32, %b: f32):
      %c = arith.addf %a, %b : f32
      wf.yield %c : f32
    }
    // expected-error @below {{needs a value along an axis that it is folded over}}
    %share = arith.divf %xij, %total : f32
    wf.yield %share : f32
  }
  return
}

// -----

// C6
func.func @f(%n: index, %x: tensor<?x?xf32>, %offsets: tensor<?xi32>) {
  %0 = wf.kernel (group %i < %n, member %j < %n)
      ins(%xij = %x[%i, %j] : tensor<?x?xf32>) outs(%x[%i, %j] : tensor<?x?xf32>) {
    %sum = wf.fold members %xij : f32 identities [0.0 : f32] {
    ^bb0(%a: f32, %b: f32):
      %c = arith.addf %a, %b : f32
      wf.yield %c : f32
    }
    // expected-error @below {{combines with a value that is not uniform}}
    %again = wf.fold members %xij : f32 identities [0.0 : f32] {
    ^bb0(%a: f32, %b: f32):
      %c = arith.addf %a, %sum : f32
      wf.yield %c : f32
    }
    wf.yield %again : f32
  }
  return
}

// -----

// C5
func.func @f(%n: index, %x: tensor<?xf32>, %s: tensor<f32>) {
  // expected-error @below {{yields a value whose axes are not its output's}}
  %0 = wf.kernel (member %i < %n)
      ins(%xi = %x[%i] : tensor<?xf32>) outs(%s[] : tensor<f32>) {
    wf.yield %xi : f32
  }
  return
}

// -----

func.func @f(%n: index, %x: tensor<?xf32>, %s: tensor<f32>) {
  %0 = wf.kernel (member %i < %n)
      ins(%xi = %x[%i] : tensor<?xf32>) outs(%s[] : tensor<f32>) {
    // expected-error @below {{expects an identity of type 'f32'}}
    %sum = wf.fold members %xi : f32 identities [0] {
    ^bb0(%a: f32, %b: f32):
      %c = arith.addf %a, %b : f32
      wf.yield %c : f32
    }
    wf.yield %sum : f32
  }
  return
}
