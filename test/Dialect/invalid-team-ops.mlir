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

// -----

func.func @f(%n: index, %a: f32) {
  // expected-error @below {{expects a body that takes the block, the thread and the arguments}}
  wf.launch "f_0" %n x 32 (%a : f32) {
  ^bb0(%block: index, %thread: index):
  }
  return
}

// -----

func.func @f(%n: i32, %a: f32) {
  // expected-error @below {{expects a power of two of states like its results}}
  %all = wf.team_fold shuffle(%n, %n) %a, %a, %a : f32, f32, f32 -> f32 {
  ^bb0(%left: f32, %right: f32):
    wf.yield %left : f32
  }
  return
}

// -----

func.func @f(%n: i32, %a: f32) {
  // expected-error @below {{expects a power of two of states like its results}}
  %all = wf.team_fold shuffle(%n, %n) %a, %n : f32, i32 -> f32 {
  ^bb0(%left: f32, %right: f32):
    wf.yield %left : f32
  }
  return
}

// -----

func.func @f(%n: i32, %a: f32) {
  // expected-error @below {{expects a region that combines two states into one}}
  %all = wf.team_fold shuffle(%n, %n) %a : f32 -> f32 {
  ^bb0(%left: f32, %right: f32):
    wf.yield %left, %right : f32, f32
  }
  return
}

// -----

func.func @f(%n: i32, %a: f32) {
  // expected-error @below {{takes a tree only to fold a state for each thread of a block into the first}}
  %all = wf.team_fold tree(%n, %n) %a, %a : f32, f32 -> f32 {
  ^bb0(%left: f32, %right: f32):
    wf.yield %left : f32
  }
  return
}

// -----

func.func @f(%n: i32, %a: f32) {
  // expected-error @below {{takes a tree only to fold a state for each thread of a block into the first}}
  %all = wf.team_fold tree(%n, %n) %a : f32 -> f32 attributes {in_warp} {
  ^bb0(%left: f32, %right: f32):
    wf.yield %left : f32
  }
  return
}

// -----

func.func @f(%n: i32, %a: f32) {
  // expected-error @below {{takes a tree only to fold a state for each thread of a block into the first}}
  %all = wf.team_fold tree_shuffle(%n, %n) %a : f32 -> f32 attributes {everywhere} {
  ^bb0(%left: f32, %right: f32):
    wf.yield %left : f32
  }
  return
}

// -----

func.func @f(%n: i32, %a: f32) {
  // expected-error @below {{cannot give all of interleaved teams their results}}
  %all = wf.team_fold shuffle(%n, %n) %a : f32 -> f32 attributes {everywhere, interleaved} {
  ^bb0(%left: f32, %right: f32):
    wf.yield %left : f32
  }
  return
}

// -----

func.func @f(%n: i32, %a: f32) {
  // expected-error @below {{expects a region that combines two states into one}}
  wf.team_scan(%n, %n) %a : f32 prefixes %a : f32 -> f32, f32 {
  ^bb0(%left: f32):
    wf.yield %left : f32
  }
  return
}

// -----

func.func @f(%n: i32, %a: f32) {
  // expected-error @below {{expects totals of such states, and prefixes like them}}
  wf.team_scan(%n, %n) %a, %a : f32, f32 prefixes %a : f32 -> f32, f32, f32 {
  ^bb0(%left: f32, %right: f32):
    wf.yield %left : f32
  }
  return
}

// -----

func.func @f(%n: i32, %a: f32) {
  // expected-error @below {{expects results like its totals and prefixes}}
  wf.team_scan(%n, %n) %a : f32 prefixes %a : f32 -> f32 {
  ^bb0(%left: f32, %right: f32):
    wf.yield %left : f32
  }
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{expects some words, and a result for each}}
  %b = wf.exchange %a, %a : i32
  return
}

// -----

func.func @f(%n: index, %a: i32) {
  scf.for %turn = %n to %n step %n {
    // expected-error @below {{cannot be in a loop}}
    %b = wf.exchange %a : i32
  }
  return
}
