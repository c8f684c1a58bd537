// The PTX of each block stage, for a block of four warps.

// DEFINE: %{block} =
// DEFINE: %{check} = warpfold compile %s --strategy 'threads=128 vector=1 unroll=1 max_blocks=1 block=%{block}' -o - \
// DEFINE:   | FileCheck %s --implicit-check-not=shfl --implicit-check-not=bar.sync

func.func @sum(%x: tensor<128xf32>) -> f32 {
  %sum = wf.reduce add %x : tensor<128xf32>
  return %sum : f32
}

// Shared memory is the launch's: a static array would have one byte.
// CHECK: .extern .shared .align 16 .b8 {{.*}}[];
// CHECK: .maxntid 128

// REDEFINE: %{block} = shuffle
// RUN: %{check} --check-prefixes=CHECK,SHUFFLE
// SHUFFLE: shfl.sync.idx.b32
// A warp's five shuffles stand twice: for a whole batch, and for the last.
// SHUFFLE-COUNT-10: shfl.sync.bfly.b32
// SHUFFLE: st.shared
// SHUFFLE: bar.sync
// SHUFFLE: ld.shared
// SHUFFLE-COUNT-2: shfl.sync.bfly.b32

// REDEFINE: %{block} = tree
// RUN: %{check} --check-prefixes=CHECK,TREE
// TREE: st.shared
// TREE-COUNT-7: bar.sync
// TREE: ld.shared

// REDEFINE: %{block} = tree_shuffle
// RUN: %{check} --check-prefixes=CHECK,BOTH
// BOTH: st.shared
// BOTH-COUNT-3: bar.sync
// BOTH: ld.shared
// BOTH-COUNT-5: shfl.sync.bfly.b32

// CHECK: st.global

// A lone warp needs no shared memory and no barrier.
// RUN: warpfold compile %s --strategy 'threads=32 vector=1 unroll=1 max_blocks=1 block=shuffle' -o - \
// RUN:   | FileCheck %s --check-prefix=WARP --implicit-check-not=.shared --implicit-check-not=bar.sync
// WARP-COUNT-5: shfl.sync.bfly.b32
