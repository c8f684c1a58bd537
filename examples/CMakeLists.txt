# A host program with the shipped kernels compiled into it.

add_executable(warpfold-example Example.cpp)
warpfold_add_kernels(warpfold-example
  ../kernels/blas.mlir
  ../kernels/poisson.mlir
  ../kernels/reduce.mlir
  ../kernels/spmv.mlir)
