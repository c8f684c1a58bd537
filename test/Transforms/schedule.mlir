// RUN: warpfold-opt %s --wf-normalize -o %t
// RUN: warpfold-opt %t --wf-schedule='vector=2 unroll=4 threads=64 block=tree max_blocks=10 grid=atomic' \
// RUN:   --canonicalize | FileCheck %s

// CHECK-LABEL: @options
// CHECK: #wf.atomic<threads = 64, vector = 2, unroll = 4, block = tree
func.func @options(%x: tensor<?xf32>) -> f32 {
  %sum = wf.reduce add %x : tensor<?xf32>
  return %sum : f32
}

// CHECK-LABEL: @the_op_has_the_last_word
// CHECK: #wf.subtrees<threads = 1024, vector = 2, unroll = 4, block = shuffle
func.func @the_op_has_the_last_word(%x: tensor<?xf32>) -> f32 {
  %sum = wf.reduce add %x {strategy = #wf.strategy<threads = 1024, block = shuffle, grid = two_phase>} : tensor<?xf32>
  return %sum : f32
}

// CHECK-LABEL: @no_atomic_product
// CHECK: #wf.subtrees<
func.func @no_atomic_product(%x: tensor<?xf32>) -> f32 {
  %product = wf.reduce mul %x : tensor<?xf32>
  return %product : f32
}

// CHECK-LABEL: @one_tile
// CHECK: geometry(lanes = %c64, parts = %c1, turns = %c1, blocks = %c1)
func.func @one_tile(%x: tensor<512xf32>) -> f32 {
  %sum = wf.reduce add %x : tensor<512xf32>
  return %sum : f32
}

// CHECK-LABEL: @blocks_are_bounded
// CHECK: geometry(lanes = %c64, parts = %c10, turns = %c1, blocks = %c10)
func.func @blocks_are_bounded(%x: tensor<5000000000xf32>) -> f32 {
  %sum = wf.reduce add %x : tensor<5000000000xf32>
  return %sum : f32
}

// 100 batches for each lane: runs of 16 are the shortest subtrees that 10 blocks cover.
// CHECK-LABEL: @runs_are_powers_of_two
// CHECK: geometry(lanes = %c64, parts = %c7, run = %c16, turns = %c1, blocks = %c7)
func.func @runs_are_powers_of_two(%x: tensor<51200xf32>) -> f32 {
  %product = wf.reduce mul %x : tensor<51200xf32>
  return %product : f32
}

// CHECK-LABEL: @a_thread_for_each_short_row
// CHECK: geometry(lanes = %c1, parts = %c1,
func.func @a_thread_for_each_short_row(%m: tensor<1000000x3xf32>) -> tensor<1000000xf32> {
  %sums = wf.reduce add %m axes [1] : tensor<1000000x3xf32>
  return %sums : tensor<1000000xf32>
}

// RUN: not warpfold-opt %t --wf-schedule=block=ring 2>&1 | FileCheck %s --check-prefix=BLOCK
// BLOCK: error: in the strategy, expected one of [shuffle, tree, tree_shuffle] for how a block folds, got: ring

// RUN: not warpfold-opt %t --wf-schedule=grid=last 2>&1 | FileCheck %s --check-prefix=GRID
// GRID: error: in the strategy, expected one of [two_phase, atomic] for how a grid folds, got: last

// RUN: not warpfold-opt %t --wf-schedule=threads=48 2>&1 | FileCheck %s --check-prefix=THREADS
// THREADS: error: in the strategy, threads must be a power of two from 32 to 1024, not 48
