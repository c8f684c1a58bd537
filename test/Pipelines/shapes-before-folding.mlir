// (a + b) - b folds to a, but only after b's length has been required.

// RUN: warpfold-opt %s --wf-to-gpu | FileCheck %s

// CHECK: wf.require {{.*}}"arith.addi on line [[@LINE+2]] needs equal sizes
func.func private @there_and_back(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %there = arith.addi %a, %b : tensor<?xi32>
  %back = arith.subi %there, %b : tensor<?xi32>
  return %back : tensor<?xi32>
}

func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %result = call @there_and_back(%a, %b) : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %result : tensor<?xi32>
}
