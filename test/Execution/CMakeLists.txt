# Compiles programs and runs them against plain loops. The executable holds the
# compiler, so it can be carried to a machine that has a GPU and no LLVM.

add_library(warpfold-test-support STATIC Layouts.cpp Program.cpp Sparse.cpp)
target_include_directories(warpfold-test-support PUBLIC .)
target_link_libraries(warpfold-test-support PUBLIC
  warpfold-compiler warpfold-io Warpfold::runtime GTest::gmock)

add_executable(warpfold-execution-tests
  AlgebraTest.cpp
  ArithmeticTest.cpp
  AssertionsTest.cpp
  AxesTest.cpp
  CgTest.cpp
  CheckTest.cpp
  CombinersTest.cpp
  ControlFlowTest.cpp
  CounterTest.cpp
  ExampleSolversTest.cpp
  FusionTest.cpp
  GatherFaultsTest.cpp
  GrowthTest.cpp
  InterruptionTest.cpp
  LargeTest.cpp
  LibraryTest.cpp
  LinalgTest.cpp
  MathTest.cpp
  PatternFaultsTest.cpp
  PreconditionsTest.cpp
  SegmentsTest.cpp
  SemiringTest.cpp
  Solution.cpp
  SolverTest.cpp
  SparseProgramsTest.cpp
  SpmvTest.cpp
  StrategyTest.cpp
  Structures.cpp
  SweepsTest.cpp
  Systems.cpp)
target_link_libraries(warpfold-execution-tests PRIVATE
  warpfold-test-support GTest::gtest_main)
target_precompile_headers(warpfold-execution-tests PRIVATE <gmock/gmock.h> <random>)

add_test(NAME execution COMMAND warpfold-execution-tests
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
