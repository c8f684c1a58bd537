// The one op that all source ops become, and that code generation sees.

#ifndef WARPFOLD_KERNELOP_TD
#define WARPFOLD_KERNELOP_TD

include "dialect/Schedules.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Wf_KernelOp : Wf_Op<"kernel", [AttrSizedOperandSegments,
    DestinationStyleOpInterface, IsolatedFromAbove, SingleBlock,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let summary = "Internal: the work of one launch";
  let description = [{
    A scalar body, evaluated over a domain of *groups* of *members*. A full
    reduction has only member axes, and so one group; a map is the same without
    a fold. `over` restricts the domain to a *pattern*: the entries of a matrix, the
    segments between offsets, or the `cuts` that another kernel has left. A pattern spans
    the first two axes; a third, of groups, counts several vectors that share it.

    ```mlir
    %q, %pq = wf.kernel (group %i < %m, member %j < %n) over %A : !wf.matrix<ell, f64, i32>
        ins(%a = %A[%i, %j] : !wf.matrix<ell, f64, i32>,
            %pj = %p[%j] : tensor<?xf64>, %pi = %p[%i] : tensor<?xf64>)
        outs(%q0[%i] : tensor<?xf64>, %pq0[] : tensor<f64>) {
      %product = arith.mulf %a, %pj : f64
      %row = wf.fold members %product : f64 identities [0.0] { ... }
      %term = arith.mulf %row, %pi : f64
      %dot = wf.fold groups %term : f64 identities [0.0] { ... }
      wf.yield %row, %dot : f64, f64
    }
    ```

    An input with subscripts is *pointwise*, and the body sees its element at
    the current point; with none between the brackets it is *uniform*. An input
    without brackets is passed whole: a scalar of the host, or a tensor that the
    body *gathers* from with `tensor.extract`.

    Data flow alone says when an op of the body runs: for each member, for each
    group once its members are folded (the epilogue), or once after the groups
    are folded. Fusing kernels is therefore joining their bodies.

    A kernel without a pattern, that has group axes and whose last axis is a member
    axis, may use a fold over its members for each member again. That takes another
    *sweep* over the members: softmax has three, for its maximum, its sum and its output.

    `schedule` names one of the schedule attributes, and gives the geometry that the host
    has computed for it. An output has a role:

    | role | the kernel |
    |---|---|
    | `store`, the default | writes all elements |
    | `update` | writes some, or under the `atomic` schedule folds into them |
    | `patch` | changes a slice of a tensor of any rank: for each point of its subscripts, the element that a `wf.put` names |
    | `partials` | stores each block's share of a fold, at `part`, for another kernel to finish |
    | `pieces` | does the same for each piece of a group that its schedule cuts |
    | `cuts` | lists those groups, each as its number and where its pieces begin and end |
    | `bins` | sorts its members by the `i32` *key* that it yields here, and stores where those of each key begin, and their end. It drops a member whose key is -1 |
    | `sorted` | stores each member's value at its place in that order, in which equal keys keep theirs |
    | `counts` | keeps here the table of one pass of such a sort, for the keys that it yields |
    | `tally` | folds each member's word into the bin that a `wf.tally` names |
    | `board` | finds zeros in these `i64` words, and has the parts of its scans post their totals there for each other. It is the last output |

    - (C1) Subscripts are axes of the domain, one for each axis of the operand.
    - (C2) The body takes the indices, then the inputs, and yields an element of each output.
    - (C3) An output is subscripted by all axes, by the group axes or by none; and by `part` too,
      if it takes partials, pieces or cuts. Pieces have no group axis but that of the vectors.
      Those of a sort or a tally, and a board, have `part` alone.
    - (C4) No value is needed along an axis that it has been folded over, unless in a later sweep.
    - (C5) An output's value varies along its own axes only, unless it is a partial.
    - (C6) What the region of a fold uses from outside is uniform.
    - (C7) A kernel that scans is dense, and has one member axis. Its folds are scans of one
      scope, and none needs another.
    - (C8) A patch, and no other output, takes a `wf.put` with an index for each of its axes.
    - (C9) A tally, and no other output, takes a `wf.tally`. A kernel with one has only tallies,
      of one key and along one axis.
  }];
  let arguments = (ins Variadic<Index>:$extents,
                       Optional<AnyType>:$pattern,
                       Variadic<AnyType>:$inputs,
                       Variadic<AnyShaped>:$outputs,
                       Variadic<Index>:$geometry,
                       DenseI32ArrayAttr:$member_axes,
                       ArrayAttr:$input_subscripts,
                       TypedArrayAttrBase<DenseI32ArrayAttr, "subscripts">:$output_subscripts,
                       TypedArrayAttrBase<Wf_OutputRoleAttr, "roles">:$output_roles,
                       OptionalAttr<Wf_StrategyAttr>:$strategy,
                       OptionalAttr<Wf_ScheduleInterface>:$schedule);
  let results = (outs Variadic<AnyRankedTensor>:$results);
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
  let extraClassDeclaration = [{
    unsigned getRank() { return getExtents().size(); }
    /// The subscript that stands for `part`.
    int32_t getPartAxis() { return static_cast<int32_t>(getRank()); }
    Axes getAllAxes() { return firstAxes(getRank()); }
    Axes getGroupAxes();
    bool isDense() { return getRank() > 0 && !getPattern(); }
    /// Whether neighbours in memory are different groups, as in a column sum, rather than
    /// members of one.
    bool hasAdjacentGroups();
    /// Whether a group's members lie between two offsets, of a tensor or of `csr`.
    bool hasOffsets();
    bool hasSeveralVectors() { return getPattern() && getRank() > vectorAxis; }
    /// Whether the entries of a matrix need to know their row, as for its diagonal.
    bool membersUseTheirRow();
    /// The type of the pattern, if that is a matrix.
    MatrixType getMatrixType() {
      return getPattern() ? mlir::dyn_cast<MatrixType>(getPattern().getType()) : nullptr;
    }

    mlir::Block::BlockArgListType getIndices() {
      return getBody()->getArguments().take_front(getRank());
    }
    mlir::Block::BlockArgListType getInputArguments() {
      return getBody()->getArguments().drop_front(getRank());
    }
    mlir::OperandRange getYieldedValues() {
      return getBody()->getTerminator()->getOperands();
    }

    /// The input that `argument` of the body stands for.
    KernelInput getInput(mlir::BlockArgument argument);
    KernelInput getInput(mlir::OpOperand &operand);
    llvm::SmallVector<KernelInput> getAllInputs();
    llvm::SmallVector<KernelOutput> getAllOutputs();
    KernelOutput getOutput(unsigned number);
    Level getLevel(const KernelOutput &output);
    llvm::SmallVector<KernelOutput> getOutputsAt(Level level);
    bool hasOutput(OutputRole role);
    /// Whether it completes the groups that another kernel has cut.
    bool finishesCuts() { return getPattern() && hasOutput(OutputRole::Update); }
    /// Whether it is a sort, or a step of one.
    bool sorts() { return hasOutput(OutputRole::Bins) || hasOutput(OutputRole::Counts); }
    bool tallies() { return hasOutput(OutputRole::Tally); }
    /// Whether keys say where its outputs are written, rather than its indices.
    bool scatters() { return sorts() || tallies(); }
    llvm::SmallVector<FoldOp> getFolds(FoldScope scope);
    /// Whether it folds along its own domain.
    bool hasFolds();
    bool foldsMembers() { return !getFolds(FoldScope::Members).empty(); }
    bool foldsGroups() { return !getFolds(FoldScope::Groups).empty(); }
    /// Its folds over prefixes.
    llvm::SmallVector<FoldOp> getScans();
    bool scans() { return !getScans().empty(); }

    bool isScheduled() { return getSchedule().has_value(); }
    /// The operand of the geometry that the schedule calls `key`, if it has one.
    mlir::OpOperand *findGeometry(llvm::StringRef key);
    mlir::Value getBlocks() { return findGeometry("blocks")->get(); }
    /// Whether it has that schedule, or is still to get it.
    bool isAtomic();

    mlir::MutableOperandRange getDpsInitsMutable() { return getOutputsMutable(); }
  }];
}

def Wf_FoldOp : Wf_Op<"fold", [Pure, SingleBlock, HasParent<"KernelOp">,
    RangedTypesMatchWith<"results are of the values' element types", "values", "results",
                         "llvm::map_range($_self, getElementType)">]> {
  let summary = "Internal: folds values over a kernel's members or groups";
  let description = [{
    Folds the values that `values` take over the members of the current group,
    or over all groups. The region and identities are those of `wf.reduce`.

    A fold over `partials` takes whole vectors of one length, which an earlier kernel
    has left. Each block folds them for itself in a *prologue*, and in one order
    whatever its size, so the result is uniform.

    A fold that is `inclusive` or `exclusive` is a *scan*. It has a result for each member: the
    fold of the members before it, with or without its own.
  }];
  let arguments = (ins Wf_FoldScopeAttr:$scope, Variadic<AnyType>:$values,
                       ArrayAttr:$identities);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = [{
    `` $scope $values attr-dict `:` type($values) `identities` $identities $region
  }];
  let hasRegionVerifier = 1;
  let extraClassDeclaration = [{
    bool isScan() {
      return getScope() == FoldScope::Inclusive || getScope() == FoldScope::Exclusive;
    }
  }];
}

def Wf_CarryOp : Wf_Op<"carry", [Pure, SameVariadicOperandSize, HasParent<"KernelOp">,
    RangedTypesMatchWith<"results are of the prefixes' types", "prefixes", "results",
                         "llvm::make_range($_self.begin(), $_self.end())">]> {
  let summary = "Internal: extends the scans of a kernel over the parts before its own";
  let description = [{
    Where tasks cut a group into parts, a scan sees only its own. This takes all results of
    the kernel's scans, and gives those over the whole group.

    `carries` are laid out as partials are. For each part they hold the fold of all parts up to
    it, or with `subtrees` the greatest subtree of the one order that ends with it.

    ```mlir
    %own = wf.fold inclusive %x : f32 identities [0.0 : f32] { ... }
    %sum = wf.carry subtrees %own : f32 after %totals : tensor<?xf32>
    ```
  }];
  let arguments = (ins UnitAttr:$subtrees, Variadic<AnyType>:$prefixes,
                       Variadic<AnyRankedTensor>:$carries);
  let results = (outs Variadic<AnyType>:$results);
  let assemblyFormat = [{
    (`subtrees` $subtrees^)? $prefixes `:` type($prefixes) `after` $carries attr-dict
    `:` type($carries)
  }];
  let hasVerifier = 1;
}

def Wf_TallyOp : Wf_Op<"tally", [Pure, HasParent<"KernelOp">, AllTypesMatch<["word", "result"]>]> {
  let summary = "Internal: a term of a `tally`, and its bin";
  let description = [{
    A kernel yields this for an output of that role. Each bin is the fold of the words whose
    `key` names it, in any order. A key of -1 drops its word.

    ```mlir
    %term = wf.tally add %one into %key : i32
    ```
  }];
  let arguments = (ins Wf_CombinerAttr:$combiner, AnyTypeOf<[I32, I64]>:$word, I32:$key);
  let results = (outs AnyType:$result);
  let assemblyFormat = "`` $combiner $word `into` $key attr-dict `:` type($word)";
}

def Wf_LookupOp : Wf_Op<"lookup", [Pure]> {
  let summary = "Internal: an element of a constant table";
  let description = [{
    An index beyond its axis stands for the last, so the op may run anywhere.

    - (C1) The table is dense, with elements of the result's type and an axis for each index.

    ```mlir
    %prime = wf.lookup dense<[2, 3, 5, 7]> : tensor<4xi32>[%i] : i32
    ```
  }];
  let arguments = (ins ElementsAttr:$table, Variadic<Index>:$indices);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$table `[` $indices `]` attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def Wf_CheckOp : Wf_Op<"check", [Pure]> {
  let summary = "Internal: a condition whose failure is a fault in device data";
  let description = [{
    Gives `condition`. Where a kernel needs that and finds it false, it records `message`,
    whose two `{}` stand for `first` and `second`, and goes on.

    ```mlir
    %inside = arith.cmpi ult, %k, %n : index
    %sound = wf.check %inside, "index {} is out of range for {} elements"(%k, %n)
    ```
  }];
  let arguments = (ins I1:$condition, StrAttr:$message, Index:$first, Index:$second);
  let results = (outs I1:$result);
  let assemblyFormat = "$condition `,` $message `(` $first `,` $second `)` attr-dict";
}

#endif // WARPFOLD_KERNELOP_TD
