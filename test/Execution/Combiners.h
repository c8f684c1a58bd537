// Combiners whose results tell how the terms were grouped and ordered. Each has
// a state of one scalar, so that a semiring can use it too.

#ifndef WARPFOLD_TEST_EXECUTION_COMBINERS_H
#define WARPFOLD_TEST_EXECUTION_COMBINERS_H

#include "Layouts.h"

namespace warpfold::test {

/// A scalar of the combiner's type.
using Bits = uint64_t;
using Terms = std::vector<Bits>;

struct Combiner {
  /// Spells out "$T", and the combiner: as "$NAME" before the operands of a
  /// reduction, as "$REGION" after its types, and as "$SEMIRING" after those of
  /// a wf.spmv.
  std::string fillIn(std::string text) const;

  Terms drawTerms(int64_t count) const;
  Sparse drawValues(Sparse matrix) const;
  Array toArray(const Terms &terms, const Shape &shape) const;

  Array reduce(const Groups &groups, const Terms &terms) const;
  Array multiply(const Sparse &matrix, RowOrder order, const Terms &x) const;

  std::string name;
  wf_type type;
  Bits identity;
  Bits (*combine)(Bits, Bits);
  /// The ops of a region over %a and %b, or none for the named sum.
  std::string body = {};
  /// Makes a term of random bits, if it is an integer.
  Bits (*toTerm)(Bits) = [](Bits bits) { return bits; };
};

Combiner sumOf(wf_type type);
/// Not associative, and its identity is not neutral: any other tree, and any
/// stray identity, gives quite another result.
Combiner lopsidedDifference();

/// Integers, which any tree sums alike, from an identity that must join once.
Combiner sumFromFive();

// These are associative, but not commutative.
Combiner matrixProduct();
Combiner affineComposition();
Combiner firstNonzero();
Combiner lastTerm();

/// They use all their bits and differ in size, so that most sums round.
template <typename T>
std::vector<T> unevenNumbers(int64_t length, unsigned seed = 1) {
  std::vector<T> numbers;
  for (int64_t bits : randomVector<int64_t>(length, seed))
    numbers.push_back(std::ldexp(static_cast<T>(bits), -61 - (bits & 3)));
  return numbers;
}

} // namespace warpfold::test

#endif // WARPFOLD_TEST_EXECUTION_COMBINERS_H
