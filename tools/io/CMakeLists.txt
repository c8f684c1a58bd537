# The file formats that the tools and the benchmarks read and write.

find_package(ZLIB REQUIRED)

add_library(warpfold-io STATIC
  Array.cpp
  CsrArrays.cpp
  CsrMatrix.cpp
  ElementType.cpp
  EllMatrix.cpp
  File.cpp
  HostMemory.cpp
  MatrixMarket.cpp
  Npy.cpp
  ProgressLine.cpp
  Scanner.cpp
  SellMatrix.cpp
)
target_include_directories(warpfold-io
  PUBLIC .. ../../runtime/include
)
target_link_libraries(warpfold-io PRIVATE warpfold-format ZLIB::ZLIB)
