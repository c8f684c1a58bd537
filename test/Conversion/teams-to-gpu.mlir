// Every shuffle, barrier and allocation has its line below.

// RUN: warpfold-opt %s --pass-pipeline='builtin.module(gpu.module(convert-teams-to-gpu))' | FileCheck %s \
// RUN:   --implicit-check-not=wf. --implicit-check-not=gpu.shuffle --implicit-check-not=gpu.barrier

gpu.module @kernels {
  // Neighbours first, and no farther than the team reaches.
  // CHECK-LABEL: @in_a_warp
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c1_i32
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c2_i32
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c4_i32
  gpu.func @in_a_warp(%a: f32) kernel attributes {known_block_size = array<i32: 128, 1, 1>} {
    %spacing = arith.constant 1 : i32
    %span = arith.constant 8 : i32
    %all = wf.team_fold shuffle(%spacing, %span) %a : f32 -> f32 {
    ^bb0(%left: f32, %right: f32):
      %both = arith.addf %left, %right : f32
      wf.yield %both : f32
    }
    gpu.return
  }

  // CHECK-LABEL: @spaced
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c4_i32
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c8_i32
  gpu.func @spaced(%a: f32) kernel attributes {known_block_size = array<i32: 128, 1, 1>} {
    %spacing = arith.constant 4 : i32
    %span = arith.constant 16 : i32
    %all = wf.team_fold shuffle(%spacing, %span) %a : f32 -> f32 {
    ^bb0(%left: f32, %right: f32):
      %both = arith.addf %left, %right : f32
      wf.yield %both : f32
    }
    gpu.return
  }

  // An f64 crosses lanes as two words.
  // CHECK-LABEL: @words
  // CHECK-COUNT-2: gpu.shuffle xor {{.*}} : i32
  // CHECK: arith.addf {{.*}} : f64
  gpu.func @words(%a: f64) kernel attributes {known_block_size = array<i32: 128, 1, 1>} {
    %spacing = arith.constant 1 : i32
    %span = arith.constant 2 : i32
    %all = wf.team_fold shuffle(%spacing, %span) %a : f64 -> f64 {
    ^bb0(%left: f64, %right: f64):
      %both = arith.addf %left, %right : f64
      wf.yield %both : f64
    }
    gpu.return
  }

  // Four states take six shuffles, where one by one they would take twelve.
  // The two bits of the lane that trading has used are folded last.
  // CHECK-LABEL: @trading
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c1_i32
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c1_i32
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c2_i32
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c4_i32
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c2_i32
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c1_i32
  gpu.func @trading(%a: f32, %b: f32, %c: f32, %d: f32) kernel attributes {known_block_size = array<i32: 128, 1, 1>} {
    %spacing = arith.constant 1 : i32
    %span = arith.constant 8 : i32
    %all = wf.team_fold shuffle(%spacing, %span) %a, %b, %c, %d : f32, f32, f32, f32 -> f32 attributes {in_warp} {
    ^bb0(%left: f32, %right: f32):
      %both = arith.addf %left, %right : f32
      wf.yield %both : f32
    }
    gpu.return
  }

  // CHECK-LABEL: @shuffle
  // CHECK: wf.shared_alloc : memref<4xf32,
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c1_i32
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c2_i32
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c4_i32
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c8_i32
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c16_i32
  // CHECK: memref.store
  // CHECK: gpu.barrier
  // CHECK: memref.load
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c1_i32
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c2_i32
  gpu.func @shuffle(%a: f32) kernel attributes {known_block_size = array<i32: 128, 1, 1>} {
    %spacing = arith.constant 1 : i32
    %span = arith.constant 128 : i32
    %all = wf.team_fold shuffle(%spacing, %span) %a : f32 -> f32 {
    ^bb0(%left: f32, %right: f32):
      %both = arith.addf %left, %right : f32
      wf.yield %both : f32
    }
    gpu.return
  }

  // CHECK-LABEL: @tree
  // CHECK: wf.shared_alloc : memref<128xf32,
  // CHECK-COUNT-7: gpu.barrier
  gpu.func @tree(%a: f32) kernel attributes {known_block_size = array<i32: 128, 1, 1>} {
    %spacing = arith.constant 1 : i32
    %span = arith.constant 128 : i32
    %all = wf.team_fold tree(%spacing, %span) %a : f32 -> f32 {
    ^bb0(%left: f32, %right: f32):
      %both = arith.addf %left, %right : f32
      wf.yield %both : f32
    }
    gpu.return
  }

  // Two steps of the tree leave 32 states, which then meet in a warp.
  // CHECK-LABEL: @tree_shuffle
  // CHECK-COUNT-2: wf.shared_alloc
  // CHECK-COUNT-3: gpu.barrier
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c1_i32
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c2_i32
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c4_i32
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c8_i32
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c16_i32
  gpu.func @tree_shuffle(%a: f32) kernel attributes {known_block_size = array<i32: 128, 1, 1>} {
    %spacing = arith.constant 1 : i32
    %span = arith.constant 128 : i32
    %all = wf.team_fold tree_shuffle(%spacing, %span) %a : f32 -> f32 {
    ^bb0(%left: f32, %right: f32):
      %both = arith.addf %left, %right : f32
      wf.yield %both : f32
    }
    gpu.return
  }

  // Eight teams in each warp: beyond it, every lane needs a slot.
  // CHECK-LABEL: @interleaved
  // CHECK: wf.shared_alloc : memref<128xf32,
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c8_i32
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c16_i32
  // CHECK-COUNT-2: gpu.barrier
  gpu.func @interleaved(%a: f32) kernel attributes {known_block_size = array<i32: 128, 1, 1>} {
    %spacing = arith.constant 8 : i32
    %span = arith.constant 128 : i32
    %all = wf.team_fold shuffle(%spacing, %span) %a : f32 -> f32 attributes {interleaved} {
    ^bb0(%left: f32, %right: f32):
      %both = arith.addf %left, %right : f32
      wf.yield %both : f32
    }
    gpu.return
  }

  // The upper lane wants the result too, so it must put the other's state first.
  // CHECK-LABEL: @everywhere
  // CHECK: gpu.shuffle xor
  // CHECK: %[[OTHER:.*]] = arith.bitcast
  // CHECK: %[[LEFT:.*]] = arith.select %{{.*}}, %[[OTHER]], %arg0
  // CHECK: %[[RIGHT:.*]] = arith.select %{{.*}}, %arg0, %[[OTHER]]
  // CHECK: arith.subf %[[LEFT]], %[[RIGHT]]
  gpu.func @everywhere(%a: f32) kernel attributes {known_block_size = array<i32: 128, 1, 1>} {
    %spacing = arith.constant 1 : i32
    %span = arith.constant 2 : i32
    %all = wf.team_fold shuffle(%spacing, %span) %a : f32 -> f32 attributes {everywhere} {
    ^bb0(%left: f32, %right: f32):
      %both = arith.subf %left, %right : f32
      wf.yield %both : f32
    }
    gpu.return
  }

  // CHECK-LABEL: @everywhere_commutative
  // CHECK: gpu.shuffle xor
  // CHECK-NOT: arith.select
  // CHECK: arith.addf
  gpu.func @everywhere_commutative(%a: f32) kernel attributes {known_block_size = array<i32: 128, 1, 1>} {
    %spacing = arith.constant 1 : i32
    %span = arith.constant 2 : i32
    %all = wf.team_fold shuffle(%spacing, %span) %a : f32 -> f32 attributes {commutative, everywhere} {
    ^bb0(%left: f32, %right: f32):
      %both = arith.addf %left, %right : f32
      wf.yield %both : f32
    }
    gpu.return
  }

  // The next turn must not overwrite a slot that is still to be read.
  // CHECK-LABEL: @in_a_loop
  // CHECK: wf.shared_alloc
  // CHECK: scf.for
  // CHECK: memref.store
  // CHECK: gpu.barrier
  // CHECK: memref.load
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c1_i32
  // CHECK: gpu.barrier
  gpu.func @in_a_loop(%a: f32, %n: index) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %spacing = arith.constant 32 : i32
    %span = arith.constant 64 : i32
    scf.for %turn = %n to %n step %n {
      %all = wf.team_fold shuffle(%spacing, %span) %a : f32 -> f32 {
      ^bb0(%left: f32, %right: f32):
        %both = arith.addf %left, %right : f32
        wf.yield %both : f32
      }
    }
    gpu.return
  }

  // One exchange a level extends the total and, in upper lanes, the prefix.
  // CHECK-LABEL: @scan
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c1_i32
  // CHECK: scf.if
  // CHECK: gpu.shuffle xor %{{[^,]*}}, %c2_i32
  // CHECK: scf.if
  gpu.func @scan(%a: f32) kernel attributes {known_block_size = array<i32: 128, 1, 1>} {
    %spacing = arith.constant 1 : i32
    %span = arith.constant 4 : i32
    %total, %prefix = wf.team_scan(%spacing, %span) %a : f32 prefixes %a : f32 -> f32, f32 {
    ^bb0(%left: f32, %right: f32):
      %both = arith.addf %left, %right : f32
      wf.yield %both : f32
    }
    gpu.return
  }

  // CHECK-LABEL: @broadcast
  // CHECK: gpu.shuffle idx %arg0, %arg1
  gpu.func @broadcast(%value: i32, %lane: i32) kernel {
    %same = wf.broadcast %value from %lane : i32
    gpu.return
  }
}
