// What a `gpu.func` needs beyond the upstream dialects.

#ifndef WARPFOLD_DEVICEOPS_TD
#define WARPFOLD_DEVICEOPS_TD

include "dialect/Dialect.td"

def Wf_BallotOp : Wf_Op<"ballot"> {
  let summary = "Internal: the predicates of all 32 lanes of a warp, a bit each";
  let arguments = (ins I1:$predicate);
  let results = (outs I32:$bits);
  let assemblyFormat = "$predicate attr-dict";
}

def Wf_WarpBarrierOp : Wf_Op<"warp_barrier"> {
  let summary = "Internal: a `gpu.barrier` for the 32 lanes of a warp";
  let assemblyFormat = "attr-dict";
}

def Wf_AssumeOffsetsOp : Wf_Op<"assume_offsets"> {
  let summary = "Internal: `offsets` never decrease, and lie from 0 to `limit`";
  let description = [{
    It does nothing, unless `wf-check-accesses` turns it into a check.
  }];
  let arguments = (ins MemRefRankOf<[I32, I64], [1]>:$offsets, Index:$limit);
  let assemblyFormat = "$offsets `,` $limit attr-dict `:` type($offsets)";
}

#endif // WARPFOLD_DEVICEOPS_TD
