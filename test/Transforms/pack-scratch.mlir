// RUN: warpfold-opt %s --wf-pack-scratch --canonicalize | FileCheck %s --implicit-check-not=memref.alloc

// Each 20 bytes take 32, and the third buffer comes after the first is dead.
// CHECK-LABEL: @chain
// CHECK: memref.alloc() : memref<64xi8>
// CHECK: memref.view %[[ARENA:.*]][%c0]
// CHECK: memref.view %[[ARENA]][%c32]
// CHECK: memref.view %[[ARENA]][%c0]
func.func @chain(%x: memref<5xf32>) {
  %a = memref.alloc() : memref<5xf32>
  memref.copy %x, %a : memref<5xf32> to memref<5xf32>
  %b = memref.alloc() : memref<5xf32>
  memref.copy %a, %b : memref<5xf32> to memref<5xf32>
  %c = memref.alloc() : memref<5xf32>
  memref.copy %b, %c : memref<5xf32> to memref<5xf32>
  return
}

// CHECK-LABEL: @a_view_keeps_its_buffer_alive
// CHECK: memref.alloc() : memref<32xi8>
func.func @a_view_keeps_its_buffer_alive() {
  %a = memref.alloc() : memref<4xf32>
  %view = memref.cast %a : memref<4xf32> to memref<?xf32>
  %b = memref.alloc() : memref<4xf32>
  memref.copy %view, %b : memref<?xf32> to memref<4xf32>
  return
}

// CHECK-LABEL: @no_temporary_no_arena
// CHECK-NEXT: return
func.func @no_temporary_no_arena() {
  return
}
