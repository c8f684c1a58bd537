// A CPU's tasks are blocks of one thread, whose loops LLVM widens.
//
// REQUIRES: x86_64
// RUN: warpfold-opt %s --wf-to-tasks | warpfold-opt | FileCheck %s \
// RUN:   --implicit-check-not=gpu.shuffle --implicit-check-not=gpu.barrier
// RUN: warpfold-opt %s --wf-to-kernels --wf-schedule=tasks | FileCheck %s --check-prefix=SCHEDULE
// RUN: warpfold compile %s --emit object -o %t.o
// RUN: llvm-objdump -d %t.o | FileCheck %s --check-prefix=X86

// SCHEDULE-LABEL: @sum
// SCHEDULE: #wf.tasks<vector = 1024, unroll = 8>
// CHECK-LABEL: gpu.func @sum_0
// CHECK-SAME: known_block_size = array<i32: 1, 1, 1>
// CHECK: loop_annotation
// X86-DAG: {{[^v]}}addps {{.*}}%xmm
// X86-DAG: v{{h?}}addps {{.*}}%ymm
// X86-DAG: vaddps {{.*}}%zmm
func.func @sum(%x: tensor<?xf32>) -> f32 {
  %sum = wf.reduce add %x : tensor<?xf32>
  return %sum : f32
}

// A check reads the note of the one before it, so these trips are not independent.
// CHECK-LABEL: gpu.func @gather_0
// CHECK-NOT: loop_annotation
// CHECK: wf.record_fault
func.func @gather(%x: tensor<?xf32>, %at: tensor<?xi64>) -> tensor<?xf32> {
  %y = wf.map %at : tensor<?xi64> -> tensor<?xf32> {
  ^bb0(%word: i64):
    %i = arith.index_cast %word : i64 to index
    %element = tensor.extract %x[%i] : tensor<?xf32>
    wf.yield %element : f32
  }
  return %y : tensor<?xf32>
}
