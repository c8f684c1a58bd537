// Each pass runs in a process of its own, on the text that the last one printed.
// The result is the pipeline's, so nothing but the IR passes between them.

// RUN: warpfold-opt %s --inline=default-pipeline= --symbol-dce --mlir-print-debuginfo \
// RUN:   | warpfold-opt --wf-check-source --mlir-print-debuginfo \
// RUN:   | warpfold-opt --wf-normalize \
// RUN:   | warpfold-opt --wf-pin-arithmetic \
// RUN:   | warpfold-opt --wf-unify-shapes \
// RUN:   | warpfold-opt --wf-fuse \
// RUN:   | warpfold-opt --wf-alternate-buffers \
// RUN:   | warpfold-opt --wf-protect-aliases -o %t.kernels
// RUN: warpfold-opt %s --wf-to-kernels | diff %t.kernels -

// RUN: warpfold-opt %t.kernels --wf-schedule \
// RUN:   | warpfold-opt --wf-defer-folds \
// RUN:   | warpfold-opt --wf-protect-scalars \
// RUN:   | warpfold-opt --wf-split-phases \
// RUN:   | warpfold-opt --wf-cache-hot-columns \
// RUN:   | warpfold-opt --wf-bufferize \
// RUN:   | warpfold-opt --canonicalize --cse \
// RUN:   | warpfold-opt --wf-pack-scratch \
// RUN:   | warpfold-opt --convert-wf-to-gpu \
// RUN:   | warpfold-opt --pass-pipeline='builtin.module(gpu.module(cse), func.func(expand-strided-metadata, lower-affine, canonicalize, cse))' -o %t.gpu
// RUN: warpfold-opt %s --wf-to-gpu | diff %t.gpu -

// RUN: warpfold-opt %t.gpu --wf-convert-to-nvvm -o %t.nvvm
// RUN: warpfold-opt %s --wf-to-nvvm | diff %t.nvvm -

// RUN: warpfold-opt %t.nvvm --wf-emit-ptx | warpfold-opt | FileCheck %s
// RUN: warpfold-opt %s --wf-to-ptx | warpfold-opt | FileCheck %s
// CHECK: gpu.binary @kernels {{.*}} assembly = "{{.*}}.target sm_80{{.*}}.entry step

// RUN: warpfold-opt %t.gpu --wf-convert-to-cpu | warpfold-opt -o %t.cpu
// RUN: warpfold-opt %s --wf-to-cpu | diff %t.cpu -

func.func private @dot(%x: tensor<?xf64>, %y: tensor<?xf64>) -> f64 {
  %products = arith.mulf %x, %y : tensor<?xf64>
  %sum = wf.reduce add %products : tensor<?xf64>
  return %sum : f64
}

func.func @step(%A: !wf.matrix<ell, f64, i32>, %p: tensor<?xf64>)
    -> (tensor<?xf64> {wf.may_alias = [1]}, f64) {
  %q = wf.spmv %A, %p : !wf.matrix<ell, f64, i32>, tensor<?xf64>
  %pq = call @dot(%p, %q) : (tensor<?xf64>, tensor<?xf64>) -> f64
  return %q, %pq : tensor<?xf64>, f64
}

func.func @powers(%A: !wf.matrix<packed, f64, i32>, %x0: tensor<?xf64>, %first: f64, %n: index)
    -> (tensor<?xf64>, f64) {
  %c1 = arith.constant 1 : index
  %last:2 = scf.for %i = %c1 to %n step %c1 iter_args(%x = %x0, %old = %first) -> (tensor<?xf64>, f64) {
    %y = wf.spmv %A, %x times %old : !wf.matrix<packed, f64, i32>, tensor<?xf64>
    %xy = func.call @dot(%x, %y) : (tensor<?xf64>, tensor<?xf64>) -> f64
    scf.yield %y, %xy : tensor<?xf64>, f64
  }
  return %last#0, %last#1 : tensor<?xf64>, f64
}
