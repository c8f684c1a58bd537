// Only directly in a function may an op leave out `func.`. And what front ends
// leave of their own has a replacement.

// RUN: warpfold-opt %s --split-input-file --verify-diagnostics
// RUN: not warpfold explain %s 2>&1 | FileCheck %s

func.func @f(%n: index) {
  scf.for %i = %n to %n step %n {
    // CHECK: :[[@LINE+2]]:5: error: inside a loop or another region, write 'func.call'
    // expected-error @below {{write 'func.call' for 'call'}}
    call @f(%n) : (index) -> ()
  }
  return
}

// -----

func.func @f(%done: i1) {
  scf.if %done {
    // expected-error @below {{'return' cannot leave a loop or another region}}
    return
  }
  return
}

// -----

func.func @f(%done: i1) {
  scf.if %done {
    // expected-error @below {{'yield' lacks its dialect}}
    yield
  }
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @below {{for 'stablehlo.scatter', so there write 'wf.scatter add}}
  %y = "stablehlo.scatter"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @below {{'tm_tensor.scatter' is not in the language; write 'wf.scatter add}}
  %y = tm_tensor.scatter outs(%x : tensor<4xf32>)
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @below {{'tm_tensor.scan' is not in the language; write 'wf.scan add}}
  %y = tm_tensor.scan outs(%x : tensor<4xf32>)
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @below {{compile the program as it was before bufferization}}
  %y = bufferization.to_buffer %x : tensor<4xf32> to memref<4xf32>
  return
}
