// Both devices start from the same gpu.func.

// RUN: warpfold-opt %s --wf-to-gpu='threads=64 block=shuffle max_blocks=1' -o %t

// RUN: warpfold-opt %t --wf-convert-to-nvvm=arch=sm_90 | FileCheck %s --check-prefixes=CHECK,NVVM \
// RUN:   --implicit-check-not=gpu.func --implicit-check-not=__nv_ --implicit-check-not=llvm.noalias
// NVVM: gpu.launch_func {{.*}}wf.dependent
// NVVM: gpu.module {{.*}}#nvvm.target<{{.*}}chip = "sm_90"
// NVVM: llvm.func {{.*}}nvvm.kernel
// NVVM: nvvm.griddepcontrol wait
// NVVM: nvvm.shfl.sync bfly
// NVVM: nvvm.barrier

// A CPU kernel takes its parameters and its thread's context, and nothing else.
// RUN: warpfold-opt %t --wf-convert-to-cpu | FileCheck %s --check-prefixes=CHECK,CPU \
// RUN:   --implicit-check-not=gpu.func --implicit-check-not=nvvm. --implicit-check-not=llvm.mlir.global
// CPU: llvm.func @f{{[_0-9]*}}(%arg0: !llvm.ptr, %arg1: !llvm.ptr)

// These are the intrinsics that give the same bits on both.
// CHECK: "llvm.maximumnum"
// CHECK: llvm.intr.sqrt
// CHECK: "llvm.fptosi.sat"
func.func @f(%x: tensor<4096xf32>, %floor: f32) -> i32 {
  %sum = wf.reduce add %x : tensor<4096xf32>
  %clamped = arith.maxnumf %sum, %floor : f32
  %root = math.sqrt %clamped : f32
  %whole = arith.fptosi %root : f32 to i32
  return %whole : i32
}

// RUN: not warpfold-opt %t --wf-convert-to-nvvm=arch=sm_70 2>&1 | FileCheck %s --check-prefix=OLD
// OLD: error: unknown architecture 'sm_70'; expected one of sm_75, sm_80,
