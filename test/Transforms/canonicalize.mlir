// RUN: warpfold-opt %s --wf-canonicalize | FileCheck %s

// CHECK-LABEL: @only_exact_functions_fold
// CHECK-DAG: %[[FOUR:.*]] = arith.constant 4.0
// CHECK-DAG: %[[TWO:.*]] = arith.constant 2.0
// CHECK: %[[EXP:.*]] = math.exp %[[TWO]]
// CHECK: %[[REST:.*]] = arith.remf %[[FOUR]], %[[TWO]]
// CHECK: return %[[EXP]], %[[REST]]
func.func @only_exact_functions_fold() -> (f32, f32) {
  %four = arith.constant 4.0 : f32
  %two = math.sqrt %four : f32
  %exp = math.exp %two : f32
  %rest = arith.remf %four, %two : f32
  return %exp, %rest : f32, f32
}

// CHECK-LABEL: @integers_and_branches
// CHECK-NEXT: %[[THREE:.*]] = arith.constant 3
// CHECK-NEXT: %[[SUM:.*]] = arith.addi %arg0, %[[THREE]]
// CHECK-NEXT: return %[[SUM]]
func.func @integers_and_branches(%n: index) -> index {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %next = arith.addi %c1, %n : index
  %holds = arith.cmpi slt, %c1, %c2 : index
  %chosen = scf.if %holds -> index {
    %sum = arith.addi %next, %c2 : index
    scf.yield %sum : index
  } else {
    scf.yield %n : index
  }
  return %chosen : index
}

// CHECK-LABEL: @a_flag_keeps_its_own_branch
// CHECK-NOT: arith.andi
// CHECK-COUNT-2: scf.if
func.func @a_flag_keeps_its_own_branch(%flag: memref<i1>, %known: i1) {
  %holds = memref.load %flag[] : memref<i1>
  scf.if %holds {
    scf.if %known {
      memref.store %known, %flag[] : memref<i1>
    }
  }
  return
}
