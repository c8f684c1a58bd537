#include "lib/Conversion/WfToTeams/Clusters.h"

#include "format/PlanFormat.h"
#include "lib/Conversion/WfToTeams/Teams.h"
#include "lib/Conversion/WfToTeams/Words.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

State foldCluster(Folds &folds, const State &own, Index blocks) {
  if (blocks.is(1) || folds.empty())
    return own;
  ImplicitLocOpBuilder &b = folds.body.builder;
  Values words = toWords(b, own);
  auto exchange = ExchangeOp::create(b, ValueRange(words).getTypes(), words);
  State other = fromWords(b, exchange.getResults(), ValueRange(own).getTypes());
  Index exists =
      folds.body.function.getLane() % format::maxClusterSize < blocks.narrow();
  return foldWarp(folds, {choose(exists, other, folds.getNeutral())},
                  {1, format::maxClusterSize}, Receivers::All);
}

} // namespace warpfold
