// RUN: warpfold-opt %s --wf-to-kernels --wf-schedule='vector=2 unroll=2 threads=64 block=shuffle max_blocks=1' \
// RUN:   --wf-split-phases --wf-bufferize --canonicalize --convert-wf-to-gpu -o %t
// RUN: FileCheck %s --input-file %t --implicit-check-not=wf.kernel --implicit-check-not=wf.fold

// CHECK: module attributes {gpu.container_module}
// CHECK: func.func @sum
// CHECK: gpu.launch_func @kernels::@[[SUM:sum[_0-9]*]] {{.*}} threads in (%c64
// CHECK: func.func @product
// CHECK-DAG: wf.field %arg0, "width"
// CHECK-DAG: wf.field %arg0, "columns"
// CHECK-DAG: wf.field %arg0, "values"

// An f64 crosses lanes as two words.
// CHECK: gpu.func @[[SUM]]({{.*}} kernel {{.*}}known_block_size = array<i32: 64, 1, 1>
// CHECK: scf.for
// CHECK: vector.load {{.*}}alignment = 16{{.*}}, vector<2xf64>
// CHECK-COUNT-10: gpu.shuffle down {{.*}} : i32
// CHECK: memref.store {{.*}}#gpu.address_space<workgroup>
// CHECK: gpu.barrier
// CHECK: memref.load {{.*}}#gpu.address_space<workgroup>
// CHECK-COUNT-2: gpu.shuffle down {{.*}} : i32
// CHECK-NOT: gpu.shuffle
// CHECK: gpu.return
func.func @sum(%x: tensor<4096xf64>) -> f64 {
  %sum = wf.reduce add %x : tensor<4096xf64>
  return %sum : f64
}

// Threads that share no group never meet.
// CHECK: gpu.func @short_rows
// CHECK-NOT: {{gpu.shuffle|gpu.barrier|workgroup}}
// CHECK: gpu.return
func.func @short_rows(%m: tensor<1000000x3xf32>) -> tensor<1000000xf32> {
  %sums = wf.reduce add %m axes [1] : tensor<1000000x3xf32>
  return %sums : tensor<1000000xf32>
}

// CHECK: gpu.func @map
// CHECK-NOT: {{gpu.shuffle|gpu.barrier|workgroup}}
// CHECK: vector.store {{.*}}, vector<2xf64>
// CHECK-NOT: {{gpu.shuffle|gpu.barrier|workgroup}}
// CHECK: gpu.return
func.func @map(%x: tensor<?xf64>) -> tensor<?xf64> {
  %negated = arith.negf %x : tensor<?xf64>
  return %negated : tensor<?xf64>
}

// CHECK: gpu.func @product
// CHECK: math.fma
func.func @product(%A: !wf.matrix<ell, f32, i32>, %x: tensor<?xf32>) -> tensor<?xf32> {
  %y = wf.spmv %A, %x : !wf.matrix<ell, f32, i32>, tensor<?xf32>
  return %y : tensor<?xf32>
}
