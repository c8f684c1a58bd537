// A lane's marks are spaced out. In adjacent bits, they would make ptxas run out
// of predicates on this.

// REQUIRES: ptxas
// RUN: warpfold compile %s --arch sm_90 --strategy 'vector=16 threads=1024' -o %t.ptx
// RUN: ptxas -arch sm_90 %t.ptx -o %t.cubin

func.func @least(%x: tensor<?xi16>, %offsets: tensor<4096xi32>) -> i16 {
  %least = wf.segment_reduce min %x by %offsets : tensor<?xi16> by tensor<4096xi32>
  %all = wf.reduce and %least : tensor<?xi16>
  return %all : i16
}
