// Arithmetic rounds as IEEE 754 says. Without `.rn`, ptxas would be free to fuse
// a product into a sum.

// DEFINE: %{check} = FileCheck %s --implicit-check-not=__nv_ --implicit-check-not=.approx \
// DEFINE:   --implicit-check-not=.ftz --implicit-check-not=fma. --implicit-check-not='{{(add|sub|mul)\.f(32|64)}}'
// RUN: warpfold compile %s -o - | %{check}

// CHECK-LABEL: .entry exact
// CHECK: abs.f32
// CHECK: sqrt.rn.f32
// CHECK: div.rn.f32
func.func @exact(%x: f32, %y: f32) -> f32 {
  %magnitude = math.absf %x : f32
  %root = math.sqrt %magnitude fastmath<afn> : f32
  %quotient = arith.divf %root, %y fastmath<fast> : f32
  return %quotient : f32
}

// CHECK-LABEL: .entry not_contracted
// CHECK: mul.rn.f64
// CHECK: add.rn.f64
func.func @not_contracted(%a: f64, %b: f64, %c: f64) -> f64 {
  %product = arith.mulf %a, %b fastmath<contract> : f64
  %sum = arith.addf %product, %c fastmath<contract> : f64
  return %sum : f64
}

// CHECK-LABEL: .entry explicit_fma
// CHECK: fma.rn.f64
func.func @explicit_fma(%a: f64, %b: f64, %c: f64) -> f64 {
  %result = math.fma %a, %b, %c : f64
  return %result : f64
}

// CHECK-LABEL: .entry dot
// CHECK: mul.rn.f32
// CHECK: add.rn.f32
func.func @dot(%x: tensor<?xf32>, %y: tensor<?xf32>) -> f32 {
  %products = arith.mulf %x, %y : tensor<?xf32>
  %sum = wf.reduce add %products : tensor<?xf32>
  return %sum : f32
}

// CHECK-LABEL: .entry nan_wins
// CHECK: max.NaN.f32
func.func @nan_wins(%x: tensor<?xf32>) -> f32 {
  %max = wf.reduce max %x : tensor<?xf32>
  return %max : f32
}
