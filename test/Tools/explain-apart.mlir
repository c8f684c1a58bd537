// `warpfold explain` says why each launch is not fused with its neighbours.

// RUN: warpfold explain %s | grep -v 'the one before' | FileCheck %s

!m = tensor<8x8xf32>
!v = tensor<8xf32>

// CHECK-LABEL: whole(
// CHECK: apart from wf.reduce on line [[#@LINE+2]], which feeds it: a full reduction must end before its result is used
func.func @whole(%x: tensor<100000xf32>) -> tensor<100000xf32> {
  %sum = wf.reduce add %x : tensor<100000xf32>
  %sums = tensor.splat %sum : tensor<100000xf32>
  %shares = arith.divf %x, %sums : tensor<100000xf32>
  return %shares : tensor<100000xf32>
}

// CHECK-LABEL: axes(
// CHECK: apart from wf.reduce on line [[#@LINE+2]], which reads the same data: they reduce along different axes
func.func @axes(%m: !m) -> (!v, !v) {
  %rows = wf.reduce add %m axes [1] : !m
  %columns = wf.reduce add %m axes [0] : !m
  return %rows, %columns : !v, !v
}

// CHECK-LABEL: order(
// CHECK: apart {{.*}}: a reduction would take its terms in another order
func.func @order(%m: !m) -> (!v, f32) {
  %rows = wf.reduce add %m axes [1] : !m
  %total = wf.reduce add %m : !m
  return %rows, %total : !v, f32
}

// CHECK-LABEL: columns(
// CHECK: apart {{.*}}, which feeds it: a reduction's result is used for its own elements, which fuses only along the last axis
func.func @columns(%m: !m) -> !m {
  %sums = wf.reduce add %m axes [0] : !m
  %wide = linalg.broadcast ins(%sums : !v) outs(%m : !m) dimensions = [0]
  %shares = arith.divf %m, %wide : !m
  return %shares : !m
}

// CHECK-LABEL: shapes(
// CHECK: apart {{.*}}: nothing requires their shapes to be equal
func.func @shapes(%x: !v) -> (f32, f32) {
  %head = tensor.extract_slice %x[0] [4] [1] : !v to tensor<4xf32>
  %some = wf.reduce add %head : tensor<4xf32>
  %all = wf.reduce add %x : !v
  return %some, %all : f32, f32
}

// CHECK-LABEL: strategies(
// CHECK: apart {{.*}}: they have different strategies
func.func @strategies(%x: !v) -> (f32, f32) {
  %min = wf.reduce min %x {strategy = #wf.strategy<block = tree>} : !v
  %max = wf.reduce max %x : !v
  return %min, %max : f32, f32
}

// CHECK-LABEL: sparse(
// CHECK: apart from math.exp on line [[#@LINE+3]], which feeds it: elements are read at other indices
// CHECK: apart from wf.spmv on line [[#@LINE+3]], which feeds it: a full reduction cannot join a pass over segments, a csr matrix or several vectors
func.func @sparse(%A: !wf.matrix<csr, f32, i32>, %x: tensor<?xf32>) -> f32 {
  %powers = math.exp %x : tensor<?xf32>
  %y = wf.spmv %A, %powers : !wf.matrix<csr, f32, i32>, tensor<?xf32>
  %sum = wf.reduce add %y : tensor<?xf32>
  return %sum : f32
}

// CHECK-LABEL: branch(
// CHECK: apart {{.*}}, which reads the same data: a loop or a branch holds only one of them
func.func @branch(%x: !v, %wanted: i1) -> (f32, !v) {
  %sum = wf.reduce add %x : !v
  %y = scf.if %wanted -> !v {
    %negated = arith.negf %x : !v
    scf.yield %negated : !v
  } else {
    %zeros = arith.constant dense<0.0> : !v
    scf.yield %zeros : !v
  }
  return %sum, %y : f32, !v
}

// CHECK-LABEL: copy(
// CHECK: apart as a copy: writing in place could destroy what is still to be read
func.func @copy(%m: !m) -> (!m {wf.may_alias = [0]}) {
  %turned = linalg.transpose ins(%m : !m) outs(%m : !m) permutation = [1, 0]
  return %turned : !m
}
