#include "lib/Conversion/WfToTeams/Tasks/Task.h"

#include "lib/Conversion/WfToTeams/Emitters/Emitters.h"
#include "lib/Conversion/WfToTeams/Tasks/Stretches.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

Task::Task(KernelBody &body)
    : body(body), members(body, Level::Member), epilogue(body, Level::Group),
      parts(body.function.captureGeometry("parts")),
      part(body.function.getBlockId() % parts) {}

// Under a limit, a task may start beyond the end.
std::pair<Index, Index> Task::getTurns(Index count) const {
  Index turns = body.function.captureGeometry("turns");
  Index first = body.function.getBlockId() / parts * turns;
  return {first.min(count), (first + turns).min(count)};
}

std::pair<Index, Index> Task::getMembers() const {
  Index count = body.getCount(body.kernel.getMemberAxes());
  if (parts.is(1))
    return {body.function.index(0), count};
  Index run = body.function.captureGeometry("run");
  return {(part * run).min(count), (part * run + run).min(count)};
}

State Task::complete(Point group, ValueRange results) {
  group.known.map(members.folds.getResults(), results);
  body.place(group, body.kernel.getPartAxis(), {part});
  // With no fold to share, all parts would store the same.
  if (members.folds.empty())
    group.isValid = group.isValid & part.equals(0);
  return epilogue.run(group);
}

void Task::foldGroups(Fill fill) {
  auto [first, end] = getTurns(body.getCount(body.kernel.getGroupAxes()));
  Point whole = body.getOrigin();
  epilogue.folds.bind(whole, foldBatches(epilogue.folds, first, end, fill));
  body.place(whole, body.kernel.getPartAxis(), {body.function.getBlockId()});
  Stage(body, Level::Whole).run(whole);
}

void Task::forEachGroup(function_ref<Values(const Point &)> foldMembers) {
  Axes axes = body.kernel.getGroupAxes();
  if (axes.empty()) {
    complete(body.getOrigin(), foldMembers(body.getOrigin()));
    return;
  }
  foldGroups([&](Index first, Index count, PutState put) {
    forEachPoint(body, body.getOrigin(), axes, first, count, Trips::InOrder,
                 [&](Index number, const Point &group) {
                   put(number, complete(group, foldMembers(group)));
                 });
  });
}

void emit(TasksAttr, KernelBody &body) {
  KernelOp kernel = body.kernel;
  if (kernel.getRank() == 0)
    return;
  Task task(body);
  if (kernel.hasSeveralVectors())
    return foldSeveralVectors(task);
  if (kernel.scans())
    return scanDense(task);
  if (MatrixType matrix = kernel.getMatrixType())
    return matrix.getLayout() == Layout::Packed ? foldPackedTiles(task)
                                                : foldMatrixRows(task);
  if (kernel.getPattern())
    return foldSegments(task);
  hoistIndexTests(kernel);
  foldDenseGroups(task);
}

} // namespace warpfold
