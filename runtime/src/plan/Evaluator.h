// Interprets a plan's expressions and statements. It launches nothing, but
// writes the launches down, so that a refusal always comes before the first.

#ifndef WARPFOLD_RUNTIME_PLAN_EVALUATOR_H
#define WARPFOLD_RUNTIME_PLAN_EVALUATOR_H

#include "plan/Work.h"

namespace warpfold::runtime {

class Evaluator {
public:
  /// Each of `values` must have its operand's type by the time that it is read.
  Evaluator(const Function &function, std::span<const wf_value *const> values,
            std::pmr::memory_resource &arena);

  int64_t evaluate(const Expression &expression) const;

  void runSetup() { run(function.setup); }
  /// The work lives in the arena.
  Work runBody(size_t scratchBytes);

private:
  int64_t evaluateOperator(const Expression &expression) const;
  uint64_t evaluate(const Parameter &parameter) const;
  uint64_t evaluateFlags(const While &loop) const;

  void run(const Statements &statements);
  void run(const Let &let);
  void run(const Require &require);
  void run(const If &branch);
  void run(const Launch &launch);
  void run(const While &loop);

  const Function &function;
  std::span<const wf_value *const> values;
  std::pmr::polymorphic_allocator<> allocator;
  std::pmr::vector<int64_t> variables;
  Work work;
  bool isInLaterTurn = false;
};

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_PLAN_EVALUATOR_H
