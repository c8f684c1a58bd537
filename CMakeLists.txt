cmake_minimum_required(VERSION 3.25)
project(Warpfold VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(CTest)
include(cmake/Warnings.cmake)
include(cmake/Mlir.cmake)
include(cmake/WarpfoldKernels.cmake)

add_subdirectory(runtime)
add_subdirectory(dialect)
add_subdirectory(lib)
add_subdirectory(tools)

include(CheckLanguage)
check_language(CUDA)
if(CMAKE_CUDA_COMPILER)
  add_subdirectory(benchmarks)
endif()
