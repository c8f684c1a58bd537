// The policy for sorts. A *pass* orders the members by a digit of their keys,
// in three launches: it counts each digit, sums the counts, and moves the
// members. A CPU takes the whole key for its digit. A GPU takes a byte, from
// the lowest up, for as many as the number of bins has:
//
//   pass(0); if (bins > 2^8) pass(8); if (bins > 2^16) pass(16); ...; search

#include "dialect/Variance.h"
#include "lib/Support/Destinations.h"
#include "lib/Support/KernelDraft.h"
#include "lib/Transforms/Schedule/Policies/Policies.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static constexpr int64_t keyBits = 31, digitBits = 8;

/// A GPU's block has a thread for each digit. With 16 members for each, those
/// of a digit in a tile fill half a cache line on average.
static constexpr unsigned digits = 1 << digitBits, maxUnroll = 16;
/// One block sums a digit's counts over all runs.
static constexpr int64_t maxRuns = 1024;
/// The shared memory of a tile, besides the values: a key and a rank for each
/// member, and the digits' counters.
static constexpr int64_t bytesPerMember = 6, counterBytes = 6 << 10;
/// Shared memory lets an SM hold four blocks that carry a word, and three of
/// the others.
static constexpr unsigned wordRegisters = halfOccupancy, wideRegisters = 80;

/// A CPU's task has a count for each bin, which so many members must pay for.
static constexpr int64_t membersPerCount = 8;
static constexpr int64_t leastTaskMembers = 1 << 15, maxTasks = 64;
/// No two tasks count in one pair of cache lines.
static constexpr int64_t countAlignment = 32;

namespace {
/// What all launches of a sort share.
struct SortLayout {
  Tuning tuning;
  Index digits, run, runs;
  /// Of the table of counts.
  Index rows;
  Index sumBlocks, moveBlocks;
};

/// Gives the key of the member at the current point, and then what it carries.
using GetMember = function_ref<Values(KernelDraft &)>;

class Sort {
public:
  Sort(Scheduler &scheduler, KernelOp kernel)
      : scheduler(scheduler), host(scheduler.host), kernel(kernel),
        b(kernel.getLoc(), kernel), members(scheduler.countMembers(kernel)),
        offsets(getDestination(kernel.getResult(0))),
        bins(Index(host, offsets.getDynamicSizes().front()) - 1),
        layout(scheduler.makesTasks ? layOutTasks() : layOutTiles()) {}

  void inOnePass() {
    Index zero = scheduler.index(0);
    Value table = count([&](KernelDraft &draft) { return copy(draft); }, zero);
    ValueRange summed = sum(table, bins, offsets);
    Values results{summed.back()};
    if (kernel.hasOutput(OutputRole::Sorted))
      results.append(move([&](KernelDraft &draft) { return copy(draft); },
                          summed.front(), kernel.getOutputs().drop_front(),
                          zero, zero));
    replaceKernel(results);
  }

  /// Passes go back and forth between the halves of one buffer, so that the
  /// last, whichever it is, can fill the first half.
  void byDigits() {
    Index later = scheduler.index(0);
    for (int64_t shift = digitBits; shift < keyBits; shift += digitBits)
      later = later + needsPass(shift).select(scheduler.index(1), 0);
    Index length = (later > 0).select(members * 2, members);
    Index base = later % 2 * members;

    Values buffers;
    for (Type type : kernel.getYieldedValues().getTypes())
      buffers.push_back(createVector(type, length));
    buffers =
        pass([&](KernelDraft &draft) { return copy(draft); }, buffers, 0, base);
    for (int64_t shift = digitBits; shift < keyBits; shift += digitBits) {
      Index from = std::exchange(base, members - base);
      auto read = [&](KernelDraft &draft) {
        return load(draft, buffers, from);
      };
      buffers = emitIf(
          {b, needsPass(shift)},
          [&] { return pass(read, buffers, shift, base); }, buffers);
    }
    buffers.front() = search(buffers.front());
    replaceKernel(buffers);
  }

private:
  SortLayout layOutTasks() {
    Index run = members.ceilDiv(maxTasks)
                    .max(bins * membersPerCount)
                    .max(leastTaskMembers);
    Index runs = members.ceilDiv(run).max(1);
    return {{1, 1, 1}, bins.ceilDiv(countAlignment) * countAlignment,
            run,       runs,
            runs,      scheduler.index(1),
            runs};
  }

  SortLayout layOutTiles() {
    int64_t bytes = 0;
    for (Value carried : kernel.getYieldedValues().drop_front())
      bytes += getStorageBytes(carried.getType());
    int64_t room = (maxSharedBytes - counterBytes) / (bytesPerMember + bytes);
    Tuning tuning =
        adjust({digits, 1, std::min<unsigned>(maxUnroll, room / digits),
                bytes > 4 ? wideRegisters : wordRegisters},
               kernel, wishFor(/*unroll=*/0));
    Index tiles = members.ceilDiv(int64_t{digits} * tuning.unroll).max(1);
    Index run = tiles.ceilDiv(maxRuns), runs = tiles.ceilDiv(run);
    Index all = scheduler.index(digits);
    return {tuning, all, run, runs, runs + 1 + tiles, all, tiles};
  }

  /// The user's wishes are for the fold that follows.
  StrategyAttr wishFor(unsigned unroll) {
    return StrategyAttr::get(kernel.getContext(), 0, unroll, 0, std::nullopt, 0,
                             std::nullopt);
  }

  Index needsPass(int64_t shift) { return bins > int64_t{1} << shift; }

  Value createVector(Type type, Value length) {
    return tensor::EmptyOp::create(host, ArrayRef(ShapedType::kDynamic), type,
                                   length);
  }

  /// A member as the kernel computes it.
  Values copy(KernelDraft &draft) {
    IRMapping mapping;
    mapping.map(kernel.getIndices(), draft.getIndices());
    return llvm::map_to_vector(kernel.getYieldedValues(), [&](Value value) {
      return draft.cloneSlice(kernel, value, mapping,
                              [&](const KernelInput &input) {
                                return draft.borrow(input, draft.getAllAxes());
                              });
    });
  }

  /// A member as a pass has left it.
  static Values load(KernelDraft &draft, ValueRange buffers, Value base) {
    Value place =
        Index(draft.body, draft.capture(base)) + draft.getIndices().front();
    return llvm::map_to_vector(buffers, [&](Value buffer) -> Value {
      return tensor::ExtractOp::create(draft.body, draft.capture(buffer),
                                       place);
    });
  }

  static void write(KernelDraft &draft, OutputRole role, Value value,
                    Value destination) {
    auto part = static_cast<int32_t>(draft.getIndices().size());
    draft.addOutput({destination, value, {part}, Value(), role});
  }

  template <typename AttrT>
  KernelOp build(KernelDraft &draft, Index shift, Index base, Index blocks) {
    eraseDeadOps(draft.getBlock());
    KernelOp step = draft.build(b);
    Tuning tuning = layout.tuning;
    if (std::is_same_v<AttrT, SumCountsAttr>)
      tuning.unroll = 1;
    Scheduler::assign(
        step,
        AttrT::get(b.getContext(), tuning.threads, tuning.unroll,
                   tuning.registers),
        {layout.digits, shift, layout.run, layout.runs, base, blocks});
    return step;
  }

  Value count(GetMember getMember, Index shift) {
    KernelDraft draft(kernel.getLoc(), Value(members), 0);
    write(draft, OutputRole::Counts, getMember(draft).front(),
          createVector(b.getI32Type(), layout.rows * layout.digits));
    return build<CountKeysAttr>(draft, shift, scheduler.index(0), layout.runs)
        .getResult(0);
  }

  /// Where the digits are the bins, their sums are the `starts` of those too.
  ValueRange sum(Value table, Index counted, Value starts = {}) {
    KernelDraft draft(kernel.getLoc(), {counted, layout.runs}, memberAxis);
    Value digit = Index(draft.body, draft.getIndices()[groupAxis]).narrow();
    write(draft, OutputRole::Counts, digit, table);
    if (starts)
      write(draft, OutputRole::Bins, digit, starts);
    Index zero = scheduler.index(0);
    return build<SumCountsAttr>(draft, zero, zero, layout.sumBlocks)
        .getResults();
  }

  /// The `destinations` take the last values of a member.
  Values move(GetMember getMember, Value table, ValueRange destinations,
              Index shift, Index base) {
    KernelDraft draft(kernel.getLoc(), Value(members), 0);
    Values member = getMember(draft);
    write(draft, OutputRole::Counts, member.front(), table);
    for (auto [value, destination] : llvm::zip_equal(
             ValueRange(member).take_back(destinations.size()), destinations))
      write(draft, OutputRole::Sorted, value, destination);
    KernelOp step = build<MoveKeysAttr>(draft, shift, base, layout.moveBlocks);
    // Counting has checked the keys.
    for (Operation *op : getBodySlice(member.front()))
      if (auto check = dyn_cast<CheckOp>(op))
        IRRewriter(op).replaceOp(op, check.getCondition());
    return Values(step.getResults().drop_front());
  }

  Values pass(GetMember getMember, ValueRange buffers, int64_t bits,
              Index base) {
    Index shift = scheduler.index(bits);
    Value table = sum(count(getMember, shift), layout.digits).front();
    return move(getMember, table, buffers, shift, base);
  }

  /// A bin starts after all lesser keys, among which -1 is not.
  Value search(Value keys) {
    KernelDraft draft(kernel.getLoc(), offsets.getDynamicSizes(), 0);
    ImplicitLocOpBuilder &body = draft.body;
    Index bin = Index(body, draft.getIndices().front()).narrow();
    Index length = Index(body, draft.capture(members)).narrow();
    Index zero = Index(body, 0).narrow(), one = Index(body, 1).narrow();
    auto findBit = [&](Index turn, const Values &found) {
      Index more = (one << (keyBits - 1) >> turn) | found.front();
      auto probe = [&] {
        Index key(body, tensor::ExtractOp::create(body, draft.capture(keys),
                                                  Value((more - 1).widen())));
        return Values{key.isBelow(bin).select(more, found.front())};
      };
      return emitIf(more <= length, probe, found);
    };
    Value start = emitFor(zero, keyBits, 1, Value(zero), findBit).front();
    draft.addOutput({offsets, start, draft.getAllAxes(), Value()});
    KernelOp map = draft.build(b);
    Value result = map.getResult(0);
    // The searches of a batch would wait for memory one after the other.
    Scheduler(map, wishFor(/*unroll=*/1)).schedule(map);
    return result;
  }

  void replaceKernel(ValueRange results) {
    kernel.replaceAllUsesWith(results);
    kernel.erase();
  }

  Scheduler &scheduler;
  ImplicitLocOpBuilder &host;
  KernelOp kernel;
  /// Emits the launches.
  ImplicitLocOpBuilder b;
  Index members;
  tensor::EmptyOp offsets;
  Index bins;
  SortLayout layout;
};
} // namespace

bool sortByCounting(Scheduler &scheduler, KernelOp kernel) {
  if (!kernel.sorts())
    return false;
  Sort sort(scheduler, kernel);
  if (scheduler.makesTasks)
    sort.inOnePass();
  else
    sort.byDigits();
  return true;
}

} // namespace warpfold
