// Each kind of kernel gets its schedule, which survives printing in both syntaxes.

// RUN: warpfold-opt %s --wf-to-kernels --wf-schedule --wf-split-phases -o %t
// RUN: warpfold-opt %t | FileCheck %s --implicit-check-not=schedule
// RUN: warpfold-opt %t --mlir-print-op-generic | warpfold-opt | FileCheck %s --implicit-check-not=schedule

!v = tensor<64xf32>
!m = tensor<64x64xf32>
!any = tensor<?xf32>

// CHECK-LABEL: @scalar_code
// CHECK: schedule #wf.scalars<
// CHECK-NEXT: geometry(blocks = {{[^,]*}})
func.func @scalar_code(%x: f32) -> f32 {
  %root = math.sqrt %x : f32
  return %root : f32
}

// CHECK-LABEL: @map
// CHECK: schedule #wf.grid_stride<
// CHECK-NEXT: geometry(lanes = {{[^,]*}}, parts = {{[^,]*}}, turns = {{[^,]*}}, blocks =
func.func @map(%x: !v) -> !v {
  %y = arith.negf %x : !v
  return %y : !v
}

// CHECK-LABEL: @grouping_cannot_matter
// CHECK-COUNT-2: schedule #wf.grid_stride<
func.func @grouping_cannot_matter(%x: !v, %k: tensor<9xi32>) -> (f32, i32) {
  %max = wf.reduce max %x : !v
  %sum = wf.reduce add %k : tensor<9xi32>
  return %max, %sum : f32, i32
}

// One fold that rounds decides for its whole kernel.
// CHECK-LABEL: @grouping_matters
// CHECK: schedule #wf.subtrees<
// CHECK-NEXT: geometry({{.*}}, run =
func.func @grouping_matters(%x: !v) -> (f32, f32) {
  %max = wf.reduce max %x : !v
  %sum = wf.reduce add %x : !v
  return %max, %sum : f32, f32
}

// A finish of few partials needs no loop.
// CHECK-LABEL: @few_partials
// CHECK: schedule #wf.subtrees<
// CHECK: schedule #wf.one_batch<
func.func @few_partials(%x: tensor<100000xf32>) -> f32 {
  %sum = wf.reduce add %x : tensor<100000xf32>
  return %sum : f32
}

// A long combiner gets long batches only where they fill several blocks.
// CHECK-LABEL: @long_combiner
// CHECK: schedule #wf.one_batch<threads = 512, vector = 4, unroll = 4
// CHECK: schedule #wf.subtrees<threads = 128, vector = 8, unroll = 8
// CHECK: schedule #wf.one_batch<
// CHECK: schedule #wf.subtrees<
func.func @long_combiner(%x: !any) -> f32 {
  %folded = wf.reduce %x : !any identities [0.0 : f32] {
  ^bb0(%a: f32, %b: f32):
    %0 = arith.mulf %a, %b : f32
    %1 = arith.addf %a, %b : f32
    %2 = arith.subf %1, %0 : f32
    %3 = arith.mulf %2, %2 : f32
    %4 = arith.addf %3, %a : f32
    %5 = arith.mulf %4, %b : f32
    %6 = arith.addf %5, %2 : f32
    wf.yield %6 : f32
  }
  return %folded : f32
}

// CHECK-LABEL: @asked_for_atomics
// CHECK: schedule #wf.scalars<
// CHECK: schedule #wf.atomic<
func.func @asked_for_atomics(%x: !any) -> f32 {
  %sum = wf.reduce add %x {strategy = #wf.strategy<grid = atomic>} : !any
  return %sum : f32
}

// CHECK-LABEL: @stencil
// CHECK: schedule #wf.strips<
func.func @stencil(%u: !m) -> tensor<63x63xf32> {
  %c1 = arith.constant 1 : index
  %steps = tensor.generate {
  ^bb0(%i: index, %j: index):
    %next_i = arith.addi %i, %c1 : index
    %next_j = arith.addi %j, %c1 : index
    %below = tensor.extract %u[%next_i, %j] : !m
    %beside = tensor.extract %u[%i, %next_j] : !m
    %step = arith.subf %below, %beside : f32
    tensor.yield %step : f32
  } : tensor<63x63xf32>
  return %steps : tensor<63x63xf32>
}

// CHECK-LABEL: @two_sweeps
// CHECK: schedule #wf.on_chip<
// CHECK-NEXT: geometry({{.*}}, ahead =
func.func @two_sweeps(%m: !m) -> !m {
  %sums = wf.reduce add %m axes [1] : !m
  %wide = linalg.broadcast ins(%sums : !v) outs(%m : !m) dimensions = [1]
  %shares = arith.divf %m, %wide : !m
  return %shares : !m
}

// CHECK-LABEL: @ell_and_sell
// CHECK-COUNT-4: schedule #wf.slots<
func.func @ell_and_sell(%A: !wf.matrix<ell, f32, i32>, %B: !wf.matrix<sell, f32, i32>, %x: !any) -> !any {
  %y = wf.spmv %A, %x : !wf.matrix<ell, f32, i32>, !any
  %z = wf.spmv %B, %y : !wf.matrix<sell, f32, i32>, !any
  return %z : !any
}

// CHECK-LABEL: @segments
// CHECK: schedule #wf.even_split<
// CHECK-NEXT: geometry(quota = {{[^,]*}}, span = {{[^,]*}}, shares = {{[^,]*}}, pieces = {{[^,]*}}, cuts = {{[^,]*}}, blocks =
// CHECK: schedule #wf.cut_groups<
func.func @segments(%x: !any, %offsets: tensor<?xi32>) -> !any {
  %sums = wf.segment_reduce add %x by %offsets : !any by tensor<?xi32>
  return %sums : !any
}

// CHECK-LABEL: @csr
// CHECK: schedule #wf.even_split<
// CHECK: schedule #wf.cut_groups<
func.func @csr(%A: !wf.matrix<csr, f32, i32>, %x: !any) -> !any {
  %y = wf.spmv %A, %x : !wf.matrix<csr, f32, i32>, !any
  return %y : !any
}

// CHECK-LABEL: @entries_need_their_row
// CHECK-COUNT-2: schedule #wf.slots<
func.func @entries_need_their_row(%A: !wf.matrix<csr, f32, i32>) -> !any {
  %diagonal = wf.diagonal %A : !wf.matrix<csr, f32, i32>
  return %diagonal : !any
}

// CHECK-LABEL: @packed
// CHECK: schedule #wf.hot_tiles<
// CHECK: schedule #wf.cut_groups<
// CHECK: schedule #wf.tiles<
// CHECK-NEXT: geometry(turns = {{[^,]*}}, pieces = {{[^,]*}}, cuts = {{[^,]*}}, blocks =
// CHECK: schedule #wf.cut_groups<
func.func @packed(%A: !wf.matrix<packed, f32, i32>, %x: !any) -> !any {
  %y = wf.spmv %A, %x : !wf.matrix<packed, f32, i32>, !any
  return %y : !any
}
