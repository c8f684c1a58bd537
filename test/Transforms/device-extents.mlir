// Where a size from the device cannot stand.

// RUN: warpfold-opt %s --wf-to-kernels --split-input-file --verify-diagnostics

func.func @unbounded(%k: tensor<?xindex>, %x: f32) -> f32 {
  // expected-note @below {{this comes from the device}}
  %n = wf.reduce add %k : tensor<?xindex>
  // expected-error @below {{needs a bound for a size from the device}}
  %all = tensor.splat %x[%n] : tensor<?xf32>
  %sum = wf.reduce add %all : tensor<?xf32>
  return %sum : f32
}

// -----

func.func @returned(%k: tensor<?xindex>) -> tensor<?xindex> {
  %n = wf.reduce add %k : tensor<?xindex>
  // expected-note @below {{this is that tensor}}
  %head = tensor.extract_slice %k[0] [%n] [1] : tensor<?xindex> to tensor<?xindex>
  // expected-error @below {{cannot take a tensor whose size comes from the device}}
  return %head : tensor<?xindex>
}

// -----

func.func @carried(%x: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c1 to %n step %c1 iter_args(%t = %x) -> tensor<?xf32> {
    // expected-note @below {{this is that tensor}}
    %head = tensor.extract_slice %t[0] [%i] [1] : tensor<?xf32> to tensor<?xf32>
    // expected-error @below {{cannot take a tensor whose size comes from the device}}
    scf.yield %head : tensor<?xf32>
  }
  return %last : tensor<?xf32>
}

// -----

func.func @segmented(%k: tensor<?xindex>, %offsets: tensor<?xi32>) -> tensor<?xindex> {
  %n = wf.reduce add %k : tensor<?xindex>
  // expected-note @below {{this is that tensor}}
  %head = tensor.extract_slice %k[0] [%n] [1] : tensor<?xindex> to tensor<?xindex>
  // expected-error @below {{cannot take a tensor whose size comes from the device}}
  %sums = wf.segment_reduce add %head by %offsets : tensor<?xindex> by tensor<?xi32>
  return %sums : tensor<?xindex>
}

// -----

func.func @padded(%k: tensor<?xindex>) -> tensor<?xindex> {
  // expected-note @below {{this comes from the device}}
  %n = wf.reduce add %k : tensor<?xindex>
  // expected-error @below {{is checked before the call}}
  %longer = tensor.pad %k low[%n] high[0] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex> to tensor<?xindex>
  return %longer : tensor<?xindex>
}
