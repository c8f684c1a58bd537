// Dense kernels, whose vectors follow the axis that is adjacent in memory,
// unless that is short.

#include "lib/Conversion/WfToTeams/Tasks/Task.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// Whether the members are only folded, by a body short enough to repeat.
static bool isPlainFold(Task &task) {
  return task.body.schedule.getUnroll() >= 4 && !task.members.folds.empty() &&
         task.body.kernel.getOutputsAt(Level::Member).empty();
}

/// Whether the two lowest levels of the tree stay in registers. Checks need
/// stretches more, which take one point at a time.
static bool takesQuads(Task &task) {
  return isPlainFold(task) && !task.body.faults.takesNotes();
}

/// Vectors run along a group.
static void foldRows(Task &task) {
  KernelBody &body = task.body;
  Folds &folds = task.members.folds;
  auto [begin, end] = task.getMembers();
  ArrayRef<int32_t> axes = body.kernel.getMemberAxes();
  task.forEachGroup([&](const Point &group) {
    auto fill = [&](Index first, Index count, PutState put) {
      forEachPoint(body, group, axes, first, count, Trips::Independent,
                   [&](Index number, const Point &member) {
                     put(number, task.members.run(member));
                   });
    };
    auto getTerm = [&](Index position) {
      Point member = group;
      body.place(member, axes, {position});
      return task.members.run(member);
    };
    return folds.complete(axes.size() == 1 && takesQuads(task)
                              ? foldQuads(folds, begin, end, getTerm)
                              : foldBatches(folds, begin, end, fill));
  });
}

/// Vectors run across the groups, which have up to 2^`bits` members.
static void foldColumns(Task &task, unsigned bits) {
  KernelBody &body = task.body;
  Folds &folds = task.members.folds;
  Axes groupAxes = body.kernel.getGroupAxes();
  ArrayRef<int32_t> memberAxes = body.kernel.getMemberAxes();
  Index zero = body.function.index(0);
  auto [begin, end] = task.getMembers();

  task.foldGroups([&](Index first, Index count, PutState put) {
    LaneStack stack(folds, body.schedule.getVector(), count, bits);
    // Takes the members from `from` up to `to`, `size` at a time.
    auto take = [&](int64_t size, Index from, Index to, ValueRange progress) {
      return emitFor(
          from, to, size, progress, [&](Index position, Values before) {
            markInterruptible(body, body.schedule.getVector());
            Index level(body.builder, before.front());
            auto places = llvm::map_to_vector(llvm::seq(size), [&](int64_t i) {
              return delinearize(position + i, body.getExtents(memberAxes));
            });
            Point base = body.getOrigin();
            if (size == 1)
              body.place(base, memberAxes, places.front());
            forEachPoint(
                body, base, groupAxes, first, count, Trips::Independent,
                [&](Index lane, const Point &group) {
                  auto terms =
                      llvm::map_to_vector<1>(places, [&](ValueRange place) {
                        Point member = group;
                        body.place(member, memberAxes, place);
                        return task.members.run(member);
                      });
                  stack.store(folds.combineAll(terms), level, lane);
                });
            before.front() = stack.merge(level, (position - begin) / size,
                                         position + size >= end);
            return before;
          });
    };
    if (body.kernel.hasAdjacentGroups() && takesQuads(task)) {
      Index rest = end - (end - begin) % 4;
      take(1, rest, end, take(4, begin, rest, {zero}));
    } else {
      take(1, begin, end, {zero});
    }
    forEachPoint(body, body.getOrigin(), groupAxes, first, count,
                 Trips::Independent, [&](Index lane, const Point &group) {
                   Values results = folds.complete(stack.load(zero, lane));
                   put(lane, task.complete(group, results));
                 });
  });
}

void foldDenseGroups(Task &task) {
  KernelBody &body = task.body;
  KernelOp kernel = body.kernel;
  if (kernel.hasAdjacentGroups())
    return foldColumns(task, turnBits);
  if (kernel.getGroupAxes().empty() || !isPlainFold(task))
    return foldRows(task);
  // Up to 2^`fewBits` members fill too few vectors, or too short a stretch.
  unsigned fewBits = body.faults.takesNotes() ? 5 : 4;
  emitEither(
      body.getCount(kernel.getMemberAxes()) <= 1 << fewBits,
      [&] { foldColumns(task, fewBits); }, [&] { foldRows(task); });
}

} // namespace warpfold
