// What a slice becomes whose offset or size only the device knows.

#ifndef WARPFOLD_SLICEOPS_TD
#define WARPFOLD_SLICEOPS_TD

include "dialect/Dialect.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Wf_ExtentOp : Wf_Op<"extent", [Pure]> {
  let summary = "Internal: a size from the device, as the extent of tensors";
  let description = [{
    `size`, but at least 0 and at most each of `bounds`, which are extents too. It lives only
    within `wf-normalize`, which leaves a `wf.limit` in each kernel that ranges over it.
  }];
  let arguments = (ins Index:$size, Variadic<Index>:$bounds);
  let results = (outs Index:$result);
  let assemblyFormat = "$size `within` `[` $bounds `]` attr-dict";
}

def Wf_LimitOp : Wf_Op<"limit", [HasParent<"KernelOp">]> {
  let summary = "Internal: ends an axis of a kernel's domain early";
  let description = [{
    The domain has only the points whose `index` is below `size`. The extent of that axis is
    then a bound, for which the host lays out tensors and launches blocks. Limits with the
    same `key` have the same size.

    ```mlir
    wf.limit %row below %j key 0
    ```

    - (C1) `index` is one of a kernel without a pattern.
    - (C2) `size` is uniform, and from 0 up to the extent.
  }];
  let arguments = (ins Index:$index, Index:$size, I32Attr:$key);
  let assemblyFormat = "$index `below` $size `key` $key attr-dict";
  let extraClassDeclaration = [{
    int32_t getAxis() {
      return static_cast<int32_t>(mlir::cast<mlir::BlockArgument>(getIndex()).getArgNumber());
    }
  }];
}

def Wf_PutOp : Wf_Op<"put", [Pure, HasParent<"KernelOp">, AllTypesMatch<["value", "result"]>]> {
  let summary = "Internal: an element of a `patch`, and its place";
  let description = [{
    A kernel yields this for an output of that role. Where `condition` holds, `value` is
    stored at `indices`. No two points have the same.

    ```mlir
    %element = wf.put %v at [%j, %i] if %inside : f64
    ```
  }];
  let arguments = (ins AnyType:$value, I1:$condition, Variadic<Index>:$indices);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$value `at` `[` $indices `]` `if` $condition attr-dict `:` type($value)";
}

#endif // WARPFOLD_SLICEOPS_TD
