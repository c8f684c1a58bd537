// A fold over a row and its uses for that row's elements are one kernel. Every
// kernel and every costly op has its line below.

// RUN: warpfold-opt %S/../Execution/sweeps.mlir --wf-to-kernels | FileCheck %s --check-prefix=ONE \
// RUN:   --implicit-check-not=wf.kernel --implicit-check-not=math.

// ONE-LABEL: @softmax
// ONE: wf.kernel (group %i < %{{.*}}, member %j < %{{.*}})
// ONE-NEXT: ins(%[[X:[^ ]+]] = %arg0[%i, %j] : tensor<?x?xf32>)
// ONE: %[[PEAK:.*]] = wf.fold members %[[X]]
// ONE: %[[SHIFTED:.*]] = arith.subf %[[X]], %[[PEAK]]
// ONE: %[[POWER:.*]] = math.exp %[[SHIFTED]]
// ONE: %[[SUM:.*]] = wf.fold members %[[POWER]]
// ONE: arith.divf %[[POWER]], %[[SUM]]
// ONE-LABEL: @log_softmax
// ONE: wf.kernel
// ONE: math.exp
// ONE: math.log
// ONE-LABEL: @cross_entropy
// ONE: wf.kernel
// ONE: outs(%{{[^ ]+}}[] : tensor<f32>) {
// ONE: math.exp
// ONE: math.log
// ONE: wf.fold groups
// ONE-LABEL: @variance
// ONE: wf.kernel
// ONE-LABEL: @rms_norm
// ONE: wf.kernel
// ONE: math.sqrt
// ONE-LABEL: @layer_norm
// ONE: wf.kernel
// ONE: math.sqrt
// ONE-LABEL: @unit_rows
// ONE: wf.kernel
// ONE: math.sqrt
// ONE-LABEL: @gaps
// ONE: wf.kernel (group %i < %{{.*}}, group %j < %{{.*}}, member %k
// ONE-LABEL: @level
// ONE: wf.kernel
// ONE: scf.while
// ONE: wf.kernel

// The peaks go through a copy, since the last sweep reads what they overwrite.
// RUN: warpfold explain %S/../Execution/sweeps.mlir --entry gaps 2x3x4 \
// RUN:   | FileCheck %s --check-prefix=COPY --implicit-check-not=launch
// COPY: launch {{.*}}, 2 x 3 groups, 4 members
// COPY: launch {{.*}}, 2 x 3 members
// COPY: writes result 1
// COPY-NEXT: apart as a copy

// RUN: warpfold-opt %s --wf-to-kernels | FileCheck %s --implicit-check-not=wf.kernel

!m = tensor<?x?xf32>

// CHECK-LABEL: @down_the_columns
// CHECK-COUNT-2: wf.kernel
func.func @down_the_columns(%x: !m) -> !m {
  %sums = wf.reduce add %x axes [0] : !m
  %wide = linalg.broadcast ins(%sums : tensor<?xf32>) outs(%x : !m) dimensions = [0]
  %shares = arith.divf %x, %wide : !m
  return %shares : !m
}

// CHECK-LABEL: @the_sum_of_another_row
// CHECK-COUNT-2: wf.kernel
func.func @the_sum_of_another_row(%x: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %sums = wf.reduce add %x axes [1] : tensor<8x8xf32>
  %wide = linalg.broadcast ins(%sums : tensor<8xf32>) outs(%x : tensor<8x8xf32>) dimensions = [0]
  %shares = arith.divf %x, %wide : tensor<8x8xf32>
  return %shares : tensor<8x8xf32>
}

func.func private @share(%x: !m) -> !m {
  %sums = wf.reduce add %x axes [1] : !m
  %wide = linalg.broadcast ins(%sums : tensor<?xf32>) outs(%x : !m) dimensions = [1]
  %shares = arith.divf %x, %wide : !m
  return %shares : !m
}

func.func private @thrice(%x: !m) -> !m {
  %a = call @share(%x) : (!m) -> !m
  %b = call @share(%a) : (!m) -> !m
  %c = call @share(%b) : (!m) -> !m
  return %c : !m
}

// CHECK-LABEL: @ten_sweeps
// CHECK-COUNT-2: wf.kernel
func.func @ten_sweeps(%x: !m) -> !m {
  %a = call @thrice(%x) : (!m) -> !m
  %b = call @thrice(%a) : (!m) -> !m
  %c = call @thrice(%b) : (!m) -> !m
  return %c : !m
}

// A second sweep might run the loop again.
// CHECK-LABEL: @a_costly_element
// CHECK: wf.kernel
// CHECK: scf.for
// CHECK: wf.kernel
// CHECK-NOT: scf.for
func.func @a_costly_element(%x: !m, %turns: index) -> !m {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %powers = wf.map %x : !m -> !m {
  ^bb0(%element: f32):
    %power = scf.for %turn = %c0 to %turns step %c1 iter_args(%p = %element) -> f32 {
      %next = arith.mulf %p, %element : f32
      scf.yield %next : f32
    }
    wf.yield %power : f32
  }
  %shares = call @share(%powers) : (!m) -> !m
  return %shares : !m
}
