// RUN: warpfold-opt %s --split-input-file --verify-diagnostics

func.func @f(%k: i32) {
  // expected-error @below {{operand #0 must be 1-bit signless integer, but got 'i32'}}
  "wf.ballot"(%k) : (i32) -> i32
  return
}

// -----

func.func @f(%mask: i32) {
  // expected-error @below {{requires zero operands}}
  "wf.warp_barrier"(%mask) : (i32) -> ()
  return
}
