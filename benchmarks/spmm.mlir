// The products of the suite `spmm`. The number of vectors is dynamic.

func.func @spmm_csr(%A: !wf.matrix<csr, f64, i32>, %X: tensor<?x?xf64>) -> tensor<?x?xf64> {
  %Y = wf.spmv %A, %X : !wf.matrix<csr, f64, i32>, tensor<?x?xf64>
  return %Y : tensor<?x?xf64>
}

func.func @spmm_packed(%A: !wf.matrix<packed, f64, i32>, %X: tensor<?x?xf64>) -> tensor<?x?xf64> {
  %Y = wf.spmv %A, %X : !wf.matrix<packed, f64, i32>, tensor<?x?xf64>
  return %Y : tensor<?x?xf64>
}
