#include "lib/Conversion/WfToTeams/Tasks/CountingSort.h"

#include "lib/Conversion/WfToTeams/Tasks/VectorLoops.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static const Buffer &getOutput(KernelBody &body, unsigned number) {
  return body.function.captureBuffer(body.kernel.getOutputs()[number]);
}

static Index getOwnRow(DeviceFunction &function) {
  return function.getBlockId() * function.captureGeometry("digits");
}

void forEachOfRun(KernelBody &body, function_ref<void(Point &)> visit) {
  constexpr int64_t batch = 4096;
  Index run = body.function.captureGeometry("run");
  Index first = body.function.getBlockId() * run,
        end = (first + run).min(body.getCount(0));
  emitFor(first, end, batch, {}, [&](Index start, const Values &) {
    markInterruptible(body, batch);
    forEachPoint(body, body.getOrigin(), 0, start, (end - start).min(batch),
                 Trips::InOrder, [&](Index, Point &member) { visit(member); });
    return Values();
  });
}

/// Adds each member of the task to the entry for its key, in order. `visit`
/// gets what that held before.
static void countMembers(KernelBody &body,
                         function_ref<void(Point &, Index)> visit) {
  const Buffer &table = getOutput(body, 0);
  Index row = getOwnRow(body.function);
  forEachOfRun(body, [&](Point &member) {
    Index key(body.builder,
              body.evaluate(body.kernel.getOutput(0).yielded, member).front());
    emitIf(expect(key >= 0, true), [&] {
      Index entry = row + key.widen(),
            before(body.builder, table.load({entry}));
      table.store(before + 1, {entry});
      visit(member, before.widen());
    });
  });
}

void countKeysInTask(KernelBody &body) {
  DeviceFunction &function = body.function;
  Index row = getOwnRow(function);
  emitFor(row, row + function.captureGeometry("digits"), 1, {},
          [&](Index entry, const Values &) {
            getOutput(body, 0).store(function.word(0), {entry});
            return Values();
          });
  countMembers(body, [](Point &, Index) {});
}

void sumCountsInTask(KernelBody &body) {
  DeviceFunction &function = body.function;
  const Buffer &table = getOutput(body, 0), &offsets = getOutput(body, 1);
  Index bins = body.getCount(groupAxis),
        pitch = function.captureGeometry("digits");
  auto sumBin = [&](Index bin, const Values &start) {
    offsets.store(start.front(), {bin});
    return emitFor(bin, body.getCount(memberAxis) * pitch, pitch, start,
                   [&](Index entry, const Values &before) {
                     Index count(body.builder, table.load({entry}));
                     table.store(before.front(), {entry});
                     return Values{count + before.front()};
                   });
  };
  Values end = emitFor(function.index(0), bins, 1, {function.word(0)}, sumBin);
  offsets.store(end.front(), {bins});
}

void moveKeysInTask(KernelBody &body) {
  countMembers(body, [&](Point &member, Index place) {
    Values values = body.evaluate(body.kernel.getYieldedValues(), member);
    for (unsigned number = 1; number < values.size(); ++number)
      getOutput(body, number).store(values[number], {place});
  });
}

} // namespace warpfold
