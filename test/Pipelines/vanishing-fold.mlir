// x - x is simplified after scheduling, which leaves each kernel its pattern
// but nothing to fold.

// RUN: warpfold-opt %s --wf-to-gpu | FileCheck %s

// RUN: %{npy} %t.x.npy i4 3 1 2 3 && %{npy} %t.offsets.npy i4 3 0 1 3
// DEFINE: %{run} = warpfold run %s --device cpu
// DEFINE: %{A} = %S/../Inputs/A.mtx
// RUN: %{run} --entry segments %t.x.npy %t.offsets.npy > %t
// RUN: %{run} --entry matrices %{A} %{A} %{A} %t.x.npy >> %t
// RUN: FileCheck %s --input-file %t --check-prefix=ZEROS --match-full-lines
// ZEROS-COUNT-4: [0, 0]

!v = tensor<?xi32>

// CHECK-LABEL: func.func @segments
func.func @segments(%x: !v, %offsets: !v) -> !v {
  %sums = wf.segment_reduce add %x by %offsets : !v by !v
  %zeros = arith.subi %sums, %sums : !v
  return %zeros : !v
}

// CHECK-LABEL: func.func @matrices
func.func @matrices(%A: !wf.matrix<csr, i32, i32>, %B: !wf.matrix<ell, i32, i32>,
                    %C: !wf.matrix<packed, i32, i32>, %x: !v) -> (!v, !v, !v) {
  %a = wf.spmv %A, %x : !wf.matrix<csr, i32, i32>, !v
  %b = wf.spmv %B, %x : !wf.matrix<ell, i32, i32>, !v
  %c = wf.spmv %C, %x : !wf.matrix<packed, i32, i32>, !v
  %za = arith.subi %a, %a : !v
  %zb = arith.subi %b, %b : !v
  %zc = arith.subi %c, %c : !v
  return %za, %zb, %zc : !v, !v, !v
}
