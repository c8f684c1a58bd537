// Finds operands among the values so far, and makes those that are missing.

#ifndef WARPFOLD_TEST_DIFFERENTIAL_OPERANDS_H
#define WARPFOLD_TEST_DIFFERENTIAL_OPERANDS_H

#include "Builder.h"

namespace warpfold::test {

Element chooseElement(Builder &b);
/// Mostly around the sizes of warps and blocks.
int64_t chooseExtent(Builder &b);
/// A tensor type of a new shape.
Type chooseType(Builder &b, int rank);
/// With some of the axes static.
Type chooseTypeOfShape(Builder &b, Element element, const Shape &shape);
/// The keys of a strategy, between which `separator` stands.
std::string chooseStrategy(Builder &b, const std::string &separator,
                           bool mayBeAtomic);
/// An attribute dictionary, which mostly is empty.
std::string chooseStrategyAttribute(Builder &b, bool mayBeAtomic = false);

Number chooseNumber(Builder &b, Element element);
Value addArgument(Builder &b, const Type &type);

/// A value that `fits`, or null. New and unused ones come first, which keeps
/// the program connected.
Value pick(Builder &b, const std::function<bool(Value)> &fits);
/// Of any rank, or of `rank`.
Value pickTensor(Builder &b, std::optional<int> rank = std::nullopt);
/// A vector, or some in the columns of a tensor.
Value pickVectors(Builder &b);
Value pickScalar(Builder &b);
/// A value of just this type.
Value obtain(Builder &b, const Type &type);

/// Values of `types` that depend on most of what the block has not yet used,
/// so that little of it is dead code.
Values obtainYields(Builder &b, const Types &types);

/// An `index` that the host knows: mostly computed from some tensor's extent.
Value obtainSize(Builder &b, int64_t size);
/// The same, unless it is among the builder's sizes from the device.
Value obtainSizeAnywhere(Builder &b, int64_t size);
/// Any `index` that no host could know.
Value obtainFromDevice(Builder &b);
/// An `index` from the device, which may be far off if the data are to be bad.
Value spoil(Builder &b, Value index);
/// The dynamic extents of `type`.
Values obtainSizes(Builder &b, const Type &type);

} // namespace warpfold::test

#endif // WARPFOLD_TEST_DIFFERENTIAL_OPERANDS_H
