// The ops that a program is made of. Each `addSome...` chooses its operands
// itself, and returns the values that later ops may build on.

#ifndef WARPFOLD_TEST_DIFFERENTIAL_OPS_H
#define WARPFOLD_TEST_DIFFERENTIAL_OPS_H

#include "Builder.h"

namespace warpfold::test {

// ElementwiseOps.cpp, for scalars and tensors alike.
Value addConstant(Builder &b, const Type &type, int64_t whole);
Value addComplex(Builder &b, Value real, Value imaginary);
Value addOperation(Builder &b, const std::string &name, Values operands);
/// `stem` is "add", "sub" or "mul".
Value addArithmetic(Builder &b, const std::string &stem, Value x, Value y);
Value addComparison(Builder &b, const std::string &predicate, Value x, Value y);
Value addSelect(Builder &b, Value condition, Value x, Value y);
Value addConversion(Builder &b, Value value, Element element);
/// Compares `value` with something.
Value addSomeTest(Builder &b, Value value);
Value addSomeArithmetic(Builder &b, Value operand);

// MapOps.cpp
Value addSplat(Builder &b, Value scalar, const Type &type);
Value addGenerate(Builder &b, const Type &type);
/// Repeats `folded` along the other axes of `model`, and takes its type.
Value addBroadcast(Builder &b, Value folded, Value model, AxisSet isKept);
Values addMapOf(Builder &b, Value input);
Value addExtract(Builder &b, Value tensor, const Values &indices);
/// An index along `axis` that does not follow the position in a region.
Value addLooseIndex(Builder &b, Value tensor, int axis);
Values addSomeGenerate(Builder &b);
Values addSomePad(Builder &b);
Values addSomeMap(Builder &b);
Values addSomeExtract(Builder &b);

// ViewOps.cpp
Value addDim(Builder &b, Value tensor, int axis);
/// Gives `value` the static axes of `type`.
Value addShapeCast(Builder &b, Value value, const Type &type);
Values addSomeReshape(Builder &b);
Values addSomeConcat(Builder &b);

// SliceOps.cpp
Values addSomeSlice(Builder &b);
Values addSomeInsertion(Builder &b);
/// Insertions into one tensor, in loops and branches too.
Values addSomeUpdates(Builder &b);

// DeviceSizes.cpp
Values addSomeWorkOfDeviceSize(Builder &b);

// TableOps.cpp
bool fitsTable(const Type &type);
Value addTable(Builder &b, const Type &type);
Values addSomeTable(Builder &b);

// ReductionOps.cpp
Values addReductionAlong(Builder &b, Value input, AxisSet isKept);
Values addReductionOf(Builder &b, Value input);
Values addSomeReduction(Builder &b);
Values addSomeScan(Builder &b);
Values addSomeSegmentReduction(Builder &b);
Values addSomeScatter(Builder &b);

// SparseOps.cpp
Values addSomeSpmv(Builder &b);
Values addSomeDiagonal(Builder &b);

// Chains.cpp
/// A fold of the results of other folds.
Values addSomeDot(Builder &b);
/// Folds whose results their own members use, as in softmax.
Values addSomeUseOfFolds(Builder &b);

// ControlOps.cpp
Value addSomeCondition(Builder &b);
Value addIf(Builder &b, Value condition, const std::function<Value()> &addThen,
            Value otherwise);
/// `addTurn` takes what is carried, and gives it for the next turn.
Values addFor(Builder &b, const Values &inits,
              const std::function<Values(const Values &)> &addTurn);
Values addSomeIf(Builder &b);
Values addSomeFor(Builder &b);
Values addSomeWhile(Builder &b);
Values addSomeCall(Builder &b);

// Statements.cpp
/// Adds and offers `count` of the above, as fit the current block.
void addStatements(Builder &b, int64_t count);

} // namespace warpfold::test

#endif // WARPFOLD_TEST_DIFFERENTIAL_OPS_H
