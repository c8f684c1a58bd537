// A scan survives printing, in both syntaxes, and reparsing, at each stage.

// RUN: warpfold-opt %s | warpfold-opt | FileCheck %s
// RUN: warpfold-opt %s --mlir-print-op-generic | warpfold-opt | FileCheck %s

// DEFINE: %{split} = warpfold-opt %s --wf-to-kernels --wf-schedule='threads=32 vector=1 unroll=2' --wf-split-phases
// RUN: %{split} | warpfold-opt | FileCheck %s --check-prefix=SPLIT
// RUN: warpfold-opt %s --wf-to-kernels --wf-schedule=tasks --wf-split-phases \
// RUN:   | warpfold-opt | FileCheck %s --check-prefix=TASKS
// RUN: %{split} --wf-bufferize --wf-canonicalize --wf-pack-scratch --convert-wf-to-teams \
// RUN:   | warpfold-opt | FileCheck %s --check-prefix=TEAMS

// Where any order will do, a task takes one carry.
// CHECK-LABEL: @named
// CHECK: wf.scan max %arg0 axis 1 exclusive : tensor<?x?xf32>
// SPLIT-LABEL: @named
// SPLIT: %[[CLEAR:.*]] = scf.if
// SPLIT: schedule #wf.grid_stride
// SPLIT: board %[[CLEAR]][part] : tensor<?xi64>)
// SPLIT-NEXT: schedule #wf.prefixes
// TASKS-LABEL: @named
// TASKS: %[[CARRIES:.*]] = scf.if
// TASKS: outs(partials %{{.*}}[%i, part] : tensor<?x?xf32>)
// TASKS: wf.fold members
// TASKS: wf.fold inclusive %{{.*}} : f32 identities
// TASKS: } else {
// TASKS: %[[IN:[^ ]+]] = %[[CARRIES]] : tensor<?x?xf32>
// TASKS: %[[OWN:.*]] = wf.fold exclusive
// TASKS: wf.carry %[[OWN]] : f32 after %[[IN]] : tensor<?x?xf32>
// TEAMS-LABEL: @named
// TEAMS: wf.team_scan({{.*}}) {{.*}} : f32, f32 prefixes {{.*}} attributes {commutative, in_warp} {
func.func @named(%m: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %peaks = wf.scan max %m axis 1 exclusive : tensor<?x?xf32>
  return %peaks : tensor<?x?xf32>
}

// CHECK-LABEL: @tuple
// CHECK: wf.scan %arg0, %arg1 {strategy = #wf.strategy<unroll = 1>} : tensor<?xf32>, tensor<?xi8> identities [0.000000e+00 : f32, 0 : i8] {
// TASKS-LABEL: @tuple
// TASKS: wf.fold inclusive {{.*}} : f32, i8, i32 identities
// TASKS: wf.carry subtrees %{{.*}}#0, %{{.*}}#1 : f32, i8 after
func.func @tuple(%x: tensor<?xf32>, %k: tensor<?xi8>) -> (tensor<?xf32>, tensor<?xi8>) {
  %sums, %parities = wf.scan %x, %k {strategy = #wf.strategy<unroll = 1>}
      : tensor<?xf32>, tensor<?xi8> identities [0.0 : f32, 0 : i8] {
  ^bb0(%x0: f32, %k0: i8, %x1: f32, %k1: i8):
    %sum = arith.addf %x0, %x1 : f32
    %parity = arith.xori %k0, %k1 : i8
    wf.yield %sum, %parity : f32, i8
  }
  return %sums, %parities : tensor<?xf32>, tensor<?xi8>
}
