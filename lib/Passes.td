// The passes, in the order in which the pipelines run them.

#ifndef WARPFOLD_PASSES_TD
#define WARPFOLD_PASSES_TD

include "mlir/Pass/PassBase.td"

def CheckLimitsPass : Pass<"wf-check-limits", "mlir::ModuleOp"> {
  let summary = "Refuses recursion, and what would be too deep or too large once inlined";
}

def CheckSourcePass : Pass<"wf-check-source", "mlir::ModuleOp"> {
  let summary = "Refuses what is not in the language";
  let description = [{
    Runs after inlining. Each unsupported op or type gets a diagnostic here, so
    that later passes can rely on what they meet.
  }];
}

def NormalizePass : Pass<"wf-normalize", "mlir::func::FuncOp"> {
  let summary = "Turns every op that touches device data into a `wf.kernel`";
  let description = [{
    Each op becomes a kernel of its own, a scalar op one of rank 0. What remains
    outside is the host's: extents, slices of arguments, and a `wf.require` for
    each of its assertions, slices and pairs of shapes. Each returned value is a result of
    its own of some kernel. Each gather that the source makes stands behind a `wf.check`.

    A loop that works on tensors becomes an `scf.while` whose body ends by computing
    the flag that it tests. Loops and branches carry scalars as tensors of rank 0.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::math::MathDialect",
    "mlir::scf::SCFDialect", "mlir::tensor::TensorDialect", "wf::WfDialect"];
}

def UnifyShapesPass : Pass<"wf-unify-shapes", "mlir::func::FuncOp"> {
  let summary = "Makes extents that must be equal the same value";
  let description = [{
    Moves the host's arithmetic to the entry, and has kernels use one value for each
    class of equal extents. What a branch requires counts inside that branch alone.
  }];
}

def ProveIndicesPass : Pass<"wf-prove-indices", "mlir::func::FuncOp"> {
  let summary = "Removes the checks of gathers that cannot fail";
  let description = [{
    Reasons with linear inequalities, from the kernel's domain, the bounds of loops and the
    conditions around the gather.
  }];
}

def PinArithmeticPass : Pass<"wf-pin-arithmetic", "mlir::func::FuncOp"> {
  let summary = "Gives the arithmetic in kernels one meaning on every device";
  let description = [{
    Drops fast-math and overflow flags, and defines what upstream leaves
    undefined: oversized shifts, integer division by zero and float-to-integer
    conversion out of range. An `scf.for` whose counter could wrap becomes an `scf.while`.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::math::MathDialect"];
}

def WidenHalvesPass : Pass<"wf-widen-halves", "mlir::func::FuncOp"> {
  let summary = "Has `f16` and `bf16` compute in `f32`";
  let description = [{
    Arguments are extended as they are read, and results rounded as they are
    written. Temporaries are `f32` too, so that fusion changes no value. A conversion to
    a half rounds, and so does an op that makes a truth value or an integer of one.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::math::MathDialect",
    "mlir::tensor::TensorDialect"];
}

def FusePass : Pass<"wf-fuse", "mlir::func::FuncOp"> {
  let summary = "Joins kernels until each is worth a launch";
  let description = [{
    Merges kernels whose domains fit into one another, and recomputes elements
    where they are used if that moves fewer bytes than a temporary.
  }];
  let dependentDialects = ["mlir::tensor::TensorDialect"];
}

def AlternateBuffersPass : Pass<"wf-alternate-buffers", "mlir::func::FuncOp"> {
  let summary = "Has a loop that cannot update in place go back and forth between two buffers";
  let description = [{
    Its body is doubled. Only an odd count of steps ends with a copy.
  }];
  let dependentDialects = ["mlir::scf::SCFDialect", "mlir::tensor::TensorDialect"];
}

def ProtectAliasesPass : Pass<"wf-protect-aliases", "mlir::func::FuncOp"> {
  let summary = "Makes it safe to write over an argument, or over what a loop carries";
  let description = [{
    A tensor that could overwrite what is still to be read goes to a temporary,
    which a last kernel copies.
  }];
  let dependentDialects = ["mlir::tensor::TensorDialect"];
}

def GuardBranchesPass : Pass<"wf-guard-branches", "mlir::func::FuncOp"> {
  let summary = "Has the preconditions of a branch apply only where it is taken";
  let description = [{
    Where the host knows the condition, they become the call's, under that condition. Else
    the host launches the branch's kernels only if they hold, and otherwise one that
    records a fault if the device takes the branch.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::scf::SCFDialect",
    "mlir::tensor::TensorDialect"];
}

def SchedulePass : Pass<"wf-schedule", "mlir::func::FuncOp"> {
  let summary = "Chooses each kernel's strategy and launch geometry";
  let description = [{
    The options are the keys of `#wf.strategy`, and apply where the op has not
    set them. `grid=atomic` leaves alone the kernels that it cannot serve.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::math::MathDialect",
    "wf::WfDialect"];
}

def DeferFoldsPass : Pass<"wf-defer-folds", "mlir::func::FuncOp"> {
  let summary = "Moves the last step of a full reduction into the kernel that needs it";
  let description = [{
    Each block of that kernel folds the partials in a prologue, and runs the scalar code
    that follows. A kernel with an unbounded grid takes no prologue.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::math::MathDialect",
    "mlir::tensor::TensorDialect"];
}

def ProtectScalarsPass : Pass<"wf-protect-scalars", "mlir::func::FuncOp"> {
  let summary = "Makes it safe for a loop to update its scalars in place";
  let description = [{
    The first kernel of the body hands an old value on to those that read it while or
    after the new one is written.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::math::MathDialect",
    "mlir::tensor::TensorDialect"];
}

def SplitPhasesPass : Pass<"wf-split-phases", "mlir::func::FuncOp"> {
  let summary = "Cuts kernels where a fold crosses blocks";
  let description = [{
    The first kernel yields partial states. A second, the *finish*, folds them
    and runs the code that follows. The host picks the uncut kernel when one
    block suffices.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::math::MathDialect",
    "mlir::scf::SCFDialect", "mlir::tensor::TensorDialect"];
}

def CacheHotColumnsPass : Pass<"wf-cache-hot-columns", "mlir::func::FuncOp"> {
  let summary = "Adds a variant of each packed product for matrices with hot columns";
  let description = [{
    Its few large blocks keep those columns' elements of `x` in shared memory, and
    take turns at the tiles.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::scf::SCFDialect"];
}

def BufferizePass : Pass<"wf-bufferize", "mlir::func::FuncOp"> {
  let summary = "Turns results into buffer arguments, and tensors into buffers";
  let dependentDialects = ["mlir::bufferization::BufferizationDialect",
    "mlir::memref::MemRefDialect"];
}

def CanonicalizePass : Pass<"wf-canonicalize", "mlir::func::FuncOp"> {
  let summary = "Simplifies as `canonicalize` does, where that changes no bits";
  let description = [{
    Applies the patterns of integer arithmetic, of control flow and of buffers, and folds every
    op but `math.exp` and its kin, which upstream would compute with the C library.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::memref::MemRefDialect",
    "mlir::scf::SCFDialect"];
}

def PackScratchPass : Pass<"wf-pack-scratch", "mlir::func::FuncOp"> {
  let summary = "Places all temporaries in one arena";
  let description = [{
    A temporary takes the place of a dead one of the same size. One in a branch that the
    host does not take has no room.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::memref::MemRefDialect"];
}

def ConvertWfToGpuPass : Pass<"convert-wf-to-gpu", "mlir::ModuleOp"> {
  let summary = "Turns each kernel into a `gpu.func` and its launch";
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::gpu::GPUDialect",
    "mlir::math::MathDialect", "mlir::memref::MemRefDialect",
    "mlir::scf::SCFDialect", "mlir::vector::VectorDialect"];
}

def CheckAccessesPass : Pass<"wf-check-accesses", "mlir::ModuleOp"> {
  let summary = "Has kernels on the CPU device check each access to memory";
  let description = [{
    Puts a `wf.require` before each load and store, and marks the module so that the
    device poisons its memory and shuffles its threads.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::memref::MemRefDialect",
    "mlir::scf::SCFDialect", "wf::WfDialect"];
}

def ConvertKernelsToNvvmPass : Pass<"wf-convert-to-nvvm", "mlir::ModuleOp"> {
  let summary = "Lowers the kernels to the `nvvm` and `llvm` dialects";
  let description = [{
    From `sm_90` on, each kernel waits for its predecessor by itself, and its
    launch is marked `wf.dependent`.
  }];
  let options = [
    Option<"arch", "arch", "std::string", "\"sm_80\"", "The GPU architecture">];
  let dependentDialects = ["mlir::LLVM::LLVMDialect", "mlir::NVVM::NVVMDialect"];
}

def ConvertKernelsToCpuPass : Pass<"wf-convert-to-cpu", "mlir::ModuleOp"> {
  let summary = "Lowers the kernels to `llvm` functions for the CPU device";
  let dependentDialects = ["mlir::func::FuncDialect", "mlir::LLVM::LLVMDialect"];
}

def EmitPtxPass : Pass<"wf-emit-ptx", "mlir::ModuleOp"> {
  let summary = "Replaces the `gpu.module` by a `gpu.binary` that holds its PTX";
}

#endif // WARPFOLD_PASSES_TD
