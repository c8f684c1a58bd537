// What a `gpu.func` needs of its warp beyond `gpu.shuffle`.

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

#endif // WARPFOLD_DEVICEOPS_TD
