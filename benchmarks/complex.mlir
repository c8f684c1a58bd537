// The products of kernels/spmv.mlir, for complex numbers of 64 and of 128 bits.

!c64 = complex<f32>
!c128 = complex<f64>

func.func @spmv_csr_c64(%A: !wf.matrix<csr, !c64, i32>, %x: tensor<?x!c64>,
    %alpha: !c64, %beta: !c64, %y: tensor<?x!c64>) -> (tensor<?x!c64> {wf.may_alias = [4]}) {
  %result = wf.spmv %A, %x times %alpha plus %y times %beta
      : !wf.matrix<csr, !c64, i32>, tensor<?x!c64>, tensor<?x!c64>
  return %result : tensor<?x!c64>
}

func.func @spmv_csr_c128(%A: !wf.matrix<csr, !c128, i32>, %x: tensor<?x!c128>,
    %alpha: !c128, %beta: !c128, %y: tensor<?x!c128>) -> (tensor<?x!c128> {wf.may_alias = [4]}) {
  %result = wf.spmv %A, %x times %alpha plus %y times %beta
      : !wf.matrix<csr, !c128, i32>, tensor<?x!c128>, tensor<?x!c128>
  return %result : tensor<?x!c128>
}

func.func @spmv_ell_c64(%A: !wf.matrix<ell, !c64, i32>, %x: tensor<?x!c64>,
    %alpha: !c64, %beta: !c64, %y: tensor<?x!c64>) -> (tensor<?x!c64> {wf.may_alias = [4]}) {
  %result = wf.spmv %A, %x times %alpha plus %y times %beta
      : !wf.matrix<ell, !c64, i32>, tensor<?x!c64>, tensor<?x!c64>
  return %result : tensor<?x!c64>
}

func.func @spmv_ell_c128(%A: !wf.matrix<ell, !c128, i32>, %x: tensor<?x!c128>,
    %alpha: !c128, %beta: !c128, %y: tensor<?x!c128>) -> (tensor<?x!c128> {wf.may_alias = [4]}) {
  %result = wf.spmv %A, %x times %alpha plus %y times %beta
      : !wf.matrix<ell, !c128, i32>, tensor<?x!c128>, tensor<?x!c128>
  return %result : tensor<?x!c128>
}

func.func @spmv_sell_c64(%A: !wf.matrix<sell, !c64, i32>, %x: tensor<?x!c64>,
    %alpha: !c64, %beta: !c64, %y: tensor<?x!c64>) -> (tensor<?x!c64> {wf.may_alias = [4]}) {
  %result = wf.spmv %A, %x times %alpha plus %y times %beta
      : !wf.matrix<sell, !c64, i32>, tensor<?x!c64>, tensor<?x!c64>
  return %result : tensor<?x!c64>
}

func.func @spmv_sell_c128(%A: !wf.matrix<sell, !c128, i32>, %x: tensor<?x!c128>,
    %alpha: !c128, %beta: !c128, %y: tensor<?x!c128>) -> (tensor<?x!c128> {wf.may_alias = [4]}) {
  %result = wf.spmv %A, %x times %alpha plus %y times %beta
      : !wf.matrix<sell, !c128, i32>, tensor<?x!c128>, tensor<?x!c128>
  return %result : tensor<?x!c128>
}

func.func @spmv_packed_c64(%A: !wf.matrix<packed, !c64, i32>, %x: tensor<?x!c64>,
    %alpha: !c64, %beta: !c64, %y: tensor<?x!c64>) -> (tensor<?x!c64> {wf.may_alias = [4]}) {
  %result = wf.spmv %A, %x times %alpha plus %y times %beta
      : !wf.matrix<packed, !c64, i32>, tensor<?x!c64>, tensor<?x!c64>
  return %result : tensor<?x!c64>
}

func.func @spmv_packed_c128(%A: !wf.matrix<packed, !c128, i32>, %x: tensor<?x!c128>,
    %alpha: !c128, %beta: !c128, %y: tensor<?x!c128>) -> (tensor<?x!c128> {wf.may_alias = [4]}) {
  %result = wf.spmv %A, %x times %alpha plus %y times %beta
      : !wf.matrix<packed, !c128, i32>, tensor<?x!c128>, tensor<?x!c128>
  return %result : tensor<?x!c128>
}
