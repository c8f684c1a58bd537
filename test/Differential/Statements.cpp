// How often each kind of op is chosen.

#include "Operands.h"
#include "Ops.h"

namespace warpfold::test {

namespace {
struct Statement {
  Values (*add)(Builder &);
  /// Its weight outside scalar regions, and inside.
  int outside, inside;
  bool nests = false;
};
} // namespace

static Values addTensorArithmetic(Builder &b) {
  return {addSomeArithmetic(b, pickTensor(b))};
}

static Values addScalarArithmetic(Builder &b) {
  return {addSomeArithmetic(b, pickScalar(b))};
}

static constexpr Statement statements[] = {{addTensorArithmetic, 16, 0},
                                           {addScalarArithmetic, 4, 60},
                                           {addSomeMap, 14, 0},
                                           {addSomeGenerate, 7, 0},
                                           {addSomeExtract, 3, 14},
                                           {addSomeSlice, 6, 0},
                                           {addSomeInsertion, 5, 0, true},
                                           {addSomeUpdates, 3, 0, true},
                                           {addSomeWorkOfDeviceSize, 4, 0},
                                           {addSomeReshape, 4, 0},
                                           {addSomePad, 2, 0},
                                           {addSomeConcat, 2, 0},
                                           {addSomeTable, 2, 0},
                                           {addSomeReduction, 16, 0},
                                           {addSomeScan, 6, 0},
                                           {addSomeSegmentReduction, 4, 0},
                                           {addSomeScatter, 1, 0},
                                           {addSomeSpmv, 6, 0},
                                           {addSomeDiagonal, 1, 0},
                                           {addSomeDot, 4, 0},
                                           {addSomeUseOfFolds, 6, 0},
                                           {addSomeIf, 3, 3, true},
                                           {addSomeFor, 5, 2, true},
                                           {addSomeWhile, 2, 1, true},
                                           {addSomeCall, 1, 1, true}};

void addStatements(Builder &b, int64_t count) {
  std::vector<const Statement *> choices;
  for (const Statement &statement : statements)
    if (!statement.nests || b.mayNest())
      choices.insert(choices.end(),
                     b.isInScalarRegion ? statement.inside : statement.outside,
                     &statement);
  while (count-- > 0)
    b.offer(b.random.oneOf(choices)->add(b));
}

} // namespace warpfold::test
