# The file formats that the tools and the benchmarks read and write.

find_package(ZLIB REQUIRED)

add_library(warpfold-io STATIC
  Array.cpp
  CsrArrays.cpp
  CsrMatrix.cpp
  ElementType.cpp
  EllMatrix.cpp
  File.cpp
  MatrixMarket.cpp
  Npy.cpp
  Scanner.cpp
  SellMatrix.cpp
)
target_include_directories(warpfold-io
  PUBLIC ${PROJECT_SOURCE_DIR}/tools ${PROJECT_SOURCE_DIR}/runtime/include
)
target_link_libraries(warpfold-io PRIVATE warpfold-format ZLIB::ZLIB)
