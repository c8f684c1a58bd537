// RUN: warpfold-opt %s --wf-to-kernels --wf-schedule=grid=two_phase --wf-split-phases \
// RUN:   | FileCheck %s --implicit-check-not=wf.kernel --implicit-check-not=math.sqrt

// The code after the fold runs in the only block, or in the finish.
// CHECK-LABEL: @two_phases
// CHECK: scf.if
// CHECK:   wf.kernel
// CHECK:   outs(%[[RESULT:.*]][] : tensor<f32>)
// CHECK:   math.sqrt
// CHECK: } else {
// CHECK:   %[[PARTIALS:.*]] = wf.kernel
// CHECK:   outs(partials %{{.*}}[part] : tensor<?xf32>)
// CHECK:   scf.if
// CHECK:     wf.kernel
// CHECK-NEXT: = %[[PARTIALS]][%i]
// CHECK-NEXT: outs(%[[RESULT]][] : tensor<f32>)
// CHECK:     wf.fold members
// CHECK:     math.sqrt
// CHECK:   } else {
// CHECK:     wf.kernel
// CHECK-NEXT: = %[[PARTIALS]][%i]
// CHECK:     math.sqrt
func.func @two_phases(%x: tensor<?xf32>) -> f32 {
  %max = wf.reduce max %x : tensor<?xf32>
  %root = math.sqrt %max : f32
  return %root : f32
}

// CHECK-LABEL: @one_block_suffices
// CHECK-NOT: scf.if
// CHECK: wf.kernel
func.func @one_block_suffices(%x: tensor<32xf32>) -> f32 {
  %sum = wf.reduce add %x : tensor<32xf32>
  return %sum : f32
}

// CHECK-LABEL: @a_map_is_not_cut
// CHECK-NOT: scf.if
// CHECK: wf.kernel
func.func @a_map_is_not_cut(%x: tensor<?xf32>) -> tensor<?xf32> {
  %negated = arith.negf %x : tensor<?xf32>
  return %negated : tensor<?xf32>
}

// The atomics start from the identity, whatever the buffer held.
// CHECK-LABEL: @atomic
// CHECK: %[[START:.*]] = wf.kernel ()
// CHECK: %[[INFINITY:.*]] = arith.constant 0x7F800000 : f32
// CHECK: wf.yield %[[INFINITY]]
// CHECK: %[[MIN:.*]] = wf.kernel (member
// CHECK: outs(update %[[START]][] : tensor<f32>)
// CHECK: wf.kernel ()
// CHECK-NEXT: = %[[MIN]][]
// CHECK: math.sqrt
func.func @atomic(%x: tensor<?xf32>) -> f32 {
  %min = wf.reduce min %x {strategy = #wf.strategy<grid = atomic>} : tensor<?xf32>
  %root = math.sqrt %min : f32
  return %root : f32
}

// Siblings share both phases, and what joins them waits for the finish.
// CHECK-LABEL: @siblings
// CHECK: %[[PARTIALS:.*]]:2 = wf.kernel
// CHECK: wf.kernel
// CHECK-NEXT: = %[[PARTIALS]]#0[%i] {{.*}} = %[[PARTIALS]]#1[%i]
// CHECK-COUNT-2: wf.fold members
// CHECK: %[[RANGE:.*]] = arith.subf
// CHECK-NEXT: math.sqrt %[[RANGE]]
func.func @siblings(%x: tensor<100000000xf32>) -> f32 {
  %min = wf.reduce min %x : tensor<100000000xf32>
  %max = wf.reduce max %x : tensor<100000000xf32>
  %range = arith.subf %max, %min : f32
  %root = math.sqrt %range : f32
  return %root : f32
}

// Blocks share long rows, and a row's partials are adjacent as its elements are.
// CHECK-LABEL: @few_long_rows
// CHECK: wf.kernel
// CHECK: outs(partials %{{.*}}[%i, part] :
// CHECK: wf.kernel (group %i < %{{.*}}, member %j
func.func @few_long_rows(%m: tensor<4x10000000xf32>) -> tensor<4xf32> {
  %sums = wf.reduce add %m axes [1] : tensor<4x10000000xf32>
  return %sums : tensor<4xf32>
}

// CHECK-LABEL: @few_long_columns
// CHECK: wf.kernel
// CHECK: outs(partials %{{.*}}[%j, part] :
// CHECK: wf.kernel (group %i < %{{.*}}, member %j
func.func @few_long_columns(%m: tensor<10000000x4xf32>) -> tensor<4xf32> {
  %sums = wf.reduce add %m axes [0] : tensor<10000000x4xf32>
  return %sums : tensor<4xf32>
}

// The split lists the segments that it has cut, and a kernel over that list
// completes the same result from their pieces.
// CHECK-LABEL: @segments
// CHECK: %[[SPLIT:.*]]:3 = wf.kernel {{.*}} over %arg1
// CHECK: outs(%{{.*}}[%i] : tensor<?xf32>, pieces %{{.*}}[part] : tensor<?xf32>, cuts %{{.*}}[part] : tensor<?xindex>)
// CHECK: wf.kernel {{.*}} over %[[SPLIT]]#2
// CHECK-NEXT: = %[[SPLIT]]#1[%j]
// CHECK-NEXT: outs(update %[[SPLIT]]#0[%i]
func.func @segments(%x: tensor<10000000xf32>, %offsets: tensor<1000xi64>) -> tensor<?xf32> {
  %sums = wf.segment_reduce add %x by %offsets : tensor<10000000xf32> by tensor<1000xi64>
  return %sums : tensor<?xf32>
}
