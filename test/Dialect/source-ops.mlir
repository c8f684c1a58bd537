// The ops that users write survive printing, in both syntaxes, and reparsing.

// RUN: warpfold-opt %s | warpfold-opt | FileCheck %s
// RUN: warpfold-opt %s --mlir-print-op-generic | warpfold-opt | FileCheck %s

// CHECK-LABEL: @map
// CHECK: wf.map %arg0, %arg1 : tensor<?xf32>, tensor<8xi32> -> tensor<?xi32>, tensor<?xf32> {
// CHECK-NEXT: ^bb0(%[[X:.*]]: f32, %[[K:.*]]: i32):
// CHECK-NEXT: wf.yield %[[K]], %[[X]] : i32, f32
func.func @map(%x: tensor<?xf32>, %k: tensor<8xi32>) {
  %swapped:2 = wf.map %x, %k : tensor<?xf32>, tensor<8xi32> -> tensor<?xi32>, tensor<?xf32> {
  ^bb0(%xi: f32, %ki: i32):
    wf.yield %ki, %xi : i32, f32
  }
  return
}

// CHECK-LABEL: @map_with_indices
// CHECK: ^bb0(%{{.*}}: f64, %{{.*}}: index, %[[J:.*]]: index):
// CHECK-NEXT: wf.yield %[[J]] : index
func.func @map_with_indices(%m: tensor<?x?xf64>) {
  %columns = wf.map %m : tensor<?x?xf64> -> tensor<?x?xindex> {
  ^bb0(%element: f64, %i: index, %j: index):
    wf.yield %j : index
  }
  return
}

// CHECK-LABEL: @named_combiners
func.func @named_combiners(%x: tensor<?xf32>, %k: tensor<?xi64>, %p: tensor<?xi1>) {
  // CHECK-NEXT: wf.reduce add %arg0 : tensor<?xf32>
  // CHECK-NEXT: wf.reduce mul %arg0
  // CHECK-NEXT: wf.reduce min %arg0
  // CHECK-NEXT: wf.reduce max %arg1 : tensor<?xi64>
  // CHECK-NEXT: wf.reduce minnum %arg0
  // CHECK-NEXT: wf.reduce maxnum %arg0
  // CHECK-NEXT: wf.reduce umin %arg1
  // CHECK-NEXT: wf.reduce umax %arg1
  // CHECK-NEXT: wf.reduce and %arg2 : tensor<?xi1>
  // CHECK-NEXT: wf.reduce or %arg2
  // CHECK-NEXT: wf.reduce xor %arg1
  wf.reduce add %x : tensor<?xf32>
  wf.reduce mul %x : tensor<?xf32>
  wf.reduce min %x : tensor<?xf32>
  wf.reduce max %k : tensor<?xi64>
  wf.reduce minnum %x : tensor<?xf32>
  wf.reduce maxnum %x : tensor<?xf32>
  wf.reduce umin %k : tensor<?xi64>
  wf.reduce umax %k : tensor<?xi64>
  wf.reduce and %p : tensor<?xi1>
  wf.reduce or %p : tensor<?xi1>
  wf.reduce xor %k : tensor<?xi64>
  return
}

// CHECK-LABEL: @axes
// CHECK-NEXT: wf.reduce max %arg0 axes [0, 2] : tensor<2x3x?xf32>
// CHECK-NEXT: wf.reduce add %arg0 axes [0, 1, 2] : tensor<2x3x?xf32>
func.func @axes(%t: tensor<2x3x?xf32>) -> (tensor<3xf32>, f32) {
  %some = wf.reduce max %t axes [0, 2] : tensor<2x3x?xf32>
  %all = wf.reduce add %t axes [0, 1, 2] : tensor<2x3x?xf32>
  return %some, %all : tensor<3xf32>, f32
}

// CHECK-LABEL: @combiner_region
// CHECK-NEXT: wf.reduce %arg0, %arg0 : tensor<?xi8>, tensor<?xi8> identities [127 : i8, -128 : i8] {
// CHECK-NEXT: ^bb0(
// CHECK-NEXT: arith.minsi
func.func @combiner_region(%k: tensor<?xi8>) -> (i8, i8) {
  %lo, %hi = wf.reduce %k, %k : tensor<?xi8>, tensor<?xi8> identities [127 : i8, -128 : i8] {
  ^bb0(%lo0: i8, %hi0: i8, %lo1: i8, %hi1: i8):
    %l = arith.minsi %lo0, %lo1 : i8
    %h = arith.maxsi %hi0, %hi1 : i8
    wf.yield %l, %h : i8, i8
  }
  return %lo, %hi : i8, i8
}

// CHECK-LABEL: @arg_reduce
// CHECK-NEXT: wf.arg_reduce max %arg0 : tensor<?xbf16>
// CHECK-NEXT: wf.arg_reduce umin %arg1 axes [1] {strategy = #wf.strategy<threads = 64>} : tensor<5x?xi8>
func.func @arg_reduce(%x: tensor<?xbf16>, %m: tensor<5x?xi8>) -> (bf16, i64, tensor<5xi8>, tensor<5xi64>) {
  %peak, %where = wf.arg_reduce max %x : tensor<?xbf16>
  %lows, %columns = wf.arg_reduce umin %m axes [1] {strategy = #wf.strategy<threads = 64>} : tensor<5x?xi8>
  return %peak, %where, %lows, %columns : bf16, i64, tensor<5xi8>, tensor<5xi64>
}

// CHECK-LABEL: @nrm2
// CHECK-NEXT: wf.nrm2 %arg0 : tensor<?x3xf16>
// CHECK-NEXT: wf.nrm2 %arg0 axes [0] : tensor<?x3xf16>
func.func @nrm2(%m: tensor<?x3xf16>) -> (f16, tensor<3xf16>) {
  %all = wf.nrm2 %m : tensor<?x3xf16>
  %columns = wf.nrm2 %m axes [0] : tensor<?x3xf16>
  return %all, %columns : f16, tensor<3xf16>
}

// CHECK-LABEL: @segment_reduce
// CHECK-NEXT: wf.segment_reduce add %arg0 by %arg2 : tensor<?xf32> by tensor<?xi32>
// CHECK-NEXT: wf.segment_reduce %arg0, %arg1 by %arg3 : tensor<?xf32>, tensor<?xi8> by tensor<9xi64> identities [1.0{{.*}} : f32, 0 : i8] {
// CHECK-NEXT: ^bb0(
// CHECK-NEXT: arith.mulf
func.func @segment_reduce(%x: tensor<?xf32>, %k: tensor<?xi8>, %narrow: tensor<?xi32>, %wide: tensor<9xi64>)
    -> (tensor<?xf32>, tensor<?xi8>) {
  %sums = wf.segment_reduce add %x by %narrow : tensor<?xf32> by tensor<?xi32>
  %products, %flags = wf.segment_reduce %x, %k by %wide : tensor<?xf32>, tensor<?xi8> by tensor<9xi64>
      identities [1.0 : f32, 0 : i8] {
  ^bb0(%x0: f32, %k0: i8, %x1: f32, %k1: i8):
    %product = arith.mulf %x0, %x1 : f32
    %either = arith.ori %k0, %k1 : i8
    wf.yield %product, %either : f32, i8
  }
  return %sums, %flags : tensor<?xf32>, tensor<?xi8>
}

// CHECK-LABEL: @strategies
// CHECK-NEXT: {strategy = #wf.strategy<block = tree>}
// CHECK-NEXT: {strategy = #wf.strategy<vector = 2, unroll = 3, threads = 64, block = tree_shuffle, max_blocks = 5, grid = atomic>}
func.func @strategies(%x: tensor<?xf32>) {
  wf.reduce add %x {strategy = #wf.strategy<block = tree>} : tensor<?xf32>
  wf.reduce add %x {strategy = #wf.strategy<grid = atomic, max_blocks = 5,
      block = tree_shuffle, threads = 64, unroll = 3, vector = 2>} : tensor<?xf32>
  return
}

// CHECK-LABEL: @matrices
// CHECK-NEXT: wf.dim %arg0, 1 : !wf.matrix<ell, f64, i64>
// CHECK-NEXT: wf.spmv %arg0, %arg1 : !wf.matrix<ell, f64, i64>, tensor<?xf64>
// CHECK-NEXT: wf.spmv %arg0, %arg1 times %arg2 :
// CHECK-NEXT: wf.spmv %arg0, %arg1 times %arg2 plus %arg3 times %arg4 : {{.*}}, tensor<?xf64>, tensor<7xf64>
func.func @matrices(%A: !wf.matrix<ell, f64, i64>, %x: tensor<?xf64>, %alpha: f64,
                    %y: tensor<7xf64>, %beta: f64) -> tensor<7xf64> {
  wf.dim %A, 1 : !wf.matrix<ell, f64, i64>
  wf.spmv %A, %x : !wf.matrix<ell, f64, i64>, tensor<?xf64>
  wf.spmv %A, %x times %alpha : !wf.matrix<ell, f64, i64>, tensor<?xf64>
  %r = wf.spmv %A, %x times %alpha plus %y times %beta
      : !wf.matrix<ell, f64, i64>, tensor<?xf64>, tensor<7xf64>
  return %r : tensor<7xf64>
}

// CHECK-LABEL: @layouts_and_semirings
func.func @layouts_and_semirings(%A: !wf.matrix<csr, bf16, i64>, %B: !wf.matrix<sell, i8, i32>,
                                 %C: !wf.matrix<packed, f64, i32>, %x: tensor<?xf64>, %seen: tensor<?xi1>) {
  // CHECK: wf.spmv min_plus %{{.*}} : !wf.matrix<csr, bf16, i64>, tensor<?xf64>
  wf.spmv min_plus %A, %x : !wf.matrix<csr, bf16, i64>, tensor<?xf64>
  // CHECK: wf.spmv or_and %{{.*}} : !wf.matrix<sell, i8, i32>, tensor<?xi1>
  wf.spmv or_and %B, %seen : !wf.matrix<sell, i8, i32>, tensor<?xi1>
  // CHECK: wf.diagonal %{{.*}} : !wf.matrix<packed, f64, i32>
  wf.diagonal %C : !wf.matrix<packed, f64, i32>
  // CHECK: tensor<?xf64> identity 0 : i32 add {
  // CHECK: } mul {
  wf.spmv %C, %x : !wf.matrix<packed, f64, i32>, tensor<?xf64> identity 0 : i32 add {
  ^bb0(%a: i32, %b: i32):
    %sum = arith.addi %a, %b : i32
    wf.yield %sum : i32
  } mul {
  ^bb0(%entry: f64, %xj: f64):
    %one = arith.constant 1 : i32
    wf.yield %one : i32
  }
  return
}

// CHECK-LABEL: @signature
// CHECK-SAME: {wf.name = "y"}) -> (tensor<?xf32> {wf.may_alias = [0]})
func.func @signature(%x: tensor<?xf32> {wf.name = "y"}) -> (tensor<?xf32> {wf.may_alias = [0]}) {
  return %x : tensor<?xf32>
}
