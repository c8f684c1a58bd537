func.func @sum(%x: tensor<?xf32>) -> f32 {
  %sum = wf.reduce add %x : tensor<?xf32>
  return %sum : f32
}
