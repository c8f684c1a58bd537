// RUN: warpfold-opt %s --wf-normalize | FileCheck %s \
// RUN:   --implicit-check-not=wf.map --implicit-check-not="wf.reduce " \
// RUN:   --implicit-check-not='= tensor.generate' --implicit-check-not=cf.assert

// CHECK-LABEL: @each_op_is_a_kernel
// CHECK: wf.require %{{.*}}, "arith.mulf on line [[@LINE+9]] needs equal sizes, but x has {} elements and y has {} elements"
// CHECK: %[[PRODUCTS:.*]] = wf.kernel (member %i <
// CHECK: arith.mulf %{{.*}} : f32
// CHECK: %[[SUM:.*]] = wf.kernel (member %i <
// CHECK-NEXT: ins(%[[PRODUCT:.*]] = %[[PRODUCTS]][%i]
// CHECK: wf.fold members %[[PRODUCT]] : f32 identities [0.0
// CHECK: wf.kernel ()
// CHECK-NEXT: = %[[SUM]][] : tensor<f32>
func.func @each_op_is_a_kernel(%x: tensor<?xf32> {wf.name = "x"}, %y: tensor<?xf32> {wf.name = "y"}) -> f32 {
  %products = arith.mulf %x, %y : tensor<?xf32>
  %sum = wf.reduce add %products : tensor<?xf32>
  %root = math.sqrt %sum : f32
  return %root : f32
}

// CHECK-LABEL: @kept_axes_are_groups
// CHECK: wf.kernel (member %i < %{{.*}}, group %j < %{{.*}})
// CHECK: outs(%{{.*}}[%j] : tensor<?xf32>)
// CHECK: identities [0xFF800000 : f32]
// CHECK: arith.maximumf
func.func @kept_axes_are_groups(%m: tensor<?x?xf32>) -> tensor<?xf32> {
  %tops = wf.reduce max %m axes [0] : tensor<?x?xf32>
  return %tops : tensor<?xf32>
}

// CHECK-LABEL: @map_captures
// CHECK: wf.kernel
// CHECK-DAG: = %arg0[%i] : tensor<?xindex>
// CHECK-DAG: %[[TABLE:[a-z_0-9]+]] = %arg1 : tensor<?xf32>
// CHECK: tensor.extract %[[TABLE]][
func.func @map_captures(%at: tensor<?xindex>, %table: tensor<?xf32>) -> tensor<?xf32> {
  %gathered = wf.map %at : tensor<?xindex> -> tensor<?xf32> {
  ^bb0(%k: index):
    %element = tensor.extract %table[%k] : tensor<?xf32>
    wf.yield %element : f32
  }
  return %gathered : tensor<?xf32>
}

// CHECK-LABEL: @extents_stay_on_the_host
// CHECK: wf.require %{{.*}}, "too short, but n is {}"(%arg0 : index)
// CHECK: %[[TWICE:.*]] = arith.addi %arg0, %arg0
// CHECK: wf.require %{{.*}}needs sizes of at least 0
// CHECK: wf.kernel (member %i < %[[TWICE]])
func.func @extents_stay_on_the_host(%n: index {wf.name = "n"}) -> tensor<?xindex> {
  %one = arith.constant 1 : index
  %enough = arith.cmpi sgt, %n, %one : index
  cf.assert %enough, "too short"
  %twice = arith.addi %n, %n : index
  %iota = tensor.generate %twice {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  return %iota : tensor<?xindex>
}

// CHECK-LABEL: @spmv
// CHECK: wf.require {{.*}} has {} columns"
// CHECK: wf.require {{.*}} has {} rows"
// CHECK: wf.kernel (group %i < %{{.*}}, member %j < %{{.*}}) over %arg0
// CHECK: wf.fold members
// CHECK: %[[READS_Y:.*]] = arith.cmpf une
// CHECK: scf.if %[[READS_Y]]
func.func @spmv(%A: !wf.matrix<ell, f64, i32>, %x: tensor<?xf64>, %y: tensor<?xf64>, %beta: f64) -> tensor<?xf64> {
  %r = wf.spmv %A, %x plus %y times %beta : !wf.matrix<ell, f64, i32>, tensor<?xf64>, tensor<?xf64>
  return %r : tensor<?xf64>
}

// CHECK-LABEL: @results_are_copied_apart
// CHECK: %[[FIRST:.*]] = wf.kernel
// CHECK: %[[SECOND:.*]] = wf.kernel
// CHECK: return %[[FIRST]], %[[SECOND]]
func.func @results_are_copied_apart(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  return %x, %x : tensor<?xf32>, tensor<?xf32>
}
