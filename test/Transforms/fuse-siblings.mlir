// Every kernel has its line below, so a launch too many fails the test.

// RUN: warpfold-opt %s --wf-to-kernels | FileCheck %s --implicit-check-not=wf.kernel

// CHECK-LABEL: @every_kind_of_fold
// CHECK: wf.kernel
// CHECK-NEXT: ins(%{{[^ ]+}} = %arg0[%i] : tensor<?xf32>)
// CHECK-COUNT-3: wf.fold members
func.func @every_kind_of_fold(%x: tensor<?xf32>) -> (f32, i64, f32, tensor<?xf32>) {
  %sum = wf.reduce add %x : tensor<?xf32>
  %negated = arith.negf %x : tensor<?xf32>
  %peak, %where = wf.arg_reduce max %x : tensor<?xf32>
  %norm = wf.nrm2 %x : tensor<?xf32>
  return %sum, %where, %norm, %negated : f32, i64, f32, tensor<?xf32>
}

// Only the last op says that x and y have one length.
// CHECK-LABEL: @lengths_are_tied_later
// CHECK: wf.kernel
// CHECK-NEXT: ins(%{{[^ ]+}} = %arg{{[01]}}[%i] : tensor<?xf32>, %{{[^ ]+}} = %arg{{[01]}}[%i] : tensor<?xf32>)
// CHECK-COUNT-3: wf.fold members
func.func @lengths_are_tied_later(%x: tensor<?xf32>, %y: tensor<?xf32>) -> (f32, f32, f32) {
  %x_sum = wf.reduce add %x : tensor<?xf32>
  %y_sum = wf.reduce add %y : tensor<?xf32>
  %products = arith.mulf %x, %y : tensor<?xf32>
  %dot = wf.reduce add %products : tensor<?xf32>
  return %x_sum, %y_sum, %dot : f32, f32, f32
}

// A reader of the minimum, over another domain, stands between the siblings.
// CHECK-LABEL: @a_reader_in_between
// CHECK: %[[BOTH:.*]]:2 = wf.kernel
// CHECK-NEXT: ins(%{{[^ ]+}} = %arg0[%i] : tensor<?xf32>)
// CHECK-COUNT-2: wf.fold members
// CHECK: wf.kernel
// CHECK-NEXT: = %[[BOTH]]#{{[01]}}[]
func.func @a_reader_in_between(%x: tensor<?xf32>, %y: tensor<?xf32>) -> (tensor<?xf32>, f32) {
  %min = wf.reduce min %x : tensor<?xf32>
  %shifted = wf.map %y : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%yi: f32):
    %difference = arith.subf %yi, %min : f32
    wf.yield %difference : f32
  }
  %max = wf.reduce max %x : tensor<?xf32>
  return %shifted, %max : tensor<?xf32>, f32
}

// CHECK-LABEL: @unrelated_lengths
// CHECK-COUNT-2: wf.kernel
func.func @unrelated_lengths(%x: tensor<?xf32>, %y: tensor<?xf32>) -> (f32, f32) {
  %x_sum = wf.reduce add %x : tensor<?xf32>
  %y_sum = wf.reduce add %y : tensor<?xf32>
  return %x_sum, %y_sum : f32, f32
}

// CHECK-LABEL: @other_strategies
// CHECK-COUNT-2: wf.kernel
func.func @other_strategies(%x: tensor<?xf32>) -> (f32, f32) {
  %min = wf.reduce min %x {strategy = #wf.strategy<block = tree>} : tensor<?xf32>
  %max = wf.reduce max %x : tensor<?xf32>
  return %min, %max : f32, f32
}

// CHECK-LABEL: @rows_and_the_whole
// CHECK: wf.kernel (group %i < %{{.*}}, member %j < %{{.*}})
// CHECK-NEXT: ins(%{{[^ ]+}} = %arg0[%i, %j] : tensor<?x?xf32>)
// CHECK: wf.fold groups
func.func @rows_and_the_whole(%m: tensor<?x?xf32>) -> (tensor<?xf32>, f32) {
  %max = wf.reduce max %m : tensor<?x?xf32>
  %sums = wf.reduce add %m axes [1] : tensor<?x?xf32>
  return %sums, %max : tensor<?xf32>, f32
}

// CHECK-LABEL: @a_fold_of_folds
// CHECK: wf.kernel (member %i < %{{.*}}, group %j < %{{.*}}, member %k < %{{.*}})
// CHECK: %[[SUM:.*]] = wf.fold members
// CHECK: %[[ROOT:.*]] = math.sqrt %[[SUM]]
// CHECK: wf.fold groups %[[ROOT]]
func.func @a_fold_of_folds(%t: tensor<?x?x?xf32>) -> f32 {
  %sums = wf.reduce add %t axes [0, 2] : tensor<?x?x?xf32>
  %roots = math.sqrt %sums : tensor<?xf32>
  %max = wf.reduce max %roots : tensor<?xf32>
  return %max : f32
}

// CHECK-LABEL: @rows_and_columns
// CHECK: wf.kernel (group %i < %{{.*}}, member %j
// CHECK: wf.kernel (member %i < %{{.*}}, group %j
func.func @rows_and_columns(%m: tensor<?x?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %rows = wf.reduce add %m axes [1] : tensor<?x?xf32>
  %columns = wf.reduce add %m axes [0] : tensor<?x?xf32>
  return %rows, %columns : tensor<?xf32>, tensor<?xf32>
}

// CHECK-LABEL: @segments_with_maps_around
// CHECK: wf.kernel {{.*}} over %arg1
// CHECK-NEXT: ins(%{{[^ ]+}} = %arg0[%j] : tensor<?xf32>)
// CHECK-COUNT-2: wf.fold members
// CHECK: arith.divf
func.func @segments_with_maps_around(%x: tensor<?xf32>, %offsets: tensor<?xi32>) -> tensor<?xf32> {
  %magnitudes = math.absf %x : tensor<?xf32>
  %peaks = wf.segment_reduce max %magnitudes by %offsets : tensor<?xf32> by tensor<?xi32>
  %sums = wf.segment_reduce add %x by %offsets : tensor<?xf32> by tensor<?xi32>
  %ratios = arith.divf %sums, %peaks : tensor<?xf32>
  return %ratios : tensor<?xf32>
}

// CHECK-LABEL: @a_fold_of_segments
// CHECK: wf.kernel {{.*}} over %arg1
// CHECK-NOT: wf.fold groups
// CHECK: wf.kernel (member
func.func @a_fold_of_segments(%x: tensor<?xf32>, %offsets: tensor<?xi32>) -> f32 {
  %sums = wf.segment_reduce add %x by %offsets : tensor<?xf32> by tensor<?xi32>
  %max = wf.reduce max %sums : tensor<?xf32>
  return %max : f32
}
