// RUN: warpfold-opt %s | warpfold-opt --wf-to-kernels | warpfold-opt | FileCheck %s
// RUN: warpfold-opt %s --wf-to-kernels --wf-schedule | warpfold-opt | FileCheck %s --check-prefix=GPU
// RUN: warpfold-opt %s --wf-to-kernels --wf-schedule=tasks | warpfold-opt | FileCheck %s --check-prefix=CPU
// RUN: warpfold explain %s --entry neighbours | FileCheck %s --check-prefix=EXPLAIN

// The maps before join the sort, and the one after joins the fold.
// CHECK-LABEL: func @neighbours
// CHECK:       %[[SORT:.*]]:2 = wf.kernel
// CHECK:       outs(bins {{.*}}, sorted {{.*}}xf32>)
// CHECK-DAG:     math.absi
// CHECK-DAG:     math.exp
// CHECK-DAG:     wf.check {{.*}} "{{.*}}index {} is out of range for {} bins"
// CHECK:       wf.kernel {{.*}} over %[[SORT]]#0
// CHECK:         wf.fold members
// CHECK:         math.log
// CHECK-NOT:   wf.kernel

// The index is checked once, and further passes stand behind the host's tests.
// GPU-LABEL:   func @neighbours
// GPU:         #wf.count_keys<threads = 256, unroll = 28
// GPU-NOT:       math.exp
// GPU:           wf.check
// GPU:         scf.if
// GPU:         #wf.sum_counts
// GPU:         #wf.move_keys
// GPU-NOT:       wf.check
// GPU:         scf.if {{.*}} -> (tensor<?xf32>, tensor<?xi32>)
// GPU-COUNT-2: scf.if {{.*}} -> (tensor<?xi32>, tensor<?xi32>, tensor<?xf32>)
// GPU-COUNT-2: #wf.grid_stride<threads = 256, vector = {{.*}}, unroll = 1,
// GPU:         #wf.even_split

// CPU-LABEL:   func @neighbours
// CPU:         #wf.count_keys<threads = 1,
// CPU:         outs(counts {{.*}}, bins
// CPU:         #wf.sum_counts
// CPU:         #wf.move_keys
// CPU-NOT:     scf.if
// CPU:         #wf.tasks

// EXPLAIN:     runs count_keys
// EXPLAIN:     if there are more than 64 runs:
// EXPLAIN:     apart from the one before: each step of a sort needs all of the step before
// EXPLAIN:     if there are more than 256 bins:
// EXPLAIN:     if there are more than 65536 bins:
// EXPLAIN:     if there are more than 131072 bins:
// EXPLAIN:     a scatter takes its values to their bins in launches of their own
// EXPLAIN:     if groups may be in pieces:
func.func @neighbours(%x: tensor<?xf32>, %keys: tensor<?xi64>, %size: index) -> tensor<?xf32> {
  %index = math.absi %keys : tensor<?xi64>
  %powers = math.exp %x : tensor<?xf32>
  %sums = wf.scatter add %powers by %index into %size : tensor<?xf32> by tensor<?xi64>
  %logs = math.log %sums : tensor<?xf32>
  return %logs : tensor<?xf32>
}

// Rows are gathered by the fold.
// CHECK-LABEL: func @rows
// CHECK:       wf.kernel
// CHECK:       outs(bins {{.*}}, sorted {{.*}}xi32>)
// CHECK:       wf.kernel {{.*}} over
// CHECK:         tensor.extract
// CHECK:         wf.fold members
// CHECK-NOT:   wf.kernel

// A constant size leaves no branch.
// GPU-LABEL:   func @rows
// GPU-NOT:     scf.if {{.*}} -> (tensor<?xi32>, tensor<?xi32>
// GPU-COUNT-2: #wf.move_keys
// GPU-NOT:     #wf.move_keys
func.func @rows(%x: tensor<?x64xf32>, %index: tensor<?xi32>) -> tensor<?x64xf32> {
  %size = arith.constant 1000 : index
  %peaks = wf.scatter max %x by %index into %size : tensor<?x64xf32> by tensor<?xi32>
  return %peaks : tensor<?x64xf32>
}

// A splat is counted. A GPU clears the bins first, and a CPU folds its tasks'.
// CHECK-LABEL: func @histogram
// CHECK:       wf.kernel
// CHECK:       outs(tally
// CHECK:         scf.for
// CHECK:         wf.tally add
// CHECK:       wf.kernel
// CHECK-NOT:   wf.kernel

// GPU-LABEL:   func @histogram
// GPU:         #wf.grid_stride
// GPU:         #wf.tally_keys<threads = 512

// CPU-LABEL:   func @histogram
// CPU:         #wf.tally_keys<threads = 1,
// CPU:           wf.fold members
func.func @histogram(%x: tensor<100xindex>, %size: index) -> tensor<?xi32> {
  %ones = arith.constant dense<1> : tensor<100xi32>
  %index = wf.map %x : tensor<100xindex> -> tensor<100xindex> {
  ^bb0(%turns: index):
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %bin = scf.for %i = %c0 to %turns step %c1 iter_args(%bits = %c0) -> index {
      %next = arith.xori %bits, %i : index
      scf.yield %next : index
    }
    wf.yield %bin : index
  }
  %counts = wf.scatter add %ones by %index into %size : tensor<100xi32> by tensor<100xindex>
  return %counts : tensor<?xi32>
}

// With a strategy it is sorted, and an index that takes a loop is then stored.
// CHECK-LABEL: func @sorted_histogram
// CHECK:       wf.kernel
// CHECK:         scf.for
// CHECK:       wf.kernel
// CHECK:       outs(bins %{{[^,]*}}) {
// CHECK-NOT:     scf.for
// CHECK:       wf.kernel {{.*}} over
// CHECK-NOT:   wf.kernel
func.func @sorted_histogram(%x: tensor<100xindex>, %size: index) -> tensor<?xi32> {
  %ones = arith.constant dense<1> : tensor<100xi32>
  %index = wf.map %x : tensor<100xindex> -> tensor<100xindex> {
  ^bb0(%turns: index):
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %bin = scf.for %i = %c0 to %turns step %c1 iter_args(%bits = %c0) -> index {
      %next = arith.xori %bits, %i : index
      scf.yield %next : index
    }
    wf.yield %bin : index
  }
  %counts = wf.scatter add %ones by %index into %size {strategy = #wf.strategy<unroll = 2>}
      : tensor<100xi32> by tensor<100xindex>
  return %counts : tensor<?xi32>
}

// The sort leaves the loop, and the check stays in it.
// CHECK-LABEL: func @repeated
// CHECK-NOT:   wf.check
// CHECK:       outs(bins {{.*}}, sorted {{.*}}xi32>)
// CHECK-NOT:   wf.check
// CHECK:       scf.while
// CHECK-NOT:     outs(bins
// CHECK:         wf.check
// CHECK-NOT:     outs(bins
func.func @repeated(%x0: tensor<?xf32>, %keys: tensor<?xi64>, %turns: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x0, %c0 : tensor<?xf32>
  %last = scf.for %turn = %c0 to %turns step %c1 iter_args(%x = %x0) -> tensor<?xf32> {
    %index = math.absi %keys : tensor<?xi64>
    %sums = wf.scatter add %x by %index into %n : tensor<?xf32> by tensor<?xi64>
    scf.yield %sums : tensor<?xf32>
  }
  return %last : tensor<?xf32>
}
