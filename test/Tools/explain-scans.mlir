// What fuses with a scan, and when it takes scratch. Each launch has its line.

// RUN: warpfold explain %s | FileCheck %s --implicit-check-not='launch '

!m = tensor<8x8xf32>
!v = tensor<8xf32>

// CHECK-LABEL: maps(
// CHECK: launch maps_0, 8 groups, 8 members
// CHECK-NEXT: runs prefixes
func.func @maps(%m: !m, %n: !m) -> (!m, !m) {
  %squares = arith.mulf %m, %m : !m
  %sums = wf.scan add %squares axis 1 : !m
  %roots = math.sqrt %sums : !m
  %peaks = wf.scan max %m axis 1 : !m
  %rest = arith.subf %peaks, %n : !m
  return %roots, %rest : !m, !m
}

// CHECK-LABEL: twice(
// CHECK-COUNT-2: launch twice
// CHECK: apart {{.*}}: a scan must end before another takes its results
func.func @twice(%x: !v) -> !v {
  %once = wf.scan add %x : !v
  %twice = wf.scan add %once : !v
  return %twice : !v
}

// CHECK-LABEL: folded(
// CHECK-COUNT-2: launch folded
// CHECK: apart {{.*}}: a scan fuses only with maps of its shape, and with scans of its kind
func.func @folded(%x: !v) -> f32 {
  %sums = wf.scan add %x : !v
  %peak = wf.reduce max %sums : !v
  return %peak : f32
}

// CHECK-LABEL: long_rows(
// CHECK: launch long_rows_0
// CHECK-NEXT: runs prefixes, 256 threads with 8 loads of 4; lanes 256, loads 8, run 4, blocks 2048
// CHECK-NOT: scratch
func.func @long_rows(%m: tensor<2048x32768xf32>) -> tensor<2048x32768xf32> {
  %sums = wf.scan add %m axis 1 : tensor<2048x32768xf32>
  return %sums : tensor<2048x32768xf32>
}

// CHECK-LABEL: columns(
// CHECK: launch columns_0
// CHECK: writes scratch: 4194312 bytes
// CHECK: launch columns_1
// CHECK-NEXT: runs prefixes, 256 threads with 8 loads of 4; lanes 16, loads 8, parts 64, blocks 8192
func.func @columns(%m: tensor<8192x8192xf32>) -> tensor<8192x8192xf32> {
  %sums = wf.scan add %m : tensor<8192x8192xf32>
  return %sums : tensor<8192x8192xf32>
}

// A tile holds 256 of these rows.
// CHECK-LABEL: short_rows(
// CHECK: launch short_rows_0
// CHECK-NEXT: runs prefixes, {{.*}}; lanes 4, blocks 20
func.func @short_rows(%m: tensor<5120x16xf32>) -> tensor<5120x16xf32> {
  %sums = wf.scan add %m axis 1 : tensor<5120x16xf32>
  return %sums : tensor<5120x16xf32>
}

// CHECK-LABEL: flat(
// CHECK-NEXT: if the work is several parts:
// CHECK-NEXT: launch flat_0, posts members
// CHECK: writes scratch: 8 * posts bytes
// CHECK: launch flat_1
// CHECK: apart from the one before: the parts of a scan post their totals in scratch that must be clear
func.func @flat(%x: tensor<?xf32>) -> tensor<?xf32> {
  %sums = wf.scan add %x : tensor<?xf32>
  return %sums : tensor<?xf32>
}
