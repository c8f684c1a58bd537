// RUN: warpfold-opt %s --wf-allocate-shared | FileCheck %s --implicit-check-not=wf.shared_alloc

module attributes {gpu.container_module} {
  // 20 bytes take 32, so that the next 64 can be loaded as vectors.
  // CHECK: gpu.launch_func @kernels::@two {{.*}} dynamic_shared_memory_size %c96_i32
  // CHECK: gpu.launch_func @kernels::@none {{.*}} dynamic_shared_memory_size %c0_i32
  func.func @f(%n: index) {
    gpu.launch_func @kernels::@two blocks in (%n, %n, %n) threads in (%n, %n, %n)
    gpu.launch_func @kernels::@none blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }

  gpu.module @kernels {
    // CHECK-LABEL: gpu.func @two
    // CHECK: memref.view %{{.*}}[%c0][] {{.*}} to memref<5xf32,
    // CHECK: memref.view %{{.*}}[%c32][] {{.*}} to memref<8xi64,
    gpu.func @two() kernel {
      %first = wf.shared_alloc : memref<5xf32, #gpu.address_space<workgroup>>
      %second = wf.shared_alloc : memref<8xi64, #gpu.address_space<workgroup>>
      gpu.return
    }

    // CHECK-LABEL: gpu.func @none
    // CHECK-NEXT: gpu.return
    gpu.func @none() kernel {
      gpu.return
    }
  }
}
