# One kernel, called from several kinds of program. This folder is also a project
# of its own, for an installed Warpfold. Cargo builds rust/.

cmake_minimum_required(VERSION 3.22...3.25)
project(WarpfoldHosts LANGUAGES C CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(Warpfold 0.1 REQUIRED)
endif()

add_executable(warpfold-sum-c sum.c)
warpfold_add_kernels(warpfold-sum-c stats.mlir)

add_executable(warpfold-sum-cpp Sum.cpp)
target_compile_features(warpfold-sum-cpp PRIVATE cxx_std_17)
warpfold_add_kernels(warpfold-sum-cpp stats.mlir)

include(CheckLanguage)
check_language(CUDA)
if(NOT CMAKE_CUDA_COMPILER)
  return()
endif()

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
  set(CMAKE_CUDA_ARCHITECTURES 75)
endif()
enable_language(CUDA)
find_package(CUDAToolkit REQUIRED)

add_executable(warpfold-sum-cuda CudaGraph.cu)
set_target_properties(warpfold-sum-cuda PROPERTIES CUDA_STANDARD 17)
warpfold_add_kernels(warpfold-sum-cuda stats.mlir)

find_package(nlohmann_json QUIET)
if(nlohmann_json_FOUND)
  add_executable(warpfold-sum-driver driver/Main.cpp)
  target_compile_features(warpfold-sum-driver PRIVATE cxx_std_20)
  target_link_libraries(warpfold-sum-driver PRIVATE
    CUDA::cuda_driver nlohmann_json::nlohmann_json)
endif()
