// An op that asks for atomics which cannot serve it is refused.

// RUN: warpfold-opt %s --wf-normalize --wf-schedule --split-input-file --verify-diagnostics

func.func @f(%x: tensor<?xf32>) -> f32 {
  // expected-error @below {{the atomic strategy serves only add, min, max and bitwise folds of a whole tensor}}
  %r = wf.reduce mul %x {strategy = #wf.strategy<grid = atomic>} : tensor<?xf32>
  return %r : f32
}

// -----

func.func @f(%k: tensor<?xi8>) -> i8 {
  // expected-error @below {{of i32, i64, f32 or f64; use two_phase}}
  %r = wf.reduce add %k {strategy = #wf.strategy<grid = atomic>} : tensor<?xi8>
  return %r : i8
}

// -----

func.func @f(%x: tensor<?x?xf32>) -> tensor<?xf32> {
  // expected-error @below {{of a whole tensor}}
  %r = wf.reduce add %x axes [1] {strategy = #wf.strategy<grid = atomic>} : tensor<?x?xf32>
  return %r : tensor<?xf32>
}
