// What all passes may know of a schedule, whichever it is.

#ifndef WARPFOLD_SCHEDULEINTERFACE_TD
#define WARPFOLD_SCHEDULEINTERFACE_TD

include "mlir/IR/OpBase.td"

def Wf_ScheduleInterface : AttrInterface<"ScheduleAttr"> {
  let cppNamespace = "::warpfold::wf";
  let description = [{
    A schedule has constants, and a *geometry* that the host computes. Four keys of that mean
    the same in all schedules:

    - `blocks` make up the grid. Each leaves a partial of a fold over the groups.
    - `parts` share each group, and each leaves a partial of its members unless they meet.
    - Up to `cuts` groups are left in up to `pieces` partials.
  }];
  let methods = [
    InterfaceMethod<"Threads in a block.", "unsigned", "getThreads", (ins), [{
      return $_attr.getThreads();
    }]>,
    InterfaceMethod<"Adjacent elements in a load.", "unsigned", "getVector", (ins), [{
      return $_attr.getVector();
    }]>,
    InterfaceMethod<"Loads in a thread's batch.", "unsigned", "getUnroll", (ins), [{
      return $_attr.getUnroll();
    }]>,
    InterfaceMethod<"How the threads of a block fold.", "::warpfold::wf::BlockStage", "getBlock",
                    (ins), [{
      return $_attr.getBlock();
    }]>,
    InterfaceMethod<"What a thread may use; 0 leaves it to ptxas.", "unsigned",
                    "getRegisters", (ins), [{ return $_attr.getRegisters(); }]>,
    InterfaceMethod<"What it is called in the IR.", "llvm::StringRef", "getKeyword">,
    InterfaceMethod<"A name for each of the kernel's geometry operands.",
                    "llvm::ArrayRef<llvm::StringLiteral>", "getGeometryKeys">,
    InterfaceMethod<"Checks that it can run `kernel`.",
                    "mlir::LogicalResult", "verifyKernel", (ins "::warpfold::wf::KernelOp &":$kernel)>,
    InterfaceMethod<"The most states of the folds over members that a block keeps in shared memory.",
                    "int64_t", "countSharedStates", (ins "::warpfold::wf::KernelOp &":$kernel)>];
  let extraClassDeclaration = [{
    /// The members that a thread has in flight.
    int64_t getBatch() const { return int64_t{getVector()} * getUnroll(); }
    /// A bound on the shared memory of a block's folds, of all scopes.
    int64_t getSharedBytes(KernelOp kernel) const;
  }];
}

#endif // WARPFOLD_SCHEDULEINTERFACE_TD
