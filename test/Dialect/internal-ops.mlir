// The ops between passes survive printing, in both syntaxes, and reparsing.

// RUN: warpfold-opt %s | warpfold-opt | FileCheck %s
// RUN: warpfold-opt %s --mlir-print-op-generic | warpfold-opt | FileCheck %s

// CHECK-LABEL: @two_levels
// CHECK-NEXT: wf.kernel (group %i < %arg2, member %j < %arg2) over %arg0 : !wf.matrix<ell, f64, i32>
// CHECK-NEXT: ins(%[[A:.*]] = %arg0[%i, %j] : !wf.matrix<ell, f64, i32>, %{{.*}} = %arg1[%j] : tensor<?xf64>)
// CHECK-NEXT: outs(%arg3[%i] : tensor<?xf64>, %arg4[] : tensor<f64>) {
// CHECK: %[[ROW:.*]] = wf.fold members %{{.*}} : f64 identities [0.0{{.*}}] {
// CHECK: %[[TOP:.*]] = wf.fold groups %[[ROW]] : f64 identities [0xFFF0000000000000{{.*}}] {
// CHECK: wf.yield %[[ROW]], %[[TOP]] : f64, f64
func.func @two_levels(%A: !wf.matrix<ell, f64, i32>, %p: tensor<?xf64>, %n: index,
                      %q0: tensor<?xf64>, %top0: tensor<f64>) -> (tensor<?xf64>, tensor<f64>) {
  %q, %top = wf.kernel (group %i < %n, member %j < %n) over %A : !wf.matrix<ell, f64, i32>
      ins(%a = %A[%i, %j] : !wf.matrix<ell, f64, i32>, %pj = %p[%j] : tensor<?xf64>)
      outs(%q0[%i] : tensor<?xf64>, %top0[] : tensor<f64>) {
    %product = arith.mulf %a, %pj : f64
    %row = wf.fold members %product : f64 identities [0.0] {
    ^bb0(%l: f64, %r: f64):
      %sum = arith.addf %l, %r : f64
      wf.yield %sum : f64
    }
    %greatest = wf.fold groups %row : f64 identities [0xFFF0000000000000 : f64] {
    ^bb0(%l: f64, %r: f64):
      %max = arith.maximumf %l, %r : f64
      wf.yield %max : f64
    }
    wf.yield %row, %greatest : f64, f64
  }
  return %q, %top : tensor<?xf64>, tensor<f64>
}

// CHECK-LABEL: @uniform_and_whole_inputs
// CHECK-NEXT: wf.kernel ()
// CHECK-NEXT: ins(%{{.*}} = %arg0[] : tensor<index>, %{{.*}} = %arg1 : tensor<?xf32>, %{{.*}} = %arg2 : f32)
func.func @uniform_and_whole_inputs(%at: tensor<index>, %x: tensor<?xf32>, %scale: f32, %out: tensor<f32>) {
  %result = wf.kernel ()
      ins(%k = %at[] : tensor<index>, %table = %x : tensor<?xf32>, %s = %scale : f32)
      outs(%out[] : tensor<f32>) {
    %element = tensor.extract %table[%k] : tensor<?xf32>
    %scaled = arith.mulf %s, %element : f32
    wf.yield %scaled : f32
  }
  return
}

// CHECK-LABEL: @scheduled_on_buffers
// CHECK: outs(partials %arg1[part] : memref<?xi32>)
// CHECK-NEXT: schedule #wf.grid_stride<threads = 64, vector = 2, unroll = 3, block = tree, registers = 40>
// CHECK-NEXT: geometry(lanes = %arg3, parts = %arg4, turns = %arg5, blocks = %arg6) {
func.func @scheduled_on_buffers(%x: memref<?xi32>, %partials: memref<?xi32>, %n: index,
                                %lanes: index, %parts: index, %turns: index, %blocks: index) {
  wf.kernel (member %i < %n) ins(%xi = %x[%i] : memref<?xi32>) outs(partials %partials[part] : memref<?xi32>)
      schedule #wf.grid_stride<threads = 64, vector = 2, unroll = 3, block = tree, registers = 40>
      geometry(lanes = %lanes, parts = %parts, turns = %turns, blocks = %blocks) {
    %partial = wf.fold members %xi : i32 identities [0 : i32] {
    ^bb0(%l: i32, %r: i32):
      %sum = arith.addi %l, %r : i32
      wf.yield %sum : i32
    }
    wf.yield %partial : i32
  }
  return
}

// CHECK-LABEL: @roles
// CHECK: outs(%arg1[%i] : tensor<?xindex>, update %arg1[%i] : tensor<?xindex>,
// CHECK-SAME: pieces %arg1[part] : tensor<?xindex>, cuts %arg1[part] : tensor<?xindex>)
// CHECK-SAME: attributes {strategy = #wf.strategy<threads = 64>}
!words = tensor<?xindex>
func.func @roles(%offsets: tensor<?xi32>, %out: !words, %n: index) {
  %0:4 = wf.kernel (group %i < %n, member %j < %n) over %offsets : tensor<?xi32>
      outs(store %out[%i] : !words, update %out[%i] : !words, pieces %out[part] : !words, cuts %out[part] : !words)
      attributes {strategy = #wf.strategy<threads = 64>} {
    wf.yield %i, %i, %i, %i : index, index, index, index
  }
  return
}

// CHECK-LABEL: @host_ops
func.func @host_ops(%A: !wf.matrix<ell, f32, i32>, %y: memref<?xf32>, %holds: i1, %alpha: f32) {
  // CHECK-NEXT: %[[WIDTH:.*]] = wf.field %arg0, "width" : !wf.matrix<ell, f32, i32> -> index
  %width = wf.field %A, "width" : !wf.matrix<ell, f32, i32> -> index
  // CHECK-NEXT: wf.require %arg2, "plain"
  wf.require %holds, "plain"
  // CHECK-NEXT: wf.require %arg2, "the width is {}"(%[[WIDTH]] : index)
  wf.require %holds, "the width is {}"(%width : index)
  // CHECK-NEXT: wf.result %arg1[%[[WIDTH]]] {may_alias = array<i32: 0>} : memref<?xf32>
  wf.result %y[%width] {may_alias = array<i32: 0>} : memref<?xf32>
  // CHECK-NEXT: wf.address %arg3 : f32 -> memref<f32>
  wf.address %alpha : f32 -> memref<f32>
  // CHECK-NEXT: wf.fault_record
  %address, %first_site = wf.fault_record
  return
}

// CHECK-LABEL: @device_ops
// CHECK-NEXT: %[[BITS:.*]] = wf.ballot %arg0
// CHECK-NEXT: wf.unite %[[BITS]]
// CHECK-NEXT: wf.warp_barrier
// CHECK-NEXT: wf.await
// CHECK-NEXT: wf.check %arg0, "{} of {}"(%arg1, %arg2)
// CHECK-NEXT: wf.record_fault %arg3, %arg4(%arg1, %arg2)
// CHECK-NEXT: return %[[BITS]] : i32
func.func @device_ops(%predicate: i1, %index: index, %bound: index, %record: index, %site: index) -> i32 {
  %bits = wf.ballot %predicate
  %any = wf.unite %bits
  wf.warp_barrier
  wf.await
  %sound = wf.check %predicate, "{} of {}"(%index, %bound)
  wf.record_fault %record, %site(%index, %bound)
  return %bits : i32
}

// CHECK-LABEL: @team_ops
// CHECK-NEXT: wf.launch "f_0" %arg0 x 64(%arg1, %arg2 : f32, i32) attributes {late_trigger, registers = 40 : i32} {
// CHECK-NEXT: ^bb0(%{{.*}}: index, %{{.*}}: index, %[[A:.*]]: f32, %[[N:.*]]: i32):
// CHECK-NEXT: wf.shared_alloc : memref<8xf32, 3>
// CHECK-NEXT: %[[B:.*]] = wf.broadcast %[[A]] from %[[N]] : f32
// CHECK-NEXT: wf.team_fold shuffle(%[[N]], %[[N]]) %[[A]], %[[B]] : f32, f32 -> f32 attributes {everywhere} {
func.func @team_ops(%blocks: index, %value: f32, %number: i32) {
  wf.launch "f_0" %blocks x 64 (%value, %number : f32, i32) attributes {registers = 40 : i32, late_trigger} {
  ^bb0(%block: index, %thread: index, %a: f32, %n: i32):
    %slots = wf.shared_alloc : memref<8xf32, 3>
    %b = wf.broadcast %a from %n : f32
    %first = wf.team_fold shuffle(%n, %n) %a, %b : f32, f32 -> f32 attributes {everywhere} {
    ^bb0(%left: f32, %right: f32):
      wf.yield %left : f32
    }
  }
  return
}

// CHECK-LABEL: @cluster_ops
// CHECK-NEXT: wf.launch "f_0" %arg0 x 64 cluster %arg1(%arg2 : i32) {
// CHECK: wf.exchange %[[WORD:.*]], %[[WORD]] : i32, i32
func.func @cluster_ops(%blocks: index, %size: index, %number: i32) {
  wf.launch "f_0" %blocks x 64 cluster %size (%number : i32) {
  ^bb0(%block: index, %thread: index, %word: i32):
    %words:2 = wf.exchange %word, %word : i32, i32
  }
  return
}
