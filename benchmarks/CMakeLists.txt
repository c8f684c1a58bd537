# warpfold-bench, and the modules that it loads.

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
  set(CMAKE_CUDA_ARCHITECTURES 90)
endif()
enable_language(CUDA)
find_package(CUDAToolkit REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(warpfold-bench
  Cub.cu
  Cusparse.cpp
  Harness.cpp
  Inputs.cu
  Matrices.cu
  References.cu
  Report.cpp
  SpmvSuite.cpp
  SumSuite.cpp
  Timing.cpp
  main.cpp
)
set_target_properties(warpfold-bench PROPERTIES
  BUILD_RPATH_USE_ORIGIN ON
  CUDA_RUNTIME_LIBRARY Static
  CUDA_STANDARD 17
)
target_compile_options(warpfold-bench PRIVATE
  $<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda>
)
target_link_libraries(warpfold-bench PRIVATE
  Warpfold::runtime warpfold-format warpfold-io
  CUDA::cusparse nlohmann_json::nlohmann_json
)

# The modules are built for the first architecture that the peers are.
string(REGEX MATCH "[0-9]+" architecture "${CMAKE_CUDA_ARCHITECTURES};90")
foreach(module IN ITEMS reduce spmv)
  warpfold_compile_ptx(
    TARGET warpfold-bench
    OUTPUT ${PROJECT_BINARY_DIR}/share/warpfold/benchmarks/${module}.ptx
    SOURCE ${PROJECT_SOURCE_DIR}/kernels/${module}.mlir
    ARCH sm_${architecture}
  )
endforeach()
