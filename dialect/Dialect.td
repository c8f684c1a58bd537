// The `wf` dialect, with its types and attributes.

#ifndef WARPFOLD_DIALECT_TD
#define WARPFOLD_DIALECT_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Wf_Dialect : Dialect {
  let name = "wf";
  let cppNamespace = "::warpfold::wf";
  let summary = "Reductions and sparse matrix-vector products";
  let description = [{
    Reductions and sparse matrix-vector products on tensors with value
    semantics. Ops whose summary starts with "Internal" appear only between
    passes, and may change in any release.

    A result of an entry may carry `wf.may_alias = [i, ...]`: the caller may then
    pass the very buffer of argument `i` for it. An argument may carry
    `wf.name`, its name in messages and headers, which defaults to its name in
    the source.

    A `packed` matrix takes one set of kernels if its tiles are in the order of its rows, and
    another serves any. `wf.in_order = true` on the argument compiles only the first, and
    refuses other matrices; `false` compiles only the second.
  }];
  let dependentDialects = ["mlir::complex::ComplexDialect"];
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
  let hasRegionArgAttrVerify = 1;
  let hasRegionResultAttrVerify = 1;
  let extraClassDeclaration = [{
    static constexpr llvm::StringLiteral nameAttrName = "wf.name";
    static constexpr llvm::StringLiteral inOrderAttrName = "wf.in_order";
    static constexpr llvm::StringLiteral mayAliasAttrName = "wf.may_alias";
    /// On an entry whose kernels are launches: the messages of their faults.
    static constexpr llvm::StringLiteral faultsAttrName = "wf.faults";
    /// On an `scf.if` that tests the preconditions of the branch around it.
    static constexpr llvm::StringLiteral guardAttrName = "wf.guard";
    /// On a kernel: the number of the resident launch that it is to be a step of. And on the
    /// `scf.if` that chooses that launch.
    static constexpr llvm::StringLiteral residenceAttrName = "wf.residence";
    /// On a `gpu.launch_func` whose kernel waits for its predecessor by itself.
    static constexpr llvm::StringLiteral dependentAttrName = "wf.dependent";
    /// On a `gpu.func` whose successor is launched only once its predecessor has ended.
    static constexpr llvm::StringLiteral lateTriggerAttrName = "wf.late_trigger";
  }];
}

class Wf_Op<string mnemonic, list<Trait> traits = []>
    : Op<Wf_Dialect, mnemonic, traits>;

class Wf_Enum<string name, string summary, list<EnumCase> cases>
    : I32Enum<name, summary, cases> {
  let cppNamespace = Wf_Dialect.cppNamespace;
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

// Their widths are in format/ElementTypes.h, to which wf-check-source holds them.
def Wf_Element : AnyTypeOf<[AnySignlessInteger, Index, AnyFloat, AnyComplex]>;
def Wf_Tensor : TensorRankOf<[Wf_Element], [1, 2, 3, 4]>;
def Wf_Vector : 1DTensorOf<[Wf_Element]>;
// One vector, or several as the columns of a tensor.
def Wf_Vectors : TensorRankOf<[Wf_Element], [1, 2]>;

def Wf_Layout : Wf_Enum<"Layout", "a sparse matrix layout", [
  I32EnumCase<"Ell", 0, "ell">,
  I32EnumCase<"Csr", 1, "csr">,
  I32EnumCase<"Sell", 2, "sell">,
  I32EnumCase<"Packed", 3, "packed">]>;

def Wf_MatrixType : TypeDef<Wf_Dialect, "Matrix"> {
  let mnemonic = "matrix";
  let summary = "a sparse matrix";
  let description = [{
    `!wf.matrix<ell, f64, i32>` is a sparse matrix with `f64` values and `i32`
    column indices, which count from 0. Its extents are known at run time.

    | layout | storage |
    |---|---|
    | `csr` | The caller's own arrays. The entries of `row` lie from `offsets[row]` up to `offsets[row + 1]`. |
    | `ell` | The caller's own arrays. Slot `k` of `row` is at `[k * rows + row]`; column -1 is padding, in any position. |
    | `sell` | The caller's own arrays: `ell` in slices of a height that is known at run time. |
    | `packed` | Built by the runtime from `csr`, with an encoding for each tile. |

    Values are of any element type but `index`, and indices `i32` or `i64`.
  }];
  let parameters = (ins EnumParameter<Wf_Layout>:$layout,
                        "mlir::Type":$valueType, "mlir::Type":$indexType);
  let assemblyFormat = "`<` $layout `,` $valueType `,` $indexType `>`";
  let genVerifyDecl = 1;
}

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

def Wf_Combiner : Wf_Enum<"Combiner", "a named combiner", [
  I32EnumCase<"Add", 0, "add">,
  I32EnumCase<"Mul", 1, "mul">,
  I32EnumCase<"Min", 2, "min">,
  I32EnumCase<"Max", 3, "max">,
  I32EnumCase<"MinNum", 4, "minnum">,
  I32EnumCase<"MaxNum", 5, "maxnum">,
  I32EnumCase<"UMin", 6, "umin">,
  I32EnumCase<"UMax", 7, "umax">,
  I32EnumCase<"And", 8, "and">,
  I32EnumCase<"Or", 9, "or">,
  I32EnumCase<"Xor", 10, "xor">]>;
def Wf_CombinerAttr : EnumAttr<Wf_Dialect, Wf_Combiner, "combiner">;

def Wf_Semiring : Wf_Enum<"Semiring", "a named semiring", [
  I32EnumCase<"PlusTimes", 0, "plus_times">,
  I32EnumCase<"MinPlus", 1, "min_plus">,
  I32EnumCase<"MaxTimes", 2, "max_times">,
  I32EnumCase<"OrAnd", 3, "or_and">]>;
def Wf_SemiringAttr : EnumAttr<Wf_Dialect, Wf_Semiring, "semiring">;

def Wf_FoldScope : Wf_Enum<"FoldScope", "what a fold ranges over", [
  I32EnumCase<"Members", 0, "members">,
  I32EnumCase<"Groups", 1, "groups">,
  I32EnumCase<"Partials", 2, "partials">,
  I32EnumCase<"Inclusive", 3, "inclusive">,
  I32EnumCase<"Exclusive", 4, "exclusive">]>;
def Wf_FoldScopeAttr : EnumAttr<Wf_Dialect, Wf_FoldScope, "scope">;

def Wf_OutputRole : Wf_Enum<"OutputRole", "what a kernel does with an output", [
  I32EnumCase<"Store", 0, "store">,
  I32EnumCase<"Update", 1, "update">,
  I32EnumCase<"Partials", 2, "partials">,
  I32EnumCase<"Pieces", 3, "pieces">,
  I32EnumCase<"Cuts", 4, "cuts">,
  I32EnumCase<"Bins", 5, "bins">,
  I32EnumCase<"Sorted", 6, "sorted">,
  I32EnumCase<"Counts", 7, "counts">,
  I32EnumCase<"Patch", 8, "patch">,
  I32EnumCase<"Tally", 9, "tally">,
  I32EnumCase<"Board", 10, "board">]>;
def Wf_OutputRoleAttr : EnumAttr<Wf_Dialect, Wf_OutputRole, "role">;

def Wf_BlockStage : Wf_Enum<"BlockStage", "how a block folds", [
  I32EnumCase<"Shuffle", 0, "shuffle">,
  I32EnumCase<"Tree", 1, "tree">,
  I32EnumCase<"TreeShuffle", 2, "tree_shuffle">]>;
def Wf_BlockStageAttr : EnumAttr<Wf_Dialect, Wf_BlockStage, "block_stage">;

def Wf_GridStage : Wf_Enum<"GridStage", "how a grid folds", [
  I32EnumCase<"TwoPhase", 0, "two_phase">,
  I32EnumCase<"Atomic", 1, "atomic">]>;

class Wf_OptionalEnumParameter<EnumInfo enum>
    : OptionalParameter<"std::optional<" # enum.className # ">", enum.summary> {
  let printer = "$_printer << *$_self";
}

def Wf_StrategyAttr : AttrDef<Wf_Dialect, "Strategy"> {
  let mnemonic = "strategy";
  let summary = "How a reduction is laid on the hardware";
  let description = [{
    A reducing op may carry `{strategy = #wf.strategy<block = tree, threads = 128>}`.
    The compiler chooses whatever is left out. Only `atomic` changes a result.

    | key | values | meaning |
    |---|---|---|
    | `vector` | 1, 2, 4, 8, 16 | adjacent elements that a thread loads at once |
    | `unroll` | 1 to 32 | such loads that a thread has in flight; a power of two where grouping matters |
    | `threads` | a power of two from 32 to 1024 | threads in a block |
    | `block` | `shuffle` | warps fold by shuffles and meet in a shared slot each |
    | | `tree` | a tree in shared memory all the way |
    | | `tree_shuffle` | that tree until 32 values are left, then shuffles |
    | `max_blocks` | 1 to 65536 | the most blocks that share a fold |
    | `grid` | `two_phase` | blocks write partial results, which a final block folds |
    | | `atomic` | each warp folds into the result with an atomic instruction. The order, and so the rounding, changes from run to run, and an `f32` sum flushes subnormals |
  }];
  let parameters = (ins OptionalParameter<"unsigned">:$vector,
                        OptionalParameter<"unsigned">:$unroll,
                        OptionalParameter<"unsigned">:$threads,
                        Wf_OptionalEnumParameter<Wf_BlockStage>:$block,
                        OptionalParameter<"unsigned">:$max_blocks,
                        Wf_OptionalEnumParameter<Wf_GridStage>:$grid);
  let assemblyFormat = "`<` struct(params) `>`";
  let genVerifyDecl = 1;
  // Passes and pipelines make their options of these.
  let extraClassDeclaration = "static constexpr llvm::StringLiteral keys[] = {" #
    !interleave(!foreach(i, !range(!size(parameters)),
                         "\"" # !getdagname(parameters, i) # "\""), ", ") # "};";
}

#endif // WARPFOLD_DIALECT_TD
