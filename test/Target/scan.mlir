// A scan has all its 16-byte loads in flight before it shuffles. Parts take
// a ticket first, and meet without a fence.

// RUN: warpfold compile %s --arch sm_90 -o %t.ptx
// RUN: FileCheck %s < %t.ptx --implicit-check-not=fence --implicit-check-not=membar
// RUN: %if ptxas %{ ptxas -arch sm_90 --warn-on-spills --warning-as-error %t.ptx -o %t.cubin %}

// CHECK-LABEL: .entry flat_1(
// CHECK: griddepcontrol.wait
// CHECK: atom{{.*}}.add.u64
// CHECK-NOT: shfl.sync.bfly
// CHECK-COUNT-8: ld.global.v4
// CHECK-COUNT-40: shfl.sync.bfly
// CHECK-NOT: shfl.sync.bfly
// CHECK: ld.relaxed.gpu
// CHECK-COUNT-8: st.global.v4
func.func @flat(%x: tensor<?xf32>) -> tensor<?xf32> {
  %sums = wf.scan add %x : tensor<?xf32>
  return %sums : tensor<?xf32>
}

// CHECK-LABEL: .entry columns_1(
// CHECK-COUNT-8: ld.global.v4
// CHECK-COUNT-8: st.global.v4
func.func @columns(%m: tensor<8192x8192xf32>) -> tensor<8192x8192xf32> {
  %sums = wf.scan add %m : tensor<8192x8192xf32>
  return %sums : tensor<8192x8192xf32>
}

// Short rows stay within warps.
// CHECK-LABEL: .entry short_rows_0(
// CHECK-NOT: {{bar.sync|barrier.sync}}
func.func @short_rows(%m: tensor<?x16xi32>) -> tensor<?x16xi32> {
  %sums = wf.scan add %m axis 1 exclusive : tensor<?x16xi32>
  return %sums : tensor<?x16xi32>
}
