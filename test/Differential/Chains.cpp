// Runs of ops that fusion makes one pass of, and that chance would seldom join.

#include "Operands.h"
#include "Ops.h"

namespace warpfold::test {

Values addSomeDot(Builder &b) {
  Random &random = b.random;
  Values folded = random.percent(50)   ? addSomeSpmv(b)
                  : random.percent(50) ? addSomeSegmentReduction(b)
                                       : addReductionOf(b, pickTensor(b, 2));
  Value q = folded.front();
  if (!q->type.isTensor())
    return folded;
  Value products = addArithmetic(b, "mul", obtain(b, q->type), q);
  Values dot = addReductionAlong(b, products, {});
  if (random.percent(50))
    folded.insert(folded.end(), dot.begin(), dot.end());
  else
    folded.push_back(
        addArithmetic(b, "sub", q, addBroadcast(b, dot.front(), q, {})));
  return folded;
}

Values addSomeUseOfFolds(Builder &b) {
  Random &random = b.random;
  Value members = pickTensor(b, random.oneOf({2, 2, 2, 2, 3, 4}));
  int rank = members->type.getRank();
  int rows = (1 << (rank - 1)) - 1;
  AxisSet isKept(random.percent(75) ? rows
                                    : random.between(1, (1 << rank) - 2));
  Value first = members;
  Values results;
  for (int64_t sweeps = random.between(1, 3); sweeps > 0; --sweeps) {
    Value folded = random.oneOf(addReductionAlong(b, members, isKept));
    if (random.percent(20))
      folded = addSomeArithmetic(b, folded);
    if (random.percent(20))
      results.push_back(folded);
    Value used = random.percent(30) ? first : members;
    members = addArithmetic(b, random.oneOf({"sub", "sub", "mul"}), used,
                            addBroadcast(b, folded, used, isKept));
    if (random.percent(30))
      members = addSomeArithmetic(b, members);
  }
  results.push_back(random.percent(25)
                        ? addReductionAlong(b, members, isKept).front()
                        : members);
  return results;
}

} // namespace warpfold::test
