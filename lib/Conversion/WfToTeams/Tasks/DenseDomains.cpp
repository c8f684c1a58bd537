// Dense kernels, whose vectors follow the axis that is adjacent in memory.

#include "lib/Conversion/WfToTeams/Tasks/Task.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

void foldDenseRows(Task &task) {
  KernelBody &body = task.body;
  Folds &folds = task.members.folds;
  auto [begin, end] = task.getMembers();
  ArrayRef<int32_t> axes = body.kernel.getMemberAxes();
  // Two levels in registers save stores, unless outputs must be shuffled too.
  bool takesQuads = axes.size() == 1 && body.schedule.getUnroll() >= 4 &&
                    !folds.empty() &&
                    body.kernel.getOutputsAt(Level::Member).empty();
  task.forEachGroup([&](const Point &group) {
    auto fill = [&](Index first, Index count, PutState put) {
      forEachPoint(body, group, axes, first, count, Trips::Independent,
                   [&](Index number, const Point &member) {
                     put(number, task.members.run(member));
                   });
    };
    auto fillQuads = [&](Index first, Index count, PutState put) {
      emitLoop(body, count, Trips::Independent, [&](Index quad) {
        SmallVector<State> terms;
        for (int64_t i = 0; i < 4; ++i) {
          Point member = group;
          body.place(member, axes, {first + quad * 4 + i});
          terms.push_back(task.members.run(member));
        }
        put(quad, folds.combineAll(terms));
      });
    };
    return folds.complete(foldBatches(folds, begin, end, fill,
                                      takesQuads ? Fill(fillQuads) : nullptr));
  });
}

void foldDenseColumns(Task &task) {
  KernelBody &body = task.body;
  Folds &folds = task.members.folds;
  Axes groupAxes = body.kernel.getGroupAxes();
  ArrayRef<int32_t> memberAxes = body.kernel.getMemberAxes();
  Index zero = body.function.index(0);
  auto [begin, end] = task.getMembers();

  task.foldGroups([&](Index first, Index count, PutState put) {
    LaneStack stack(folds, body.schedule.getVector(), count);
    auto takeMember = [&](Index position, const Values &before) -> Values {
      Index level(body.builder, before.front());
      Point base = body.getOrigin();
      body.place(base, memberAxes,
                 delinearize(position, body.getExtents(memberAxes)));
      forEachPoint(body, base, groupAxes, first, count, Trips::Independent,
                   [&](Index lane, const Point &member) {
                     stack.store(task.members.run(member), level, lane);
                   });
      return {stack.merge(level, position - begin, position + 1 >= end)};
    };
    emitFor(begin, end, 1, {zero}, takeMember);
    forEachPoint(body, body.getOrigin(), groupAxes, first, count,
                 Trips::Independent, [&](Index lane, const Point &group) {
                   Values results = folds.complete(stack.load(zero, lane));
                   put(lane, task.complete(group, results));
                 });
  });
}

} // namespace warpfold
