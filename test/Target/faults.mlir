// RUN: warpfold compile %s --arch sm_90 -o - | FileCheck %s --implicit-check-not=.local

// CHECK: "faults":["{{.*}}faults.mlir:[[#@LINE+25]]:16: index {} is out of range for {} elements"]
// CHECK: {"integer":0,"fault":"record"},{"integer":0,"fault":"first_site"}

// A thread keeps its fault in registers, and records it once, at its end.
// CHECK-LABEL: .entry gather_0
// CHECK: ld.relaxed.sys
// CHECK: atom.relaxed.gpu.cas
// CHECK: st.release.sys
// CHECK-NOT: atom

// The checks of the shipped stencil are proved away.
// RUN: warpfold compile %S/../../kernels/poisson.mlir -o - | FileCheck %s --check-prefix=PROVED
// PROVED: residual_max_f32
// PROVED-NOT: "fault

// The packed solvers cannot fault, so they keep no flag for later loops.
// RUN: warpfold explain %S/../../kernels/solvers.mlir | FileCheck %s --check-prefix=FLAG
// FLAG-NOT: clear the flag
// FLAG: {{^}}cg_csr_f
// FLAG-NEXT: launch {{.*}}, to clear the flag

func.func @gather(%x: tensor<?xf32>, %at: tensor<?xi32>) -> tensor<?xf32> {
  %y = wf.map %at : tensor<?xi32> -> tensor<?xf32> {
  ^bb0(%word: i32):
    %k = arith.index_cast %word : i32 to index
    %element = tensor.extract %x[%k] : tensor<?xf32>
    wf.yield %element : f32
  }
  return %y : tensor<?xf32>
}
