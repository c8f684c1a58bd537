func.func @exp(%x: f32) -> f32 {
  %power = math.exp %x : f32
  return %power : f32
}
