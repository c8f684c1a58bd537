#include "lib/Conversion/WfToGpu/Runs.h"

#include "lib/Conversion/WfToGpu/BlockFold.h"
#include "lib/Conversion/WfToGpu/GridFold.h"
#include "lib/Conversion/WfToGpu/Stage.h"
#include "lib/Conversion/WfToGpu/Warp.h"
#include "lib/Support/Geometry.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

State completeGroup(KernelBody &body, Folds &folds, Index group,
                    ValueRange state, Index isValid, const State &outer) {
  Point point = body.getOrigin();
  body.place(point, groupAxis, {group});
  point.isValid = isValid;
  folds.bind(point, state);
  return Stage(body, Level::Group).run(point, outer);
}

bool hasPartials(KernelOp kernel) {
  return !getOutputs(kernel, Level::Run).empty();
}

void storePartial(KernelBody &body, Index position, Index group,
                  ValueRange state) {
  Values values(state);
  values.push_back(group);
  for (auto [output, value] :
       llvm::zip(getOutputs(body.kernel, Level::Run), values))
    body.function.captureBuffer(output.destination).store(value, {position});
}

namespace {
/// Each warp scans a window of 32 partials, and completes the runs that end
/// among its own: the last `runsPerWarp`. So only a long run has it look
/// further back.
class RunFolds {
public:
  explicit RunFolds(KernelBody &body)
      : body(body), function(body.function), members(body, Level::Member),
        single(body, memberAxis, 1),
        labels(function.captureBuffer(body.kernel.getPattern())),
        count(body.getCount(memberAxis)),
        lane(function.getThreadId() % warpSize),
        window(function.getGlobalWarp() * runsPerWarp - overlap) {}

  void emit() {
    function.allowRegisters(64);
    Index groups = body.getCount(groupAxis);
    State outer = startGroups(body);
    auto completeRuns = [&] {
      Index position = window + lane, label = getLabel(position),
            first = getLabel(window);
      Index starts = label.differs(getLabel(position - 1));
      Index ends = (lane >= overlap) & (position < count) & (label < groups) &
                   ((position + 1).equals(count) |
                    label.differs(getLabel(position + 1)));
      Chunk own{getPartial(position, (position >= 0) & (position < count))};
      State state = scanWarp(function, members.folds,
                             fold(own, members.folds.getIdentity()), starts);

      // Only the first run can have begun in an earlier window.
      auto addEarlier = [&] {
        State earlier = foldBackwards(first);
        return emitIf(
            label.equals(first),
            [&] { return members.folds.combine(earlier, state); }, state);
      };
      state =
          emitIf(ballot(ends & label.equals(first)).differs(0) & (window > 0),
                 addEarlier, state);
      return completeGroup(body, members.folds, label, state, ends, outer);
    };
    outer =
        emitIf((window + overlap < count) & (groups > 0), completeRuns, outer);
    if (!outer.empty())
      finishGroups(body, outer, getPart());
  }

private:
  static constexpr int64_t overlap = warpSize - runsPerWarp;

  /// These blocks' partials follow those of the first kernel.
  Index getPart() {
    Value all = getOutputs(body.kernel, Level::Whole).front().destination;
    return function.captureBuffer(all).getLength() -
           function.capture(body.kernel.getBlocks()) + function.getBlockId();
  }

  Index getLabel(Index position) {
    return {body.builder, labels.load({position.clamp(0, count - 1)})};
  }

  Point getPartial(Index position, Index isValid) {
    Point point = body.getOrigin();
    body.place(point, memberAxis, {position});
    point.isValid = isValid;
    return point;
  }

  State fold(MutableArrayRef<Chunk> chunks, const State &state) {
    single.load(chunks, members.getValues());
    return members.run(single, chunks, state);
  }

  /// The partials of `group` before the window, folded, in all lanes.
  State foldBackwards(Index group) {
    Values state = members.folds.getIdentity();
    state.push_back(window);
    state = emitDoWhile(body.builder, state, [&](Values folded) {
      Index end(body.builder, folded.pop_back_val());
      SmallVector<Chunk, 0> chunks;
      for (unsigned i = 0; i < body.kernel.getStrategyAttr().getUnroll(); ++i) {
        end = end - warpSize;
        chunks.push_back(
            {getPartial(end + lane, (end + lane >= 0) &
                                        getLabel(end + lane).equals(group))});
      }
      folded = fold(chunks, folded);
      folded.append({end, ballot(chunks.back().front().isValid).equals(-1)});
      return folded;
    });
    state.pop_back();
    state = foldWarp(function, members.folds, state);
    return shuffle(function, state, gpu::ShuffleMode::IDX, 0);
  }

  KernelBody &body;
  DeviceFunction &function;
  Stage members;
  Chunking single;
  const Buffer &labels;
  Index count, lane, window;
};
} // namespace

void emitRunFolds(KernelBody &body) { RunFolds(body).emit(); }

} // namespace warpfold
