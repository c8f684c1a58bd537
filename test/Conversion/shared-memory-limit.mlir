// RUN: warpfold-opt %s --wf-to-gpu='block=tree threads=1024' --verify-diagnostics
// RUN: warpfold-opt %s --wf-to-gpu='block=tree threads=512' | FileCheck %s

!t = tensor<?xi64>

// CHECK: gpu.launch_func
func.func @nine_sums(%x: !t) -> (i64, i64, i64, i64, i64, i64, i64, i64, i64) {
  // expected-error @below {{needs 73728 bytes of shared memory, but a block has 65536; choose a strategy with fewer threads}}
  %r:9 = wf.reduce %x, %x, %x, %x, %x, %x, %x, %x, %x : !t, !t, !t, !t, !t, !t, !t, !t, !t
      identities [0, 0, 0, 0, 0, 0, 0, 0, 0] {
  ^bb0(%a0: i64, %a1: i64, %a2: i64, %a3: i64, %a4: i64, %a5: i64, %a6: i64, %a7: i64, %a8: i64,
       %b0: i64, %b1: i64, %b2: i64, %b3: i64, %b4: i64, %b5: i64, %b6: i64, %b7: i64, %b8: i64):
    %c0 = arith.addi %a0, %b0 : i64
    %c1 = arith.addi %a1, %b1 : i64
    %c2 = arith.addi %a2, %b2 : i64
    %c3 = arith.addi %a3, %b3 : i64
    %c4 = arith.addi %a4, %b4 : i64
    %c5 = arith.addi %a5, %b5 : i64
    %c6 = arith.addi %a6, %b6 : i64
    %c7 = arith.addi %a7, %b7 : i64
    %c8 = arith.addi %a8, %b8 : i64
    wf.yield %c0, %c1, %c2, %c3, %c4, %c5, %c6, %c7, %c8 : i64, i64, i64, i64, i64, i64, i64, i64, i64
  }
  return %r#0, %r#1, %r#2, %r#3, %r#4, %r#5, %r#6, %r#7, %r#8 : i64, i64, i64, i64, i64, i64, i64, i64, i64
}
