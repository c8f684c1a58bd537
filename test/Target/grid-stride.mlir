// Where grouping cannot matter, a thread strides over the whole tensor by itself,
// and meets the others once.

// RUN: warpfold compile %s --strategy 'threads=64 vector=4 unroll=1 max_blocks=10' -o - | FileCheck %s

// CHECK: "op":"launch","kernel":"count_0","grid":10,"block":64,
// CHECK: "op":"launch","kernel":"count_1","grid":1,

// CHECK-LABEL: .entry count_0(
// CHECK-NOT: shfl
// CHECK: %ctaid.x
// CHECK-NOT: shfl
// CHECK: [[LOOP:\$L__BB0_[0-9]+]]:{{([^$]|[[:space:]])*}}ld.global.v4.b32
// CHECK-NOT: shfl
// CHECK: add.s64 {{.*}}, 2560;
// CHECK-NOT: shfl
// CHECK: bra [[LOOP]];
// CHECK-COUNT-6: shfl.sync.bfly.b32
// CHECK-NOT: shfl
// CHECK: st.global
// CHECK-LABEL: .entry count_1(
func.func @count(%k: tensor<1000000xi32>) -> i32 {
  %count = wf.reduce add %k : tensor<1000000xi32>
  return %count : i32
}
