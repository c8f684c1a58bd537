// A pass that runs too early says what must come first.

// RUN: not warpfold-opt %s --wf-bufferize 2>&1 | FileCheck %s --check-prefix=BUFFERIZE
// BUFFERIZE: error: {{.*}} run wf-normalize first

// RUN: not warpfold-opt %s --wf-normalize --wf-split-phases 2>&1 | FileCheck %s --check-prefix=SPLIT
// SPLIT: error: {{.*}} run wf-schedule first

// RUN: not warpfold-opt %s --wf-normalize --convert-wf-to-teams 2>&1 | FileCheck %s --check-prefix=GPU
// GPU: error: {{.*}} must be scheduled and bufferized first

// RUN: not warpfold-opt %s --wf-to-gpu --wf-emit-ptx 2>&1 | FileCheck %s --check-prefix=PTX
// PTX: error: {{.*}} run wf-convert-to-nvvm first

func.func @sum(%x: tensor<?xf32>) -> f32 {
  %sum = wf.reduce add %x : tensor<?xf32>
  return %sum : f32
}
