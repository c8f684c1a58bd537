# The file formats that the tools and the benchmarks read and write.

include(../../cmake/Archive.cmake)

add_library(warpfold-io STATIC
  Archive.cpp
  Array.cpp
  ControlGroup.cpp
  CsrArrays.cpp
  CsrMatrix.cpp
  ElementType.cpp
  EllMatrix.cpp
  File.cpp
  HostMemory.cpp
  ListedMatrix.cpp
  Load.cpp
  MatrixMarket.cpp
  Npy.cpp
  OtherFormats.cpp
  ProgressLine.cpp
  Scanner.cpp
  SellMatrix.cpp
  SparseNpz.cpp
)
target_include_directories(warpfold-io
  PUBLIC .. ../../runtime/include
)
target_link_libraries(warpfold-io PUBLIC warpfold-format PRIVATE warpfold-archive)
