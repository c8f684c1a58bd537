// A program in the making. Each op is added twice over: as a line of source,
// and as a step of the evaluator.

#ifndef WARPFOLD_TEST_DIFFERENTIAL_BUILDER_H
#define WARPFOLD_TEST_DIFFERENTIAL_BUILDER_H

#include "Random.h"
#include "ReferenceFold.h"
#include "Sparse.h"
#include "Value.h"

#include <deque>

namespace warpfold::test {

struct Block {
  void run() const {
    for (const std::function<void()> &step : steps)
      step();
  }

  /// The source of its ops and of a `terminator` that takes `yielded`.
  std::string endWith(const std::string &terminator) const;
  /// As a region in braces, which declares its arguments.
  std::string toRegion(const std::string &terminator) const;

  Values arguments, yielded;
  std::string text;
  std::vector<std::function<void()>> steps;
};

struct Parameter {
  Value value;
  std::optional<Argument> matrix = std::nullopt;
  /// A precondition needs it.
  bool isByValue = false;
};

struct SparseMatrix {
  Value value;
  Element element;
  /// A complex entry is `lift` of its value.
  Sparse contents;
  /// Where its layout has the entries.
  Groups rows;
};

/// An index of the enclosing map or generator.
struct Position {
  Value index;
  int64_t extent;
};

class Builder {
public:
  explicit Builder(uint64_t seed) : random(seed) {}

  Value makeVariable(const Type &type);
  Values makeVariables(const Types &types);
  /// Adds an argument to the entry.
  Value addParameter(const Type &type, Elements elements);

  /// Appends `text`, the source of an op from its name on. `evaluate` fills in
  /// the elements of its results.
  Values addOp(const Types &types, const std::string &text,
               const std::function<void(const Values &)> &evaluate);
  Value addOp(const Type &type, const std::string &text,
              const std::function<void(Elements &)> &evaluate);

  /// The block of the ops that `addOps` adds, and of the values it returns.
  Block nest(const Values &arguments, const std::function<Values()> &addOps);

  /// Whether one more block may open.
  bool mayNest() const { return depth < 3; }

  /// Lets later ops choose `values` as operands.
  void offer(const Values &values);
  /// What was offered and is in scope, oldest first.
  Values getOffered() const;
  /// Those of the current block that no op has chosen.
  Values getUnused() const;

  Random random;
  std::vector<Parameter> parameters;
  std::vector<SparseMatrix> matrices;
  Values segmentOffsets;
  /// The source of the private functions.
  std::vector<std::string> callees;

  /// The types that this program mostly uses.
  std::vector<Element> palette;
  /// Whether floats use all their bits, so that sums round. Else they are small
  /// and whole, and often equal.
  bool hasFullPrecision = false;
  /// Whether a fold may be atomic, and so in any order.
  bool hasAtomics = false;
  /// Whether some offsets and sizes from the device are to be faults. The
  /// evaluator cannot run such a program.
  bool hasBadData = false;
  bool isInScalarRegion = false;
  /// The indices that this region takes.
  std::vector<Position> positions;
  /// Sizes that only the device knows, though they never change. They are those
  /// of an earlier slice, and no tensor that has one is offered.
  Values deviceSizes;
  /// The blocks around the next op.
  int depth = 0;

private:
  std::deque<Variable> variables;
  Values offered;
  size_t firstOfBlock = 0;
  Block *current = nullptr;
};

} // namespace warpfold::test

#endif // WARPFOLD_TEST_DIFFERENTIAL_BUILDER_H
