// RUN: warpfold-opt %s --wf-normalize --wf-widen-halves | FileCheck %s

// CHECK-LABEL: @a_sum_is_rounded_once
// CHECK: %[[WIDE:.*]] = arith.extf %{{.*}} : f16 to f32
// CHECK: wf.fold members %[[WIDE]] : f32 identities [0.0{{.*}} : f32]
// CHECK: arith.addf %{{.*}} : f32
// CHECK: outs(%{{.*}}[] : tensor<f16>)
// CHECK-NEXT: arith.truncf %{{.*}} : f32 to f16
func.func @a_sum_is_rounded_once(%x: tensor<?xf16>) -> f16 {
  %sum = wf.reduce add %x : tensor<?xf16>
  return %sum : f16
}

// CHECK-LABEL: @temporaries_are_wide
// CHECK-NOT: arith.truncf
// CHECK: %[[SQUARES:.*]] = wf.kernel
// CHECK: arith.mulf %{{.*}} : f32
// CHECK-NOT: arith.truncf
// CHECK: = %[[SQUARES]][%i] : tensor<?xf32>
// CHECK-NOT: arith.truncf
// CHECK: return
func.func @temporaries_are_wide(%x: tensor<?xbf16>) -> f32 {
  %squares = arith.mulf %x, %x : tensor<?xbf16>
  %sum = wf.reduce add %squares : tensor<?xbf16>
  %wide = arith.extf %sum : bf16 to f32
  return %wide : f32
}

// CHECK-LABEL: @a_constant_keeps_its_rounded_value
// CHECK: %[[TENTH:.*]] = arith.constant 0.100097656 : f32
// CHECK: arith.mulf %{{.*}}, %[[TENTH]] : f32
func.func @a_constant_keeps_its_rounded_value(%x: bf16) -> bf16 {
  %tenth = arith.constant 0.1 : bf16
  %product = arith.mulf %x, %tenth : bf16
  return %product : bf16
}

// CHECK-LABEL: @a_written_truncation_rounds
// CHECK: %[[HALF:.*]] = arith.truncf %{{.*}} : f32 to f16
// CHECK-NEXT: arith.extf %[[HALF]] : f16 to f32
// CHECK: wf.fold members %{{.*}} : f32
func.func @a_written_truncation_rounds(%x: tensor<?xf32>) -> f16 {
  %halves = arith.truncf %x : tensor<?xf32> to tensor<?xf16>
  %sum = wf.reduce add %halves : tensor<?xf16>
  return %sum : f16
}

// Rounding to nearest twice could give the wrong half, so the f32 is made odd.
// CHECK-LABEL: @from_f64
// CHECK: arith.truncf %{{.*}} : f64 to f32
// CHECK: arith.ori
// CHECK: %[[ODD:.*]] = arith.bitcast %{{.*}} : i32 to f32
// CHECK-NEXT: arith.truncf %[[ODD]] : f32 to bf16
func.func @from_f64(%x: f64) -> bf16 {
  %half = arith.truncf %x : f64 to bf16
  return %half : bf16
}

// CHECK-LABEL: @the_bits_are_a_halfs
// CHECK: %[[HALF:.*]] = arith.truncf %{{.*}} : f32 to f16
// CHECK-NEXT: arith.bitcast %[[HALF]] : f16 to i16
func.func @the_bits_are_a_halfs(%x: f16) -> i16 {
  %twice = arith.addf %x, %x : f16
  %bits = arith.bitcast %twice : f16 to i16
  return %bits : i16
}

// CHECK-LABEL: @a_gather_reads_halves
// CHECK: %[[HALF:.*]] = tensor.extract %{{.*}}[%{{.*}}] : tensor<?xf16>
// CHECK-NEXT: arith.extf %[[HALF]] : f16 to f32
func.func @a_gather_reads_halves(%table: tensor<?xf16>, %at: tensor<?xindex>) -> tensor<?xf16> {
  %found = wf.map %at : tensor<?xindex> -> tensor<?xf16> {
  ^bb0(%k: index):
    %element = tensor.extract %table[%k] : tensor<?xf16>
    wf.yield %element : f16
  }
  return %found : tensor<?xf16>
}

// CHECK-LABEL: @a_norm_stays_wide
// CHECK-NOT: to f16
// CHECK: arith.truncf %{{.*}} : f64 to f32
// CHECK-NOT: to f16
// CHECK: return
func.func @a_norm_stays_wide(%x: tensor<?xf16>) -> f32 {
  %norm = wf.nrm2 %x : tensor<?xf16>
  %wide = arith.extf %norm : f16 to f32
  return %wide : f32
}

// CHECK-LABEL: @a_carried_scalar_is_wide
// CHECK: scf.for {{.*}} -> (tensor<f32>)
func.func @a_carried_scalar_is_wide(%x: tensor<?xf16>, %first: f16, %one: i32, %end: i32) -> f16 {
  %last = scf.for %i = %one to %end step %one iter_args(%total = %first) -> f16 : i32 {
    %sum = wf.reduce add %x : tensor<?xf16>
    %next = arith.addf %total, %sum : f16
    scf.yield %next : f16
  }
  return %last : f16
}
