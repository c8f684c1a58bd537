// The program of the suite `segments`. Its offsets have 32 bits, as CUB's do
// there; the library's have 64.

func.func @segment_sums(%x: tensor<?xf32>, %offsets: tensor<?xi32>) -> tensor<?xf32> {
  %sums = wf.segment_reduce add %x by %offsets : tensor<?xf32> by tensor<?xi32>
  return %sums : tensor<?xf32>
}
