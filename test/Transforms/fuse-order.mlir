// No rewrite gives a term of a fold another place, unless the fold is order-free.
// Every kernel and every fold over groups has its line below.

// RUN: warpfold-opt %s --wf-to-kernels | FileCheck %s \
// RUN:   --implicit-check-not=wf.kernel --implicit-check-not='wf.fold groups'

// CHECK-LABEL: @a_float_sum_is_no_sum_of_rows
// CHECK: wf.kernel (group
// CHECK: wf.kernel (member %i < %{{.*}}, member %j
func.func @a_float_sum_is_no_sum_of_rows(%m: tensor<?x?xf32>) -> (tensor<?xf32>, f32) {
  %peaks = wf.reduce max %m axes [1] : tensor<?x?xf32>
  %sum = wf.reduce add %m : tensor<?x?xf32>
  return %peaks, %sum : tensor<?xf32>, f32
}

// CHECK-LABEL: @order_free_folds_go_row_by_row
// CHECK: wf.kernel (group
// CHECK-COUNT-3: wf.fold groups
func.func @order_free_folds_go_row_by_row(%m: tensor<?x?xi32>) -> (tensor<?xi32>, i32, i64, i32, i32) {
  %peaks = wf.reduce max %m axes [1] : tensor<?x?xi32>
  %sum = wf.reduce add %m : tensor<?x?xi32>
  %least, %where = wf.arg_reduce min %m : tensor<?x?xi32>
  %own:2 = wf.reduce %m, %m : tensor<?x?xi32>, tensor<?x?xi32> identities [1 : i32, 7 : i32] {
  ^bb0(%a0: i32, %a1: i32, %b0: i32, %b1: i32):
    %product = arith.muli %b0, %a0 : i32
    %peak = arith.maxsi %a1, %b1 : i32
    wf.yield %product, %peak : i32, i32
  }
  return %peaks, %sum, %where, %own#0, %own#1 : tensor<?xi32>, i32, i64, i32, i32
}

// Row by row, each row would add the 7.
// CHECK-LABEL: @a_start_that_is_not_neutral
// CHECK-COUNT-2: wf.kernel
func.func @a_start_that_is_not_neutral(%m: tensor<?x?xi32>) -> (tensor<?xi32>, i32) {
  %peaks = wf.reduce max %m axes [1] : tensor<?x?xi32>
  %sum = wf.reduce %m : tensor<?x?xi32> identities [7 : i32] {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    wf.yield %c : i32
  }
  return %peaks, %sum : tensor<?xi32>, i32
}

// CHECK-LABEL: @a_sum_of_row_results_keeps_its_places
// CHECK: wf.kernel (group
// CHECK: wf.fold groups
func.func @a_sum_of_row_results_keeps_its_places(%m: tensor<?x?xf32>) -> f32 {
  %peaks = wf.reduce max %m axes [1] : tensor<?x?xf32>
  %sum = wf.reduce add %peaks : tensor<?xf32>
  return %sum : f32
}

// CHECK-LABEL: @no_fold_over_the_rows_of_csr
// CHECK: wf.kernel {{.*}} over %arg0
// CHECK: wf.kernel (member
func.func @no_fold_over_the_rows_of_csr(%A: !wf.matrix<csr, f64, i32>, %p: tensor<?xf64>) -> f64 {
  %q = wf.spmv %A, %p : !wf.matrix<csr, f64, i32>, tensor<?xf64>
  %peak = wf.reduce max %q : tensor<?xf64>
  return %peak : f64
}

// CHECK-LABEL: @a_maximum_passes_over_the_border
// CHECK: wf.kernel
func.func @a_maximum_passes_over_the_border(%x: tensor<9xf32>, %y: tensor<7xf32>) -> (tensor<9xf32>, f32) {
  %sizes = math.absf %y : tensor<7xf32>
  %peak = wf.reduce max %sizes : tensor<7xf32>
  %new = tensor.insert_slice %sizes into %x[1] [7] [1] : tensor<7xf32> into tensor<9xf32>
  return %new, %peak : tensor<9xf32>, f32
}

// CHECK-LABEL: @a_float_sum_does_not
// CHECK: wf.kernel (member %i < %c7
// CHECK: wf.fold members
// CHECK: wf.kernel (member %i < %c9
func.func @a_float_sum_does_not(%x: tensor<9xf32>, %y: tensor<7xf32>) -> (tensor<9xf32>, f32) {
  %sizes = math.absf %y : tensor<7xf32>
  %sum = wf.reduce add %sizes : tensor<7xf32>
  %new = tensor.insert_slice %sizes into %x[1] [7] [1] : tensor<7xf32> into tensor<9xf32>
  return %new, %sum : tensor<9xf32>, f32
}

#turned = {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> ()>],
           iterator_types = ["reduction", "reduction"]}

// CHECK-LABEL: @a_sum_follows_the_loops
// CHECK: wf.kernel
// CHECK-NEXT: = %arg0[%j, %i]
func.func @a_sum_follows_the_loops(%m: tensor<?x?xf32>, %init: tensor<f32>) -> tensor<f32> {
  %sum = linalg.generic #turned ins(%m : tensor<?x?xf32>) outs(%init : tensor<f32>) {
  ^bb0(%element: f32, %state: f32):
    %next = arith.addf %state, %element : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  return %sum : tensor<f32>
}

// CHECK-LABEL: @a_maximum_follows_the_memory
// CHECK: wf.kernel
// CHECK-NEXT: = %arg0[%i, %j]
func.func @a_maximum_follows_the_memory(%m: tensor<?x?xf32>, %init: tensor<f32>) -> tensor<f32> {
  %peak = linalg.generic #turned ins(%m : tensor<?x?xf32>) outs(%init : tensor<f32>) {
  ^bb0(%element: f32, %state: f32):
    %next = arith.maximumf %state, %element : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  return %peak : tensor<f32>
}
