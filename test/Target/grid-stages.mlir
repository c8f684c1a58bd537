// The launches and the PTX of each grid stage.

func.func @sum(%x: tensor<?xf32>) -> f32 {
  %sum = wf.reduce add %x : tensor<?xf32>
  return %sum : f32
}

func.func @max(%x: tensor<?xf64>) -> f64 {
  %max = wf.reduce max %x : tensor<?xf64>
  return %max : f64
}

func.func @count(%k: tensor<?xi32>) -> i32 {
  %count = wf.reduce add %k : tensor<?xi32>
  return %count : i32
}

// RUN: warpfold compile %s --strategy grid=two_phase -o - \
// RUN:   | FileCheck %s --check-prefix=PHASES --implicit-check-not='{{[[:space:]](atom|red)\.}}'
// PHASES: "op":"if"
// PHASES-NEXT: "op":"launch",{{.*}}"grid":1,{{.*}}"else":[
// PHASES-NEXT: "op":"launch",{{.*}}{"scratch":0}
// PHASES: "op":"launch","kernel":"sum_2","grid":1,{{.*}}{"scratch":0}

// A warp's result goes straight to the output, once a first kernel has set that.
// RUN: warpfold compile %s --strategy 'grid=atomic block=shuffle' -o - \
// RUN:   | FileCheck %s --check-prefix=ATOMIC --implicit-check-not=.shared --implicit-check-not=bar.sync
// ATOMIC: "scratch":0,"body"
// ATOMIC: .entry sum
// ATOMIC: st.global.b32
// ATOMIC: .entry sum
// ATOMIC: {{[[:space:]](atom|red)}}.{{.*}}add.f32

// No instruction takes the maximum of floats. The number is the bits of -inf.
// ATOMIC: .entry max
// ATOMIC: -4503599627370496
// ATOMIC: .entry max
// ATOMIC: atom.{{.*}}.b64

// ATOMIC: .entry count
// ATOMIC: {{[[:space:]](atom|red)}}.{{.*}}add.{{[us]}}32
