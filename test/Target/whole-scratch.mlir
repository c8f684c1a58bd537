// The partials fill the scratch exactly, so their view of it folds away.

// RUN: warpfold compile %s --strategy 'threads=64 vector=4 unroll=1' -o - | FileCheck %s

// CHECK: "scratch":16,"body"
// CHECK-NEXT: "op":"launch",{{.*}}"grid":16,{{.*}}{"scratch":0}
// CHECK-NEXT: "op":"launch",{{.*}}"grid":1,{{.*}}{"scratch":0}
func.func @sum(%x: tensor<4096xi8>) -> i8 {
  %sum = wf.reduce add %x : tensor<4096xi8>
  return %sum : i8
}
