// Each key is an option of the pipelines, and means there what it does on an op.

// RUN: sed 's/%%x : /%%x {strategy = #wf.strategy<vector = 2, unroll = 3, threads = 64, block = tree, max_blocks = 5, grid = atomic>} : /' %s \
// RUN:   | warpfold-opt --wf-to-gpu -o %t
// RUN: warpfold-opt %s --wf-to-gpu='grid=atomic max_blocks=5 block=tree threads=64 unroll=3 vector=2' | diff %t -
// RUN: warpfold-opt %s --wf-to-gpu | not diff %t - > /dev/null

// RUN: warpfold-opt %s --wf-to-nvvm='threads=32 arch=sm_90 threads=64' --dump-pass-pipeline -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LAST
// LAST: wf-schedule{{.*}} threads=64
// LAST: wf-convert-to-nvvm{arch=sm_90}

// RUN: not warpfold compile %s --strategy unroll=some -o %t 2>&1 | FileCheck %s --check-prefix=WORD
// WORD: error: in the strategy, expected integer value
// WORD: note: it reads #wf.strategy<unroll = some>

// RUN: not warpfold compile %s --strategy threads= -o %t 2>&1 | FileCheck %s --check-prefix=BARE
// BARE: cannot read the strategy 'threads='; expected KEY=VALUE for any of vector, unroll, threads, block, max_blocks, grid,

func.func @sum(%x: tensor<?xf32>) -> f32 {
  %sum = wf.reduce add %x : tensor<?xf32>
  return %sum : f32
}
