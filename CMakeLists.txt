cmake_minimum_required(VERSION 3.25)
project(Warpfold VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

option(WARPFOLD_COMPILER "Build the compiler, and not only the runtime" ON)

include(CTest)
include(cmake/Warnings.cmake)

add_subdirectory(runtime)
if(NOT WARPFOLD_COMPILER)
  if(BUILD_TESTING)
    add_subdirectory(test/Runtime)
  endif()
  return()
endif()

include(cmake/Mlir.cmake)
include(cmake/WarpfoldKernels.cmake)

add_subdirectory(dialect)
add_subdirectory(lib)
add_subdirectory(tools)
add_subdirectory(examples)
add_subdirectory(docs)

if(BUILD_TESTING)
  add_subdirectory(test)
endif()

include(CheckLanguage)
check_language(CUDA)
if(CMAKE_CUDA_COMPILER)
  add_subdirectory(benchmarks)
endif()
