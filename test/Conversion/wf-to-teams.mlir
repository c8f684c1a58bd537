// RUN: warpfold-opt %s --wf-to-kernels --wf-schedule='vector=2 unroll=2 threads=64 block=shuffle max_blocks=1' \
// RUN:   --wf-split-phases --wf-bufferize --canonicalize -o %t
// RUN: warpfold-opt %t --convert-wf-to-teams | warpfold-opt | FileCheck %s \
// RUN:   --implicit-check-not=wf.kernel --implicit-check-not=wf.fold --implicit-check-not=gpu.shuffle \
// RUN:   --implicit-check-not=gpu.func --implicit-check-not=math.fma

// A warp folds each batch, which is a state for each load. Then the warps meet.
// CHECK-LABEL: @sum
// CHECK: wf.launch "sum_0" %c1{{[_0-9]*}} x 64
// CHECK: scf.for
// CHECK: vector.load {{.*}}alignment = 16{{.*}}, vector<2xf64>
// CHECK: wf.team_fold shuffle(%c1_i32{{[_0-9]*}}, %c32_i32{{[_0-9]*}}) {{.*}} : f64, f64 -> f64 attributes {commutative, in_warp}
// CHECK: wf.team_fold shuffle(%c32_i32{{[_0-9]*}}, %c64_i32{{[_0-9]*}}) {{.*}} : f64 -> f64 attributes {commutative}
func.func @sum(%x: tensor<4096xf64>) -> f64 {
  %sum = wf.reduce add %x : tensor<4096xf64>
  return %sum : f64
}

// Where grouping cannot matter, the threads meet once.
// CHECK-LABEL: @max
// CHECK-NOT: wf.team_fold
// CHECK: scf.for
// CHECK-NOT: wf.team_fold
// CHECK: {{^      %[0-9]+}} = wf.team_fold shuffle(%c1_i32{{[_0-9]*}}, %c64_i32{{[_0-9]*}})
// CHECK-NOT: wf.team_fold
func.func @max(%x: tensor<4096xi32>) -> i32 {
  %max = wf.reduce max %x : tensor<4096xi32>
  return %max : i32
}

// CHECK-LABEL: @first_that_is_not_zero
// CHECK-NOT: commutative
// CHECK: wf.team_fold
// CHECK-NOT: commutative
func.func @first_that_is_not_zero(%x: tensor<4096xi32>) -> i32 {
  %first = wf.reduce %x : tensor<4096xi32> identities [0 : i32] {
  ^bb0(%left: i32, %right: i32):
    %zero = arith.constant 0 : i32
    %is_zero = arith.cmpi eq, %left, %zero : i32
    %either = arith.select %is_zero, %right, %left : i32
    wf.yield %either : i32
  }
  return %first : i32
}

// A later sweep needs the fold in all threads of the row.
// CHECK-LABEL: @shares
// CHECK: wf.team_fold {{.*}}everywhere
// CHECK: arith.divf
func.func @shares(%m: tensor<8x128xf32>) -> tensor<8x128xf32> {
  %sums = wf.reduce add %m axes [1] : tensor<8x128xf32>
  %wide = linalg.broadcast ins(%sums : tensor<8xf32>) outs(%m : tensor<8x128xf32>) dimensions = [1]
  %shares = arith.divf %m, %wide : tensor<8x128xf32>
  return %shares : tensor<8x128xf32>
}

// CHECK-LABEL: @map
// CHECK-NOT: {{wf.team_fold|wf.shared_alloc}}
// CHECK: vector.store {{.*}}, vector<2xf64>
// CHECK-NOT: {{wf.team_fold|wf.shared_alloc}}
func.func @map(%x: tensor<?xf64>) -> tensor<?xf64> {
  %negated = arith.negf %x : tensor<?xf64>
  return %negated : tensor<?xf64>
}

// CHECK-LABEL: @product
// CHECK-DAG: wf.field %arg0, "width"
// CHECK-DAG: wf.field %arg0, "columns"
// CHECK-DAG: wf.field %arg0, "values"
// CHECK: wf.launch
// CHECK: arith.mulf
func.func @product(%A: !wf.matrix<ell, f32, i32>, %x: tensor<?xf32>) -> tensor<?xf32> {
  %y = wf.spmv %A, %x : !wf.matrix<ell, f32, i32>, tensor<?xf32>
  return %y : tensor<?xf32>
}
