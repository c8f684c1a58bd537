// The ops that users write.

#ifndef WARPFOLD_SOURCEOPS_TD
#define WARPFOLD_SOURCEOPS_TD

include "dialect/Dialect.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Wf_MapOp : Wf_Op<"map", [Pure, SingleBlock]> {
  let summary = "Applies a scalar region to each element";
  let description = [{
    `results[i] = body(inputs[i], i)` for every index `i`. The body may read
    scalars from outside, and any tensor through `tensor.extract`.

    - (C1) Inputs and results have one shape. Dynamic extents are checked at the call.
    - (C2) The body takes an element of each input, then either an `index` for each axis or none.
    - (C3) The body yields an element of each result.

    ```mlir
    %z = wf.map %x, %y : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%xi: f32, %yi: f32):
      %zi = math.fma %alpha, %xi, %yi : f32
      wf.yield %zi : f32
    }
    ```
  }];
  let arguments = (ins Variadic<Wf_Tensor>:$inputs);
  let results = (outs Variadic<Wf_Tensor>:$results);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = [{
    $inputs attr-dict `:` type($inputs) `->` type($results) $region
  }];
  let hasRegionVerifier = 1;
}

def Wf_ReduceOp : Wf_Op<"reduce", [Pure, InferTypeOpAdaptor]> {
  let summary = "Folds all elements of a tensor, or those along some axes";
  let description = [{
    Folds the elements along `axes`, or all of them, pairwise in
    [row-major order](numerics.md#one-order). The result keeps the other axes, and is a scalar if
    there are none. Empty input gives the identity.

    | combiner | types | identity | notes |
    |---|---|---|---|
    | `add`, `mul` | floats, complex numbers, integers | 0, 1 | Integers wrap |
    | `min`, `max` | floats, signed integers | the greatest and the least value, infinities included | NaN wins; -0 is below +0 |
    | `minnum`, `maxnum` | floats | `inf`, `-inf` | NaN is skipped |
    | `umin`, `umax` | unsigned integers | all ones, 0 | |
    | `and`, `or`, `xor` | integers, `i1` | all ones, 0, 0 | On `i1`: all, any, parity |

    Without a name, a region combines two states, each a value for every input.
    It must be associative, and may meet two identities. A complex identity is
    written `#complex.number<:f64 1.0, 0.0>`.

    - (C1) The inputs have one shape. Dynamic extents are checked at the call.
    - (C2) `axes` are increasing axes of the inputs, at least one.
    - (C3) A named combiner has one input, of a type that it takes, and neither identities nor a region.
    - (C4) A region comes with an identity for each input, of its element type.
    - (C5) The region takes two states and yields one.

    ```mlir
    %sum = wf.reduce add %x : tensor<?xf32>
    %tops = wf.reduce max %m axes [1] : tensor<?x?xf32>
    %lo, %hi = wf.reduce %k, %k : tensor<?xi8>, tensor<?xi8>
        identities [127 : i8, -128 : i8] {
    ^bb0(%lo0: i8, %hi0: i8, %lo1: i8, %hi1: i8):
      %l = arith.minsi %lo0, %lo1 : i8
      %h = arith.maxsi %hi0, %hi1 : i8
      wf.yield %l, %h : i8, i8
    }
    ```
  }];
  let arguments = (ins OptionalAttr<Wf_CombinerAttr>:$combiner,
                       Variadic<Wf_Tensor>:$inputs,
                       OptionalAttr<DenseI32ArrayAttr>:$axes,
                       OptionalAttr<ArrayAttr>:$identities,
                       OptionalAttr<Wf_StrategyAttr>:$strategy);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region MaxSizedRegion<1>:$region);
  let assemblyFormat = [{
    `` custom<Name>($combiner) $inputs (`axes` $axes^)? attr-dict
    `:` type($inputs) (`identities` $identities^ $region)?
  }];
  let hasRegionVerifier = 1;
}

def Wf_ScanOp : Wf_Op<"scan", [Pure, InferTypeOpAdaptor]> {
  let summary = "Folds each prefix along an axis";
  let description = [{
    Along `axis`, which is 0 by default, `results[i]` folds the elements up to and including
    `i`; or if `exclusive` those before `i`, so that the first is the identity. Each has the very
    bits that `wf.reduce` gives for those elements, with the same combiner.

    - (C1) The inputs have one shape. Dynamic extents are checked at the call.
    - (C2) `axis` is an axis of the inputs.
    - (C3) The combiner is as C3 to C5 of `wf.reduce` say.

    ```mlir
    %sums = wf.scan add %x : tensor<?xf32>
    %peaks = wf.scan max %m axis 1 exclusive : tensor<?x?xf32>
    // The recurrence h[i] = x[i] h[i - 1] + y[i].
    %gains, %h = wf.scan %x, %y : tensor<?xf32>, tensor<?xf32>
        identities [1.0 : f32, 0.0 : f32] {
    ^bb0(%a0: f32, %b0: f32, %a1: f32, %b1: f32):
      %a = arith.mulf %a0, %a1 : f32
      %b = math.fma %a1, %b0, %b1 : f32
      wf.yield %a, %b : f32, f32
    }
    ```
  }];
  let arguments = (ins OptionalAttr<Wf_CombinerAttr>:$combiner,
                       Variadic<Wf_Tensor>:$inputs,
                       DefaultValuedOptionalAttr<I32Attr, "0">:$axis,
                       UnitAttr:$exclusive,
                       OptionalAttr<ArrayAttr>:$identities,
                       OptionalAttr<Wf_StrategyAttr>:$strategy);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region MaxSizedRegion<1>:$region);
  let assemblyFormat = [{
    `` custom<Name>($combiner) $inputs (`axis` $axis^)? (`exclusive` $exclusive^)? attr-dict
    `:` type($inputs) (`identities` $identities^ $region)?
  }];
  let hasRegionVerifier = 1;
}

def Wf_ArgReduceOp : Wf_Op<"arg_reduce", [Pure, InferTypeOpAdaptor]> {
  let summary = "The least or greatest value, and its first index";
  let description = [{
    Along `axes`, or over all elements, finds the first NaN if there is one, else
    the first of the values that equal the extreme; -0 equals +0. The index is an
    `i64` that counts the folded elements in row-major order. Empty input gives
    the combiner's identity and -1. 16-bit floats are rounded before they are compared.

    - (C1) The combiner is `min` or `max`, or on integers `umin` or `umax`.
    - (C2) `axes` are increasing axes of the input, at least one.

    ```mlir
    %peak, %where = wf.arg_reduce max %x : tensor<?xf32>
    %lows, %columns = wf.arg_reduce min %m axes [1] : tensor<?x?xf32>
    ```
  }];
  let arguments = (ins Wf_CombinerAttr:$combiner, Wf_Tensor:$input,
                       OptionalAttr<DenseI32ArrayAttr>:$axes,
                       OptionalAttr<Wf_StrategyAttr>:$strategy);
  let results = (outs AnyType:$value, AnyType:$index);
  let assemblyFormat = [{
    `` custom<Name>($combiner) $input (`axes` $axes^)? attr-dict `:` type($input)
  }];
  let hasVerifier = 1;
}

def Wf_Nrm2Op : Wf_Op<"nrm2", [Pure, InferTypeOpAdaptor]> {
  let summary = "The Euclidean norm";
  let description = [{
    The square root of the sum of the squares along `axes`, or of all elements,
    in one pass. It overflows or underflows only if the norm itself does. Empty
    input gives 0, and a NaN gives NaN. The norm of complex numbers is real.

    - (C1) `axes` are increasing axes of the input, at least one.

    ```mlir
    %norm = wf.nrm2 %x : tensor<?xf32>
    ```
  }];
  let arguments = (ins TensorRankOf<[AnyFloat, AnyComplex], [1, 2, 3, 4]>:$input,
                       OptionalAttr<DenseI32ArrayAttr>:$axes,
                       OptionalAttr<Wf_StrategyAttr>:$strategy);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$input (`axes` $axes^)? attr-dict `:` type($input)";
}

def Wf_SegmentReduceOp : Wf_Op<"segment_reduce", [Pure, InferTypeOpAdaptor]> {
  let summary = "Folds each of a vector's segments";
  let description = [{
    `results[i]` folds the elements from `offsets[i]` up to `offsets[i + 1]`, with a
    combiner as in `wf.reduce`; an empty segment gives the identity. The work is
    split evenly for any mix of lengths. Inputs of rank 2 are folded row by row, and
    each column gets the bits that it would have alone.

    Offsets must not decrease, and must lie between 0 and the inputs' length; any
    other is a fault. The results' length is dynamic, even if that of the offsets
    is not.

    - (C1) The inputs have one shape, and there is at least one offset. This is checked at the call.
    - (C2) The combiner is as C3 to C5 of `wf.reduce` say.

    ```mlir
    %sums = wf.segment_reduce add %x by %offsets : tensor<?xf32> by tensor<?xi64>
    %peaks = wf.segment_reduce max %rows by %offsets : tensor<?x64xf32> by tensor<?xi64>
    ```
  }];
  let arguments = (ins OptionalAttr<Wf_CombinerAttr>:$combiner,
                       Variadic<Wf_Vectors>:$inputs,
                       1DTensorOf<[I32, I64]>:$offsets,
                       OptionalAttr<ArrayAttr>:$identities,
                       OptionalAttr<Wf_StrategyAttr>:$strategy);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region MaxSizedRegion<1>:$region);
  let assemblyFormat = [{
    `` custom<Name>($combiner) $inputs `by` $offsets attr-dict
    `:` type($inputs) `by` type($offsets) (`identities` $identities^ $region)?
  }];
  let hasRegionVerifier = 1;
}

def Wf_ScatterOp : Wf_Op<"scatter", [Pure, InferTypeOpAdaptor]> {
  let summary = "Folds values, or rows, into the bins that an unsorted index names";
  let description = [{
    `results[k]` folds the `inputs[i]` whose `index[i]` is `k`, in the order of `i`, with a
    combiner as in `wf.reduce`. There are `size` bins, and an empty one gives the identity.
    Inputs of rank 2 are rows, and each column has the bits that it would have alone.

    An index below 0, or of `size` or more, is a fault, and its value is dropped.

    - (C1) The inputs have one shape, and the index has an element for each of their rows. This is checked at the call.
    - (C2) `size` is not negative, and neither it nor the index's length exceeds 2^31 - 1. This is checked at the call.
    - (C3) The combiner is as C3 to C5 of `wf.reduce` say.

    ```mlir
    %sums = wf.scatter add %x by %index into %size : tensor<?xf32> by tensor<?xi64>
    ```
  }];
  let arguments = (ins OptionalAttr<Wf_CombinerAttr>:$combiner,
                       Variadic<TensorRankOf<[Wf_Element], [1, 2]>>:$inputs,
                       1DTensorOf<[I32, I64, Index]>:$index, Index:$size,
                       OptionalAttr<ArrayAttr>:$identities,
                       OptionalAttr<Wf_StrategyAttr>:$strategy);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region MaxSizedRegion<1>:$region);
  let assemblyFormat = [{
    `` custom<Name>($combiner) $inputs `by` $index `into` $size attr-dict
    `:` type($inputs) `by` type($index) (`identities` $identities^ $region)?
  }];
  let hasRegionVerifier = 1;
}

def Wf_SpmvOp : Wf_Op<"spmv", [Pure, AttrSizedOperandSegments,
    InferTypeOpAdaptor,
    OptionalTypesMatchWith<"alpha has the type of x's elements", "x", "alpha",
                           "mlir::getElementTypeOrSelf($_self)">,
    OptionalTypesMatchWith<"beta has the type of x's elements", "x", "beta",
                           "mlir::getElementTypeOrSelf($_self)">]> {
  let summary = "Multiplies a sparse matrix by a vector, or by several";
  let description = [{
    `A x`, or `alpha A x + beta y`. A row may be empty, unsorted or hold a column
    more than once. Its products are combined by the semiring's add, pairwise
    in the order in which the row stores them. Padding never touches
    `x`. If `alpha` is 0, nothing of `A` or `x` enters the result. If `beta` is 0,
    `y` is not read.

    An `x` of rank 2 holds a vector in each column, and so do `y` and the result. Each
    gets the bits that it would have alone.

    | semiring | add | multiply | an empty row |
    |---|---|---|---|
    | `plus_times`, the default | `add` | `a * x` | 0 |
    | `min_plus` | `min` | `a + x` | the greatest value |
    | `max_times` | `max` | `a * x` | the least value |
    | `or_and` | `or` | `a != 0 and x` | false |

    The adds are those of `wf.reduce`. Integers wrap in `plus_times`. In `min_plus`
    and `max_times` they saturate, and a term is the empty row's value if its
    element or its extended entry is: what is unreachable stays so.

    Without a name, an `identity` and two regions make a semiring: `add` is a
    combiner, and `mul` takes an entry and an element of `x`. Both give the
    identity's type.

    - (C1) `x` has an element for each column, and `y` one for each row, in equally many vectors. This is checked at the call.
    - (C2) With `or_and`, `x` holds `i1`. With another name it holds the matrix's value type, or a wider one of the same kind, to which values are extended with their sign; not `i1`. With `plus_times` it may be complex, for a matrix of floats too, whose entries then scale each part.
    - (C3) `alpha`, `y` and `beta` belong to `plus_times`, and have the type of `x`. `y` and `beta` come together.
    - (C4) `identity`, `add` and `mul` come together, and without a name.

    ```mlir
    %q = wf.spmv %A, %x : !wf.matrix<csr, f32, i32>, tensor<?xf64>
    %r = wf.spmv %A, %x times %alpha plus %y times %beta
        : !wf.matrix<csr, f32, i32>, tensor<?xf64>, tensor<?xf64>
    %block = wf.spmv %A, %X : !wf.matrix<csr, f32, i32>, tensor<?x8xf64>
    %nearest = wf.spmv min_plus %A, %x : !wf.matrix<csr, f32, i32>, tensor<?xf64>
    %widest = wf.spmv %B, %x : !wf.matrix<packed, f64, i32>, tensor<?xf64>
        identity 0.0 : f64 add {
    ^bb0(%a: f64, %b: f64):
      %wider = arith.maximumf %a, %b : f64
      wf.yield %wider : f64
    } mul {
    ^bb0(%entry: f64, %xj: f64):
      %narrower = arith.minimumf %entry, %xj : f64
      wf.yield %narrower : f64
    }
    ```
  }];
  let arguments = (ins OptionalAttr<Wf_SemiringAttr>:$semiring,
                       Wf_MatrixType:$matrix, Wf_Vectors:$x,
                       Optional<Wf_Element>:$alpha, Optional<Wf_Vectors>:$y,
                       Optional<Wf_Element>:$beta,
                       OptionalAttr<TypedAttrInterface>:$identity,
                       OptionalAttr<Wf_StrategyAttr>:$strategy);
  let results = (outs Wf_Vectors:$result);
  let regions = (region MaxSizedRegion<1>:$add, MaxSizedRegion<1>:$mul);
  let assemblyFormat = [{
    `` custom<Name>($semiring) $matrix `,` $x (`times` $alpha^)?
    (`plus` $y^ `times` $beta)? attr-dict
    `:` qualified(type($matrix)) `,` type($x) (`,` type($y)^)?
    (`identity` $identity^ `add` $add `mul` $mul)?
  }];
  let hasRegionVerifier = 1;
}

def Wf_TransposeOp : Wf_Op<"transpose", [Pure, AllTypesMatch<["matrix", "result"]>]> {
  let summary = "The transpose of a matrix";
  let description = [{
    Row `j` of the result holds the entries of column `j`, in the order of their rows, and
    within one row in the order in which that stores them. Padding has no place in it, and
    its diagonal is the matrix's. [Matrices](matrices.md#transposes) says what it costs.

    - (C1) Unless the matrix is `packed`, it has fewer than 2^31 - 1 rows, columns and slots. This is checked at the call.

    ```mlir
    %At = wf.transpose %A : !wf.matrix<packed, f64, i32>
    %y = wf.spmv %At, %x : !wf.matrix<packed, f64, i32>, tensor<?xf64>
    ```
  }];
  let arguments = (ins Wf_MatrixType:$matrix);
  let results = (outs Wf_MatrixType:$result);
  let assemblyFormat = "$matrix attr-dict `:` qualified(type($matrix))";
}

def Wf_DiagonalOp : Wf_Op<"diagonal", [Pure, InferTypeOpAdaptor]> {
  let summary = "The diagonal of a matrix";
  let description = [{
    `result[i]` is the sum of the entries at row `i` and column `i`, or 0 if there
    is none; for `i1` values, whether any is true. It has as many elements as the
    matrix has rows or columns, whichever is less.

    ```mlir
    %d = wf.diagonal %A : !wf.matrix<csr, f64, i32>
    ```
  }];
  let arguments = (ins Wf_MatrixType:$matrix);
  let results = (outs Wf_Vector:$result);
  let assemblyFormat = "$matrix attr-dict `:` qualified(type($matrix))";
}

def Wf_DimOp : Wf_Op<"dim", [Pure]> {
  let summary = "The rows or columns of a matrix";
  let description = [{
    Axis 0 gives the number of rows, and axis 1 that of columns.

    ```mlir
    %rows = wf.dim %A, 0 : !wf.matrix<ell, f64, i32>
    ```
  }];
  let arguments = (ins Wf_MatrixType:$matrix,
                       ConfinedAttr<I32Attr, [IntNonNegative, IntMaxValue<1>]>:$axis);
  let results = (outs Index:$result);
  let assemblyFormat = "$matrix `,` $axis attr-dict `:` qualified(type($matrix))";
}

def Wf_YieldOp : Wf_Op<"yield", [Pure, ReturnLike, Terminator]> {
  let summary = "Ends a region of a `wf` op with its values";
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

#endif // WARPFOLD_SOURCEOPS_TD
