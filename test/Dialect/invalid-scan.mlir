// The labels are those of the constraints in SourceOps.td.

// RUN: warpfold-opt %s --split-input-file --verify-diagnostics

// C1
func.func @f(%x: tensor<4xf32>, %y: tensor<5xf32>) {
  // expected-error @below {{expects tensors of one shape}}
  wf.scan add %x, %y : tensor<4xf32>, tensor<5xf32>
  return
}

// -----

// C2
func.func @f(%x: tensor<?xf32>) {
  // expected-error @below {{expects an axis of 'tensor<?xf32>', but got 1}}
  wf.scan add %x axis 1 : tensor<?xf32>
  return
}

// -----

// C2
func.func @f(%x: tensor<?xf32>) {
  // expected-error @below {{but got -1}}
  wf.scan add %x axis -1 : tensor<?xf32>
  return
}

// -----

// C3
func.func @f(%x: tensor<?xf32>) {
  // expected-error @below {{cannot fold 'f32' with 'xor'}}
  wf.scan xor %x : tensor<?xf32>
  return
}

// -----

// C3
func.func @f(%x: tensor<?xf32>) {
  // expected-error @below {{expects a named combiner}}
  wf.scan %x : tensor<?xf32>
  return
}

// -----

// C7 of wf.kernel
func.func @f(%n: index, %x: tensor<?x?xf32>) {
  // expected-error @below {{can scan only one axis of a dense domain}}
  %0 = wf.kernel (member %i < %n, member %j < %n)
      ins(%xi = %x[%i, %j] : tensor<?x?xf32>, %all = %x : tensor<?x?xf32>) outs(%x[%i, %j] : tensor<?x?xf32>) {
    %s = wf.fold inclusive %xi : f32 identities [0.0 : f32] {
    ^bb0(%a: f32, %b: f32):
      wf.yield %b : f32
    }
    wf.yield %s : f32
  }
  return
}

// -----

// C7 of wf.kernel
func.func @f(%n: index, %x: tensor<?xf32>) {
  %0 = wf.kernel (member %i < %n)
      ins(%xi = %x[%i] : tensor<?xf32>, %all = %x : tensor<?xf32>) outs(%x[%i] : tensor<?xf32>) {
    %t = wf.fold inclusive %xi : f32 identities [0.0 : f32] {
    ^bb0(%a: f32, %b: f32):
      wf.yield %b : f32
    }
    // expected-error @below {{can stand only beside scans of its own scope that it does not need}}
    %s = wf.fold inclusive %t : f32 identities [0.0 : f32] {
    ^bb0(%a: f32, %b: f32):
      wf.yield %b : f32
    }
    wf.yield %s : f32
  }
  return
}

// -----

func.func @f(%n: index, %x: tensor<?xf32>) {
  // expected-error @below {{has a schedule that cannot scan}}
  %0 = wf.kernel (member %i < %n)
      ins(%xi = %x[%i] : tensor<?xf32>, %all = %x : tensor<?xf32>) outs(%x[%i] : tensor<?xf32>)
      schedule #wf.grid_stride<threads = 32, vector = 1, unroll = 1, block = shuffle>
      geometry(lanes = %n, parts = %n, turns = %n, blocks = %n) {
    %s = wf.fold inclusive %xi : f32 identities [0.0 : f32] {
    ^bb0(%a: f32, %b: f32):
      wf.yield %b : f32
    }
    wf.yield %s : f32
  }
  return
}

// -----

func.func @f(%n: index, %x: tensor<?xf32>) {
  %0 = wf.kernel (member %i < %n)
      ins(%xi = %x[%i] : tensor<?xf32>, %all = %x : tensor<?xf32>) outs(%x[%i] : tensor<?xf32>) {
    // expected-error @below {{expects all results of its kernel's scans}}
    %s = wf.carry %xi : f32 after %all : tensor<?xf32>
    wf.yield %s : f32
  }
  return
}

// -----

func.func @f(%n: index, %x: tensor<?xf32>) {
  %0 = wf.kernel (member %i < %n)
      ins(%xi = %x[%i] : tensor<?xf32>, %all = %x : tensor<?xf32>) outs(%x[%i] : tensor<?xf32>) {
    %t = wf.fold inclusive %xi : f32 identities [0.0 : f32] {
    ^bb0(%a: f32, %b: f32):
      wf.yield %b : f32
    }
    %new = tensor.empty(%i) : tensor<?xf32>
    // expected-error @below {{expects for each an input of its type}}
    %s = wf.carry %t : f32 after %new : tensor<?xf32>
    wf.yield %s : f32
  }
  return
}

// -----

func.func @f(%n: i32, %a: f32) {
  // expected-error @below {{expects a region that combines two states into one}}
  wf.team_scan(%n, %n) %a : f32 prefixes %a : f32 -> f32, f32 {
  ^bb0(%left: f32):
    wf.yield %left : f32
  }
  return
}

// -----

func.func @f(%n: i32, %a: f32) {
  // expected-error @below {{expects totals of such states, and prefixes like them}}
  wf.team_scan(%n, %n) %a, %a : f32, f32 prefixes %a : f32 -> f32, f32, f32 {
  ^bb0(%left: f32, %right: f32):
    wf.yield %left : f32
  }
  return
}

// -----

func.func @f(%n: i32, %a: f32) {
  // expected-error @below {{expects results like its totals and prefixes}}
  wf.team_scan(%n, %n) %a : f32 prefixes %a : f32 -> f32 {
  ^bb0(%left: f32, %right: f32):
    wf.yield %left : f32
  }
  return
}

// -----

func.func @f(%n: index, %words: tensor<?xi64>) {
  // expected-error @below {{expects a board only as the last output of a scan}}
  %0 = wf.kernel (member %i < %n) outs(board %words[part] : tensor<?xi64>) {
    %zero = arith.constant 0 : i64
    wf.yield %zero : i64
  }
  return
}
