// The code of a kernel's threads, before it is any device's: what they do together.

#ifndef WARPFOLD_TEAMOPS_TD
#define WARPFOLD_TEAMOPS_TD

include "dialect/Dialect.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Wf_LaunchOp : Wf_Op<"launch",
    [AttrSizedOperandSegments, IsolatedFromAbove, SingleBlock, NoTerminator]> {
  let summary = "Internal: code that each of `threads` threads runs, in each of `blocks` blocks";
  let description = [{
    The body takes the block's number, the thread's number in it, and the arguments. With
    `late_trigger`, the next launch starts only once the one before this has ended. So many
    adjacent blocks as `cluster` says run at the same time, and may meet.
  }];
  let arguments = (ins StrAttr:$kernel_name, Index:$blocks, Optional<Index>:$cluster,
                       I32Attr:$threads, Variadic<AnyType>:$arguments,
                       OptionalAttr<I32Attr>:$registers, UnitAttr:$late_trigger);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = [{
    $kernel_name $blocks `x` $threads (`cluster` $cluster^)?
    (`(` $arguments^ `:` type($arguments) `)`)? attr-dict-with-keyword $region
  }];
  let hasRegionVerifier = 1;
  let extraClassDeclaration = [{
    mlir::Value getBlockId() { return getBody()->getArgument(0); }
    mlir::Value getThreadId() { return getBody()->getArgument(1); }
  }];
}

def Wf_TeamFoldOp : Wf_Op<"team_fold", [SingleBlock]> {
  let summary = "Internal: threads fold their states, in the one order";
  let description = [{
    A *team* is the threads `spacing` apart in an aligned run of `span`. Both are powers of
    two, the same in all threads that take part: those of the block, or `in_warp` those of a
    warp. The threads in between idle, unless teams are `interleaved`. The first of a team
    gets the result, or all do if it is wanted `everywhere`.

    `states` may be a power of two of states, end to end, if `spacing` is 1. Within a warp,
    all first states of a team then come before its second states, and so on, as the
    elements of successive coalesced loads do.

    ```mlir
    %sum = wf.team_fold shuffle(%one, %lanes) %a, %b : f32, f32 -> f32 attributes {commutative} {
    ^bb0(%left: f32, %right: f32):
      %both = arith.addf %left, %right : f32
      wf.yield %both : f32
    }
    ```
  }];
  let arguments = (ins Wf_BlockStageAttr:$stage, I32:$spacing, I32:$span,
                       Variadic<AnyType>:$states, UnitAttr:$in_warp, UnitAttr:$interleaved,
                       UnitAttr:$everywhere, UnitAttr:$commutative);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = [{
    `` $stage `(` $spacing `,` $span `)` $states `:` type($states) `->` type($results)
    attr-dict-with-keyword $region
  }];
  let hasRegionVerifier = 1;
}

def Wf_TeamScanOp : Wf_Op<"team_scan", [AttrSizedOperandSegments, SingleBlock]> {
  let summary = "Internal: threads extend their prefixes over those before them, in the one order";
  let description = [{
    Teams are those of `wf.team_fold`, and interleaved. Each thread has an aligned run of terms,
    of which it gives the total and some prefixes. Each prefix takes in the subtrees of the threads
    to its left, from the least to the greatest. The results are the team's total, in all its
    threads, and then the prefixes.

    `totals` may be the states of several scans, end to end. Each prefix then has as many.

    ```mlir
    %sum, %p, %q = wf.team_scan(%one, %lanes) %ab : f32 prefixes %a, %ab : f32, f32
        -> f32, f32, f32 attributes {commutative} {
    ^bb0(%left: f32, %right: f32):
      %both = arith.addf %left, %right : f32
      wf.yield %both : f32
    }
    ```
  }];
  let arguments = (ins I32:$spacing, I32:$span, Variadic<AnyType>:$totals,
                       Variadic<AnyType>:$prefixes, UnitAttr:$in_warp, UnitAttr:$commutative);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = [{
    `(` $spacing `,` $span `)` $totals `:` type($totals) `prefixes` $prefixes `:` type($prefixes)
    `->` type($results) attr-dict-with-keyword $region
  }];
  let hasRegionVerifier = 1;
}

def Wf_BroadcastOp : Wf_Op<"broadcast", [AllTypesMatch<["value", "result"]>]> {
  let summary = "Internal: gives each of the 32 lanes of a warp the `value` of the `lane` that it names";
  let arguments = (ins Wf_Element:$value, I32:$lane);
  let results = (outs Wf_Element:$result);
  let assemblyFormat = "$value `from` $lane attr-dict `:` type($value)";
}

def Wf_ExchangeOp : Wf_Op<"exchange"> {
  let summary = "Internal: the blocks of a cluster show each other their `words`";
  let description = [{
    All threads of the cluster take part, those of a block with the same `words`. Thread `t`
    gets those of block `t % 8`, or anything if there is no such block. It is in no loop.
  }];
  let arguments = (ins Variadic<I32>:$words);
  let results = (outs Variadic<I32>:$results);
  let assemblyFormat = "$words attr-dict `:` type($results)";
  let hasVerifier = 1;
}

def Wf_BallotOp : Wf_Op<"ballot"> {
  let summary = "Internal: the predicates of all 32 lanes of a warp, a bit each";
  let arguments = (ins I1:$predicate);
  let results = (outs I32:$bits);
  let assemblyFormat = "$predicate attr-dict";
}

def Wf_MatchOp : Wf_Op<"match"> {
  let summary = "Internal: the lanes of a warp whose `word` ends in the same `bits` as this lane's";
  let arguments = (ins I32:$word, I32Attr:$bits);
  let results = (outs I32:$lanes);
  let assemblyFormat = "$word `bits` $bits attr-dict";
}

def Wf_UniteOp : Wf_Op<"unite"> {
  let summary = "Internal: the bits that `word` has in any of the 32 lanes of a warp";
  let arguments = (ins I32:$word);
  let results = (outs I32:$bits);
  let assemblyFormat = "$word attr-dict";
}

def Wf_WarpBarrierOp : Wf_Op<"warp_barrier"> {
  let summary = "Internal: a `gpu.barrier` for the 32 lanes of a warp";
  let assemblyFormat = "attr-dict";
}

def Wf_AwaitOp : Wf_Op<"await"> {
  let summary = "Internal: what comes before may run while the launch before this one still does";
  let description = [{
    So it may read only what no launch writes. A launch has at most one, outside any other op.
    Without it, a launch waits before its first access to global memory.
  }];
  let assemblyFormat = "attr-dict";
}

def Wf_SharedAllocOp : Wf_Op<"shared_alloc"> {
  let summary = "Internal: memory that the threads of a block share, and nothing else uses";
  let results = (outs Res<StaticShapeMemRefOf<[AnyType]>, "", [MemAlloc]>:$result);
  let assemblyFormat = "attr-dict `:` type($result)";
}

def Wf_RecordFaultOp : Wf_Op<"record_fault"> {
  let summary = "Internal: fills in the fault record at `address`, unless that is taken";
  let arguments = (ins Index:$address, Index:$site, Index:$first, Index:$second);
  let assemblyFormat = "$address `,` $site `(` $first `,` $second `)` attr-dict";
}

#endif // WARPFOLD_TEAMOPS_TD
