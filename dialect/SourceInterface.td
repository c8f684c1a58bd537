// What the compiler asks of each op of the language.

#ifndef WARPFOLD_SOURCEINTERFACE_TD
#define WARPFOLD_SOURCEINTERFACE_TD

include "mlir/IR/Interfaces.td"

def Wf_SourceOpInterface : OpInterface<"SourceOpInterface"> {
  let cppNamespace = "::warpfold::wf";
  let description = [{
    An op is in the language if it has this interface. All have it through
    external models, which are in `lib/Transforms/Normalize/`.
  }];
  let methods = [
    InterfaceMethod<
      "Refuses, with a diagnostic, a form of the op that the language lacks.",
      "mlir::LogicalResult", "check", (ins), "", "return mlir::success();">,
    InterfaceMethod<[{
        Whether the op cannot be part of a kernel's scalar code, even if it
        gives no tensor. A loop or a branch that holds it stands around launches.
      }], "bool", "needsLaunch", (ins), "", "return false;">,
    InterfaceMethod<[{
        The operands that go into an extent or the bounds of a slice, which the
        host must know before the call.
      }], "llvm::SmallVector<mlir::Value>", "getHostOperands", (ins), "",
      "return {};">,
    InterfaceMethod<[{
        Emits the op's kernels and preconditions before it, and returns a tensor
        for each result: one of rank 0 for a scalar. An op that is to stay
        returns its own results.
      }], "llvm::SmallVector<mlir::Value>", "normalize">];
}

#endif // WARPFOLD_SOURCEINTERFACE_TD
