// What the host function says beyond `arith`, `memref` and `gpu.launch_func`.

#ifndef WARPFOLD_HOSTOPS_TD
#define WARPFOLD_HOSTOPS_TD

include "dialect/Dialect.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Wf_RequireOp : Wf_Op<"require"> {
  let summary = "Internal: a precondition of the call";
  let description = [{
    A `cf.assert` whose message can show sizes: each `{}` stands for the next of
    `values`. In a branch it holds only where that is taken.
  }];
  let arguments = (ins I1:$condition, StrAttr:$message,
                       Variadic<AnySignlessIntegerOrIndex>:$values);
  let assemblyFormat = [{
    $condition `,` $message (`(` $values^ `:` type($values) `)`)? attr-dict
  }];
}

def Wf_ResultOp : Wf_Op<"result"> {
  let summary = "Internal: makes a buffer argument a result, and gives its extents";
  let arguments = (ins AnyMemRef:$buffer, Variadic<Index>:$extents,
                       DefaultValuedAttr<DenseI32ArrayAttr, "{}">:$may_alias);
  let assemblyFormat = "$buffer `[` $extents `]` attr-dict `:` type($buffer)";
}

def Wf_FieldOp : Wf_Op<"field", [Pure]> {
  let summary = "Internal: an integer or array that a matrix's layout consists of";
  let arguments = (ins Wf_MatrixType:$matrix, StrAttr:$name);
  let results = (outs AnyTypeOf<[Index, MemRefRankOf<[AnyType], [0]>]>:$result);
  let assemblyFormat = [{
    $matrix `,` $name attr-dict `:` qualified(type($matrix)) `->` type($result)
  }];
}

def Wf_ArrayOp : Wf_Op<"array", [Pure]> {
  let summary = "Internal: an array of a matrix's layout, as a vector of that `length`";
  let arguments = (ins Wf_MatrixType:$matrix, StrAttr:$name, Index:$length);
  let results = (outs Wf_Vector:$result);
  let assemblyFormat = [{
    $matrix `,` $name `[` $length `]` attr-dict `:` qualified(type($matrix)) `->` type($result)
  }];
}

def Wf_AddressOp : Wf_Op<"address", [Pure]> {
  let summary = "Internal: where a buffer or a scalar argument lies on the device";
  let description = [{
    The address is null for a scalar that the caller passed by value. Its
    element type is the one that the data is stored as.
  }];
  let arguments = (ins AnyType:$source);
  let results = (outs MemRefRankOf<[AnyType], [0]>:$result);
  let assemblyFormat = "$source attr-dict `:` type($source) `->` type($result)";
}

def Wf_PartialsOp : Wf_Op<"partials"> {
  let summary = "Internal: a vector for the partials of a fold, of a length yet to be chosen";
  let description = [{
    The destination of one output that is subscripted by `part` alone, in a kernel that has
    no schedule. `wf-schedule` replaces it by a `tensor.empty`.
  }];
  let results = (outs Res<1DTensorOf<[AnyType]>, "", [MemAlloc]>:$result);
  let assemblyFormat = "attr-dict `:` type($result)";
}

def Wf_FaultRecordOp : Wf_Op<"fault_record", [Pure]> {
  let summary = "Internal: where kernels record a fault, and how they number it";
  let description = [{
    `address` is 0 if the caller keeps no record. Message `i` of the entry's `wf.faults`
    is recorded as the site `first_site + i`.
  }];
  let results = (outs Index:$address, Index:$first_site);
  let assemblyFormat = "attr-dict";
}

def Wf_LoopOp : Wf_Op<"loop", [RecursiveMemoryEffects, SingleBlock, NoTerminator]> {
  let summary = "Internal: launches that the device repeats";
  let description = [{
    Runs its body for as long as a flag is set: at first `flag`, and then the one that the
    turn before has written. The body takes both, as `running` and `again`, and a third
    flag, `faulted`, which any kernel may set to end the loop within a few turns.

    Asking costs as much as several launches, so a device may take some turns before it
    asks. Each kernel therefore does nothing unless `running` is set.
  }];
  let arguments = (ins MemRefRankOf<[I1], [0]>:$flag);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "$flag attr-dict `:` type($flag) $region";
  let hasRegionVerifier = 1;
  let extraClassDeclaration = [{
    mlir::BlockArgument getRunning() { return getBody()->getArgument(0); }
    mlir::BlockArgument getAgain() { return getBody()->getArgument(1); }
    mlir::BlockArgument getFaulted() { return getBody()->getArgument(2); }
  }];
}

def Wf_ResidentOp : Wf_Op<"resident", [RecursiveMemoryEffects, SingleBlock, NoTerminator]> {
  let summary = "Internal: kernels, loops and branches that are one launch";
  let description = [{
    One block takes the kernels as its *steps*, with a barrier after each. It stands in for all
    blocks of a step in turn, and decides the loops and branches itself. The kernels are
    bufferized, and have equally many threads. The scalars that it allocates are in shared memory.
  }];
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "attr-dict-with-keyword $region";
  let hasRegionVerifier = 1;
}

#endif // WARPFOLD_HOSTOPS_TD
