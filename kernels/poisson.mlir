// The greatest |source - laplacian(phi)| over the interior of a [ny, nx] grid,
// with the 5-point stencil: NaN if any residual is, and 0 if there is no interior.

// The extents of the interior, for fields of the same shape.
func.func private @interior(%ny: index, %nx: index, %source_ny: index, %source_nx: index)
    -> (index, index) {
  %same_ny = arith.cmpi eq, %ny, %source_ny : index
  %same_nx = arith.cmpi eq, %nx, %source_nx : index
  cf.assert %same_ny, "phi and source must have one shape"
  cf.assert %same_nx, "phi and source must have one shape"
  %c2 = arith.constant 2 : index
  %padded_ny = arith.maxsi %ny, %c2 : index
  %padded_nx = arith.maxsi %nx, %c2 : index
  %rows = arith.subi %padded_ny, %c2 : index
  %columns = arith.subi %padded_nx, %c2 : index
  return %rows, %columns : index, index
}

func.func @residual_max_f32(%phi: tensor<?x?xf32>, %source: tensor<?x?xf32>,
                            %dx2_inv: f32, %dy2_inv: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %ny = tensor.dim %phi, %c0 : tensor<?x?xf32>
  %nx = tensor.dim %phi, %c1 : tensor<?x?xf32>
  %source_ny = tensor.dim %source, %c0 : tensor<?x?xf32>
  %source_nx = tensor.dim %source, %c1 : tensor<?x?xf32>
  %rows, %columns = call @interior(%ny, %nx, %source_ny, %source_nx)
      : (index, index, index, index) -> (index, index)

  %residuals = tensor.generate %rows, %columns {
  ^bb0(%south: index, %west: index):
    %j = arith.addi %south, %c1 : index
    %i = arith.addi %west, %c1 : index
    %north = arith.addi %south, %c2 : index
    %east = arith.addi %west, %c2 : index
    %p = tensor.extract %phi[%j, %i] : tensor<?x?xf32>
    %pw = tensor.extract %phi[%j, %west] : tensor<?x?xf32>
    %pe = tensor.extract %phi[%j, %east] : tensor<?x?xf32>
    %ps = tensor.extract %phi[%south, %i] : tensor<?x?xf32>
    %pn = tensor.extract %phi[%north, %i] : tensor<?x?xf32>
    %f = tensor.extract %source[%j, %i] : tensor<?x?xf32>

    %twice = arith.addf %p, %p : f32
    %across = arith.addf %pw, %pe : f32
    %along = arith.addf %ps, %pn : f32
    %ddx = arith.subf %across, %twice : f32
    %ddy = arith.subf %along, %twice : f32
    %pxx = arith.mulf %ddx, %dx2_inv : f32
    %laplacian = math.fma %ddy, %dy2_inv, %pxx : f32
    %residual = arith.subf %f, %laplacian : f32
    %magnitude = math.absf %residual : f32
    tensor.yield %magnitude : f32
  } : tensor<?x?xf32>

  %max = wf.reduce max %residuals : tensor<?x?xf32>
  %zero = arith.constant 0.0 : f32
  %norm = arith.maximumf %max, %zero : f32
  return %norm : f32
}

func.func @residual_max_f64(%phi: tensor<?x?xf64>, %source: tensor<?x?xf64>,
                            %dx2_inv: f64, %dy2_inv: f64) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %ny = tensor.dim %phi, %c0 : tensor<?x?xf64>
  %nx = tensor.dim %phi, %c1 : tensor<?x?xf64>
  %source_ny = tensor.dim %source, %c0 : tensor<?x?xf64>
  %source_nx = tensor.dim %source, %c1 : tensor<?x?xf64>
  %rows, %columns = call @interior(%ny, %nx, %source_ny, %source_nx)
      : (index, index, index, index) -> (index, index)

  %residuals = tensor.generate %rows, %columns {
  ^bb0(%south: index, %west: index):
    %j = arith.addi %south, %c1 : index
    %i = arith.addi %west, %c1 : index
    %north = arith.addi %south, %c2 : index
    %east = arith.addi %west, %c2 : index
    %p = tensor.extract %phi[%j, %i] : tensor<?x?xf64>
    %pw = tensor.extract %phi[%j, %west] : tensor<?x?xf64>
    %pe = tensor.extract %phi[%j, %east] : tensor<?x?xf64>
    %ps = tensor.extract %phi[%south, %i] : tensor<?x?xf64>
    %pn = tensor.extract %phi[%north, %i] : tensor<?x?xf64>
    %f = tensor.extract %source[%j, %i] : tensor<?x?xf64>

    %twice = arith.addf %p, %p : f64
    %across = arith.addf %pw, %pe : f64
    %along = arith.addf %ps, %pn : f64
    %ddx = arith.subf %across, %twice : f64
    %ddy = arith.subf %along, %twice : f64
    %pxx = arith.mulf %ddx, %dx2_inv : f64
    %laplacian = math.fma %ddy, %dy2_inv, %pxx : f64
    %residual = arith.subf %f, %laplacian : f64
    %magnitude = math.absf %residual : f64
    tensor.yield %magnitude : f64
  } : tensor<?x?xf64>

  %max = wf.reduce max %residuals : tensor<?x?xf64>
  %zero = arith.constant 0.0 : f64
  %norm = arith.maximumf %max, %zero : f64
  return %norm : f64
}
