// What is valid MLIR, but not in the language.

// RUN: warpfold-opt %s --wf-check-source --split-input-file --verify-diagnostics

// expected-error @below {{there is no public func.func}}
module {
  func.func private @f()
}

// -----

// expected-error @below {{cannot stand outside a function}}
memref.global @table : memref<4xf32>

// -----

// expected-error @below {{an entry must return something}}
func.func @f() {
  return
}

// -----

// expected-error @below {{an entry must have a body of one block; write control flow with scf}}
func.func @f(%x: f32) -> f32 {
  cf.br ^next
^next:
  return %x : f32
}

// -----

// expected-error @below {{unsupported type 'memref<?xf32>'; use i1,}}
func.func @f(%x: memref<?xf32>, %r: f32) -> f32 {
  return %r : f32
}

// -----

// expected-error @below {{unsupported type 'tensor<*xf32>'; use i1,}}
func.func @f(%x: tensor<*xf32>, %r: f32) -> f32 {
  return %r : f32
}

// -----

// expected-error @below {{unsupported type 'tensor<1x1x1x1x1xf32>'; use i1,}}
func.func @f(%x: tensor<1x1x1x1x1xf32>, %r: f32) -> f32 {
  return %r : f32
}

// -----

// expected-error @below {{unsupported type 'ui32'; use i1,}}
func.func @f(%x: ui32, %r: f32) -> f32 {
  return %r : f32
}

// -----

func.func @f(%r: f32) -> f32 {
  // expected-error @below {{unsupported type 'f80'}}
  %wide = arith.extf %r : f32 to f80
  return %r : f32
}

// -----

func.func private @g(f32) -> f32
func.func @f(%x: f32) -> f32 {
  // expected-error @below {{cannot inline @g; it needs a body of one block, and no no_inline}}
  %r = call @g(%x) : (f32) -> f32
  return %r : f32
}

// -----

func.func @f(%k: i32) -> i32 {
  // expected-error @below {{is not supported; write it with multiplications}}
  %r = math.ipowi %k, %k : i32
  return %r : i32
}

// -----

func.func @f(%x: f64) -> f32 {
  // expected-error @below {{always rounds to nearest; drop the rounding mode}}
  %r = arith.truncf %x downward : f64 to f32
  return %r : f32
}

// -----

func.func @f() -> tensor<65537xi32> {
  // expected-error @below {{but a table has up to 65536; pass it as an argument}}
  %r = arith.constant sparse<[[0]], [1]> : tensor<65537xi32>
  return %r : tensor<65537xi32>
}

// -----

func.func @f(%x: tensor<?xf32>, %axis: index) -> index {
  // expected-error @below {{needs a constant axis of its tensor}}
  %r = tensor.dim %x, %axis : tensor<?xf32>
  return %r : index
}

// -----

func.func @f(%x: tensor<1xi32>) -> tensor<1xf32> {
  // expected-error @below {{is not in the language; write it with arith, math, tensor.generate or wf.map}}
  %r = tensor.bitcast %x : tensor<1xi32> to tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

func.func @f(%x: tensor<?xf32>, %p: i1, %r: f32) -> tensor<4xf32> {
  %y = tensor.generate {
  ^bb0(%i: index):
    // expected-error @below {{carries a tensor inside a region}}
    scf.while (%t = %x) : (tensor<?xf32>) -> () {
      scf.condition(%p)
    } do {
      scf.yield %x : tensor<?xf32>
    }
    tensor.yield %r : f32
  } : tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----

func.func @f(%x: tensor<?xf32>, %p: i1, %r: f32) -> tensor<4xf32> {
  %y = tensor.generate {
  ^bb0(%i: index):
    // expected-error @below {{makes a tensor inside a region}}
    %negated = arith.negf %x : tensor<?xf32>
    tensor.yield %r : f32
  } : tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----

func.func @f(%x: tensor<?xf32>, %p: i1, %r: f32) -> tensor<4xf32> {
  %y = tensor.generate {
  ^bb0(%i: index):
    scf.if %p {
      // expected-error @below {{cannot stand inside a region; move it out}}
      %sum = wf.reduce add %x : tensor<?xf32>
    }
    tensor.yield %r : f32
  } : tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----

func.func @f(%x: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  // expected-note @below {{this comes from the device}}
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%t = %x) -> tensor<?xf32> {
    // expected-error @below {{is checked before the call}}
    // expected-note @below {{offsets and sizes may, but not strides}}
    %head = tensor.extract_slice %t[0] [%n] [%i] : tensor<?xf32> to tensor<?xf32>
    scf.yield %head : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// -----

func.func @f(%p: i1, %x: f32) -> tensor<4xf32> {
  %r = tensor.generate {
  ^bb0(%i: index):
    scf.if %p {
      // expected-error @below {{cannot stand inside a region}}
      cf.assert %p, "must hold"
    }
    tensor.yield %x : f32
  } : tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

func.func @f(%k: tensor<?xindex>, %x: tensor<?xf32>) -> tensor<?x2xf32> {
  // expected-note @below {{this comes from the device}}
  %n = wf.reduce add %k : tensor<?xindex>
  // expected-error @below {{is checked before the call}}
  %r = tensor.expand_shape %x [[0, 1]] output_shape [%n, 2] : tensor<?xf32> into tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}

// -----

func.func @f(%p: i1, %m: index, %n: index, %x: tensor<?xf32>) -> tensor<?x2xf32> {
  // expected-note @below {{a branch runs on the device; choose with arith.select}}
  %length = scf.if %p -> index {
    scf.yield %m : index
  } else {
    scf.yield %n : index
  }
  // expected-error @below {{is checked before the call}}
  %r = tensor.expand_shape %x [[0, 1]] output_shape [%length, 2] : tensor<?xf32> into tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}

// -----

func.func @f(%p: i1, %A: !wf.matrix<csr, f32, i32>, %B: !wf.matrix<csr, f32, i32>) -> index {
  // expected-error @below {{a matrix can only be an argument}}
  %chosen = arith.select %p, %A, %B : !wf.matrix<csr, f32, i32>
  %rows = wf.dim %chosen, 0 : !wf.matrix<csr, f32, i32>
  return %rows : index
}

// -----

func.func @f(%x: f32) -> f32 {
  // expected-error @below {{write it with scf.if, scf.for or scf.while}}
  %r = scf.execute_region -> f32 {
    scf.yield %x : f32
  }
  return %r : f32
}

// -----

func.func @f(%p: i1, %x: f32) -> tensor<4xf32> {
  %r = tensor.generate {
  ^bb0(%i: index):
    // expected-error @below {{move it out, or drop it: the indices of tensor.extract are checked anyway}}
    cf.assert %p, "in range"
    tensor.yield %x : f32
  } : tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

func.func @f(%x: tensor<?x?xf32>) -> f32 {
  // expected-error @below {{'wf.reduce' op takes no attribute 'axis'}}
  %sum = wf.reduce add %x {axis = 1} : tensor<?x?xf32>
  return %sum : f32
}

// -----

func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
  // expected-error @below {{'math.absf' op takes no attribute 'strategy'}}
  %sizes = math.absf %x {strategy = #wf.strategy<threads = 64>} : tensor<?xf32>
  return %sizes : tensor<?xf32>
}

// -----

// A front end may leave its own.
func.func @f(%x: tensor<?xf32>) -> f32 {
  %sizes = math.absf %x {origin = "abs"} : tensor<?xf32>
  %sum = wf.reduce add %sizes {frontend.origin = "sum"} : tensor<?xf32>
  return %sum : f32
}

// -----

func.func @narrow_integers(%n: index) -> f32 {
  // expected-error @below {{unsupported type 'tensor<?xi4>'; use i1, i8, i16, i32, i64, f16, bf16, f32, f64, complex<f32> or complex<f64>, or index,}}
  %x = tensor.empty(%n) : tensor<?xi4>
  %sum = wf.reduce add %x : tensor<?xi4>
  %real = arith.sitofp %sum : i4 to f32
  return %real : f32
}

// -----

// expected-error @below {{unsupported type 'tensor<?xtf32>'}}
func.func @floats_with_the_fraction_of_f16(%x: tensor<?xtf32>) -> tf32 {
  %norm = wf.nrm2 %x : tensor<?xtf32>
  return %norm : tf32
}
