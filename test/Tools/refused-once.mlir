// Each variant of the kernel needs too much shared memory, and one error says so.

// RUN: not warpfold compile %s -o %t.ptx --strategy 'vector=16 unroll=32 threads=1024' 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:

func.func @column_sums(%m: tensor<?x?xf64>) -> tensor<?xf64> {
  // CHECK: error: this reduction needs {{[0-9]+}} bytes of shared memory
  %sums = wf.reduce add %m axes [0] : tensor<?x?xf64>
  return %sums : tensor<?xf64>
}
