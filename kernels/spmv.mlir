// y = alpha A x + beta y. The result may be the buffer of y, which is not read if
// beta is 0.

func.func @spmv_csr_f32(%A: !wf.matrix<csr, f32, i32>, %x: tensor<?xf32>,
    %alpha: f32, %beta: f32, %y: tensor<?xf32>) -> (tensor<?xf32> {wf.may_alias = [4]}) {
  %result = wf.spmv %A, %x times %alpha plus %y times %beta
      : !wf.matrix<csr, f32, i32>, tensor<?xf32>, tensor<?xf32>
  return %result : tensor<?xf32>
}

func.func @spmv_csr_f64(%A: !wf.matrix<csr, f64, i32>, %x: tensor<?xf64>,
    %alpha: f64, %beta: f64, %y: tensor<?xf64>) -> (tensor<?xf64> {wf.may_alias = [4]}) {
  %result = wf.spmv %A, %x times %alpha plus %y times %beta
      : !wf.matrix<csr, f64, i32>, tensor<?xf64>, tensor<?xf64>
  return %result : tensor<?xf64>
}

func.func @spmv_ell_f32(%A: !wf.matrix<ell, f32, i32>, %x: tensor<?xf32>,
    %alpha: f32, %beta: f32, %y: tensor<?xf32>) -> (tensor<?xf32> {wf.may_alias = [4]}) {
  %result = wf.spmv %A, %x times %alpha plus %y times %beta
      : !wf.matrix<ell, f32, i32>, tensor<?xf32>, tensor<?xf32>
  return %result : tensor<?xf32>
}

func.func @spmv_ell_f64(%A: !wf.matrix<ell, f64, i32>, %x: tensor<?xf64>,
    %alpha: f64, %beta: f64, %y: tensor<?xf64>) -> (tensor<?xf64> {wf.may_alias = [4]}) {
  %result = wf.spmv %A, %x times %alpha plus %y times %beta
      : !wf.matrix<ell, f64, i32>, tensor<?xf64>, tensor<?xf64>
  return %result : tensor<?xf64>
}

func.func @spmv_sell_f32(%A: !wf.matrix<sell, f32, i32>, %x: tensor<?xf32>,
    %alpha: f32, %beta: f32, %y: tensor<?xf32>) -> (tensor<?xf32> {wf.may_alias = [4]}) {
  %result = wf.spmv %A, %x times %alpha plus %y times %beta
      : !wf.matrix<sell, f32, i32>, tensor<?xf32>, tensor<?xf32>
  return %result : tensor<?xf32>
}

func.func @spmv_sell_f64(%A: !wf.matrix<sell, f64, i32>, %x: tensor<?xf64>,
    %alpha: f64, %beta: f64, %y: tensor<?xf64>) -> (tensor<?xf64> {wf.may_alias = [4]}) {
  %result = wf.spmv %A, %x times %alpha plus %y times %beta
      : !wf.matrix<sell, f64, i32>, tensor<?xf64>, tensor<?xf64>
  return %result : tensor<?xf64>
}

func.func @spmv_packed_f32(%A: !wf.matrix<packed, f32, i32>, %x: tensor<?xf32>,
    %alpha: f32, %beta: f32, %y: tensor<?xf32>) -> (tensor<?xf32> {wf.may_alias = [4]}) {
  %result = wf.spmv %A, %x times %alpha plus %y times %beta
      : !wf.matrix<packed, f32, i32>, tensor<?xf32>, tensor<?xf32>
  return %result : tensor<?xf32>
}

func.func @spmv_packed_f64(%A: !wf.matrix<packed, f64, i32>, %x: tensor<?xf64>,
    %alpha: f64, %beta: f64, %y: tensor<?xf64>) -> (tensor<?xf64> {wf.may_alias = [4]}) {
  %result = wf.spmv %A, %x times %alpha plus %y times %beta
      : !wf.matrix<packed, f64, i32>, tensor<?xf64>, tensor<?xf64>
  return %result : tensor<?xf64>
}
