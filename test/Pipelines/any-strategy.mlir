// Each strategy that the manual has shown serves each kind of kernel, and so do
// the ends of each key's range.

// DEFINE: %{strategy} =
// DEFINE: %{check} = warpfold-opt %s --wf-to-gpu='%{strategy}' | FileCheck %s

// REDEFINE: %{strategy} = block=tree
// RUN: %{check}
// REDEFINE: %{strategy} = block=tree threads=128
// RUN: %{check}
// REDEFINE: %{strategy} = grid=atomic
// RUN: %{check}
// REDEFINE: %{strategy} = vector=4 unroll=4 threads=512 block=shuffle grid=two_phase
// RUN: %{check}
// REDEFINE: %{strategy} = vector=1 unroll=1 threads=32 block=tree_shuffle max_blocks=1
// RUN: %{check}
// REDEFINE: %{strategy} = vector=16 unroll=1 threads=1024 max_blocks=65536
// RUN: %{check}
// REDEFINE: %{strategy} = vector=1 unroll=31
// RUN: %{check}

!v = tensor<?xf32>
!m = tensor<?x?xf32>

// CHECK: gpu.func @dense_0
func.func @dense(%x: !v, %m: !m) -> (f32, !v, !v) {
  %sum = wf.reduce add %x : !v
  %rows = wf.reduce add %m axes [1] : !m
  %columns = wf.reduce max %m axes [0] : !m
  return %sum, %rows, %columns : f32, !v, !v
}

// CHECK: gpu.func @sweeps_0
func.func @sweeps(%m: tensor<?x100xf32>) -> tensor<?x100xf32> {
  %sums = wf.reduce add %m axes [1] : tensor<?x100xf32>
  %wide = linalg.broadcast ins(%sums : !v) outs(%m : tensor<?x100xf32>) dimensions = [1]
  %shares = arith.divf %m, %wide : tensor<?x100xf32>
  return %shares : tensor<?x100xf32>
}

// CHECK: gpu.func @segments_0
func.func @segments(%x: !v, %offsets: tensor<?xi32>) -> !v {
  %sums = wf.segment_reduce add %x by %offsets : !v by tensor<?xi32>
  return %sums : !v
}

// CHECK: gpu.func @products_0
func.func @products(%A: !wf.matrix<ell, f32, i32>, %B: !wf.matrix<csr, f32, i32>,
                    %C: !wf.matrix<packed, f32, i32>, %x: !v) -> !v {
  %a = wf.spmv %A, %x : !wf.matrix<ell, f32, i32>, !v
  %b = wf.spmv %B, %a : !wf.matrix<csr, f32, i32>, !v
  %c = wf.spmv %C, %b : !wf.matrix<packed, f32, i32>, !v
  return %c : !v
}
