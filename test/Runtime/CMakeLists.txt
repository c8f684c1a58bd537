# The runtime's tests. Their plans and kernels are written out in full, so they
# need no compiler, and they run on the CPU device.

add_executable(warpfold-runtime-tests
  CallTest.cpp
  CpuDeviceTest.cpp
  LoopTest.cpp
  MatrixTest.cpp
  PackTest.cpp
  PlanTest.cpp)
target_compile_features(warpfold-runtime-tests PRIVATE cxx_std_20)
target_include_directories(warpfold-runtime-tests PRIVATE ../../runtime/src)
target_link_libraries(warpfold-runtime-tests PRIVATE
  Warpfold::runtime warpfold-format GTest::gtest_main)

add_test(NAME runtime COMMAND warpfold-runtime-tests)
