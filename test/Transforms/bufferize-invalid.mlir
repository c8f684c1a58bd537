// RUN: warpfold-opt %s --wf-normalize --wf-bufferize --split-input-file --verify-diagnostics

func.func @over_x(%A: !wf.matrix<ell, f32, i32>, %x: tensor<?xf32>) -> (tensor<?xf32> {wf.may_alias = [1]}) {
  // expected-note @below {{the read is here}}
  %y = wf.spmv %A, %x : !wf.matrix<ell, f32, i32>, tensor<?xf32>
  // expected-error @below {{cannot make operand 0 in the buffer of another tensor, since one thread may read an element that another has overwritten}}
  return %y : tensor<?xf32>
}

// -----

func.func @read_by_a_later_kernel(%x: tensor<?xf32>) -> (f32, tensor<?xf32> {wf.may_alias = [0]}) {
  %negated = arith.negf %x : tensor<?xf32>
  // expected-note @below {{the read is here}}
  %sum = wf.reduce add %x : tensor<?xf32>
  // expected-error @below {{cannot make operand 1 in the buffer of another tensor, since it is read after it is overwritten}}
  return %sum, %negated : f32, tensor<?xf32>
}
