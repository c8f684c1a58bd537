// The programs of the suite `sum-types` that the library does not have.

func.func @sum_bf16(%x: tensor<?xbf16>) -> bf16 {
  %sum = wf.reduce add %x : tensor<?xbf16>
  return %sum : bf16
}

func.func @sum_i8(%x: tensor<?xi8>) -> i32 {
  %wide = arith.extsi %x : tensor<?xi8> to tensor<?xi32>
  %sum = wf.reduce add %wide : tensor<?xi32>
  return %sum : i32
}
