// What upstream would leave to a library stops the compilation. No source comes
// this far with such an op, unless an earlier pass has forgotten it.

// RUN: warpfold-opt %s --wf-convert-to-nvvm --split-input-file --verify-diagnostics
// RUN: warpfold-opt %s --wf-convert-to-cpu --split-input-file --verify-diagnostics

gpu.module @kernels {
  gpu.func @power(%x: f32, %n: i32) kernel {
    // expected-error @below {{failed to legalize operation 'math.fpowi'}}
    %y = math.fpowi %x, %n : f32, i32
    gpu.return
  }
}

// -----

gpu.module @kernels {
  gpu.func @both(%x: f32) kernel {
    // expected-error @below {{failed to legalize operation 'math.sincos'}}
    %sine, %cosine = math.sincos %x : f32
    gpu.return
  }
}

// -----

gpu.module @kernels {
  gpu.func @allocate() kernel {
    // expected-error @below {{failed to legalize operation 'memref.alloc'}}
    %buffer = memref.alloc() : memref<4xf32>
    gpu.return
  }
}
