// RUN: warpfold-opt %s --wf-outline-launches | FileCheck %s --implicit-check-not=wf.launch

// CHECK: module attributes {gpu.container_module}
// CHECK: func.func @f(%[[BLOCKS:.*]]: index, %[[OUT:.*]]: memref<index>, %[[FLAG:.*]]: memref<i1>)
// CHECK: gpu.launch_func @kernels::@f_0 blocks in (%[[BLOCKS]], %c1, %c1) threads in (%c64, %c1, %c1) args(%[[OUT]] : memref<index>)
func.func @f(%blocks: index, %out: memref<index>, %flag: memref<i1>) {
  wf.launch "f_0" %blocks x 64 (%out : memref<index>) {
  ^bb0(%block: index, %thread: index, %place: memref<index>):
    %difference = arith.subi %block, %thread : index
    memref.store %difference, %place[] : memref<index>
  }

  // The host cannot read a flag of the device. Such kernels test it themselves.
  // CHECK-NOT: {{memref.load|scf.if}}
  // CHECK: gpu.launch_func @kernels::@f_1
  %taken = memref.load %flag[] : memref<i1>
  scf.if %taken {
    wf.launch "f_1" %blocks x 256 attributes {registers = 64 : i32, late_trigger} {
    ^bb0(%block: index, %thread: index):
    }
  }
  return
}

// CHECK: gpu.func @f_0(%[[PLACE:.*]]: memref<index>) kernel attributes {known_block_size = array<i32: 64, 1, 1>}
// CHECK-DAG: %[[BLOCK:.*]] = gpu.block_id x
// CHECK-DAG: %[[THREAD:.*]] = gpu.thread_id x
// CHECK: %[[DIFFERENCE:.*]] = arith.subi %[[BLOCK]], %[[THREAD]]
// CHECK: memref.store %[[DIFFERENCE]], %[[PLACE]][]

// Four blocks of 256 threads with 64 registers fill an SM.
// CHECK: gpu.func @f_1() {{.*}}nvvm.minctasm = 4 : i32, wf.late_trigger
