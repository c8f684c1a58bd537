# Compiles random programs and runs them against an evaluator of their own.

add_executable(warpfold-differential-tests
  Arithmetic.cpp
  Builder.cpp
  Chains.cpp
  ControlOps.cpp
  CustomCombiner.cpp
  DifferentialTest.cpp
  DeviceSizes.cpp
  ElementwiseOps.cpp
  Folds.cpp
  Functions.cpp
  MapOps.cpp
  Number.cpp
  Operands.cpp
  ReductionOps.cpp
  Sample.cpp
  SliceOps.cpp
  SparseOps.cpp
  Statements.cpp
  TableOps.cpp
  Value.cpp
  ViewOps.cpp
  Window.cpp)
target_link_libraries(warpfold-differential-tests PRIVATE
  warpfold-test-support GTest::gtest_main)
target_precompile_headers(warpfold-differential-tests PRIVATE <gmock/gmock.h> <random>)

add_test(NAME differential COMMAND warpfold-differential-tests --gtest_brief=1)
