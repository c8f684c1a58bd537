// Many kernels are compiled in pieces, which make one module. Each piece has its own copies of the
// functions, the tables and the shared memory that it uses.

// RUN: seq 8 | xargs -I N sed s/@f/@fN/ %s > %t.mlir
// RUN: warpfold compile %t.mlir -o %t.ptx
// RUN: FileCheck %s --input-file %t.ptx --implicit-check-not=.target
// RUN: %if ptxas %{ ptxas -arch sm_80 %t.ptx -o %t.cubin %}

// CHECK: .target sm_80
// CHECK: .entry f1_
// CHECK: .entry f8_
// CHECK: call{{.*}}pow{{.*}}$1
func.func @f(%x: tensor<100xf32>, %i: index) -> f32 {
  %table = arith.constant dense<[1.0, 2.0, 5.0]> : tensor<3xf32>
  %y = wf.map %x : tensor<100xf32> -> tensor<100xf32> {
  ^bb0(%xi: f32):
    %power = tensor.extract %table[%i] : tensor<3xf32>
    %yi = math.powf %xi, %power : f32
    wf.yield %yi : f32
  }
  %sum = wf.reduce add %y : tensor<100xf32>
  return %sum : f32
}
