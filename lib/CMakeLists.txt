add_library(warpfold-compiler STATIC
  Compiler.cpp
  Conversion/CheckAccesses.cpp
  Conversion/ExactMath.cpp
  Conversion/FaultRecords.cpp
  Conversion/SoftHalves.cpp
  Conversion/ToCpu.cpp
  Conversion/ToLlvm.cpp
  Conversion/ToNvvm.cpp
  Conversion/WfToGpu/BlockFold.cpp
  Conversion/WfToGpu/Buffer.cpp
  Conversion/WfToGpu/Chunks.cpp
  Conversion/WfToGpu/DeviceControl.cpp
  Conversion/WfToGpu/DeviceFunction.cpp
  Conversion/WfToGpu/EvenSplit.cpp
  Conversion/WfToGpu/FaultLog.cpp
  Conversion/WfToGpu/Folds.cpp
  Conversion/WfToGpu/GridFold.cpp
  Conversion/WfToGpu/HotCache.cpp
  Conversion/WfToGpu/KernelBody.cpp
  Conversion/WfToGpu/MatrixEntries.cpp
  Conversion/WfToGpu/Prologue.cpp
  Conversion/WfToGpu/Runs.cpp
  Conversion/WfToGpu/Stage.cpp
  Conversion/WfToGpu/ThreadFold.cpp
  Conversion/WfToGpu/Tiles.cpp
  Conversion/WfToGpu/Warp.cpp
  Conversion/WfToGpu/WarpShare.cpp
  Conversion/WfToGpu/WfToGpu.cpp
  Math/Calls.cpp
  Math/Link.cpp
  Pipelines/DialectHint.cpp
  Pipelines/Pipelines.cpp
  Pipelines/Registration.cpp
  Pipelines/Source.cpp
  Pipelines/TextLimits.cpp
  Support/BindSizes.cpp
  Support/Combiners.cpp
  Support/Faults.cpp
  Support/HostValues.cpp
  Support/Index.cpp
  Support/Inequalities.cpp
  Support/KernelDraft.cpp
  Support/Launches.cpp
  Support/Names.cpp
  Support/Overwrites.cpp
  Target/Architectures.cpp
  Target/Backend.cpp
  Target/EmitPtx.cpp
  Target/Explain.cpp
  Target/Explain/Formulas.cpp
  Target/Explain/Reasons.cpp
  Target/Explain/Schedules.cpp
  Target/Explain/Traffic.cpp
  Target/Header.cpp
  Target/Image.cpp
  Target/ModuleText.cpp
  Target/Plan.cpp
  Target/PlanExpressions.cpp
  Transforms/AlternateBuffers.cpp
  Transforms/Bufferize.cpp
  Transforms/CheckLimits.cpp
  Transforms/CheckSource.cpp
  Transforms/Fuse/Candidates.cpp
  Transforms/Fuse/Cost.cpp
  Transforms/Fuse/Declined.cpp
  Transforms/Fuse/Fuse.cpp
  Transforms/Fuse/Insertion.cpp
  Transforms/Fuse/Merge.cpp
  Transforms/Fuse/Placement.cpp
  Transforms/Fuse/Recompute.cpp
  Transforms/Fuse/Simplify.cpp
  Transforms/Fuse/Stencils.cpp
  Transforms/Fuse/UnitAxes.cpp
  Transforms/GuardBranches.cpp
  Transforms/HalfRoundings.cpp
  Transforms/Normalize/Linalg.cpp
  Transforms/Normalize/Maps.cpp
  Transforms/Normalize/Norm.cpp
  Transforms/Normalize/Normalize.cpp
  Transforms/Normalize/Reductions.cpp
  Transforms/Normalize/RotateLoops.cpp
  Transforms/Normalize/Shapes.cpp
  Transforms/Normalize/Sparse.cpp
  Transforms/Normalize/Views.cpp
  Transforms/PackScratch.cpp
  Transforms/PinArithmetic.cpp
  Transforms/ProtectAliases.cpp
  Transforms/ProveIndices.cpp
  Transforms/Schedule/CacheHotColumns.cpp
  Transforms/Schedule/DeferFolds.cpp
  Transforms/Schedule/Phases.cpp
  Transforms/Schedule/ProtectScalars.cpp
  Transforms/Schedule/Schedule.cpp
  Transforms/Schedule/SplitPhases.cpp
  Transforms/Schedule/Strategy.cpp
  Transforms/Schedule/Sweeps.cpp
  Transforms/ShieldMath.cpp
  Transforms/UnifyShapes.cpp
  Transforms/WidenHalves.cpp
)
find_package(nlohmann_json REQUIRED)
target_link_libraries(warpfold-compiler
  PUBLIC warpfold-dialect
  PRIVATE nlohmann_json::nlohmann_json)
# The compiler shares the formats with the runtime, and none of its code.
target_include_directories(warpfold-compiler PUBLIC
  ${PROJECT_SOURCE_DIR}/runtime ${PROJECT_SOURCE_DIR}/runtime/include)

warpfold_tablegen(warpfold-compiler Passes.td lib/Passes.h.inc -gen-pass-decls -name Warpfold)
warpfold_tablegen(warpfold-compiler Passes.td docs/passes.md -gen-pass-doc)

target_precompile_headers(warpfold-compiler REUSE_FROM warpfold-dialect)

find_file(WARPFOLD_LIBCLC nvptx64--.bc
  HINTS ${LLVM_INSTALL_PREFIX} PATHS /usr PATH_SUFFIXES lib/clc share/clc)
if(NOT WARPFOLD_LIBCLC)
  message(FATAL_ERROR
    "libclc 22 was not found. Run scripts/install-packages, or point at its "
    "bitcode with -DWARPFOLD_LIBCLC=<directory>/nvptx64--.bc.")
endif()
set(math_library ${PROJECT_BINARY_DIR}/generated/lib/Math/Library.inc)
add_custom_command(
  OUTPUT ${math_library}
  COMMAND ${CMAKE_COMMAND} -DTOOLS=${LLVM_TOOLS_BINARY_DIR} -DLIBCLC=${WARPFOLD_LIBCLC}
          -DOUTPUT=${math_library} -P ${CMAKE_CURRENT_SOURCE_DIR}/Math/Library.cmake
  DEPENDS Math/Functions.cpp Math/Library.cmake ${WARPFOLD_LIBCLC}
  VERBATIM)
target_sources(warpfold-compiler PRIVATE ${math_library})
