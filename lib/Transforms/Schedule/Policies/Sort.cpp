// The policy for sorts. A *pass* orders the members by a digit of their keys,
// in three launches: it counts each digit, sums the counts, and moves the
// members. A CPU takes the whole key for its digit. A GPU takes a pass for each
// byte of the number of bins, and shares the bits evenly, from the lowest up:
//
//   pass(0); if (bins > 2^8) { pass(1); if (bins > 2^16) pass(2); ...; search }

#include "dialect/Variance.h"
#include "lib/Support/Destinations.h"
#include "lib/Support/KernelDraft.h"
#include "lib/Transforms/Schedule/Policies/Bins.h"
#include "lib/Transforms/Schedule/Policies/Policies.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static constexpr int64_t digitBits = 8, maxPasses = 4;

/// A GPU's block has a thread for each digit. The longer a tile, the fewer
/// cache lines it writes in part: 2^26 floats went into 2^20 bins in 1731 us
/// with 20 members a thread, and in 1684 with 28.
static constexpr unsigned digits = 1 << digitBits, leastLoads = 4,
                          maxUnroll = 28;
/// One block sums a digit's counts over all runs.
static constexpr int64_t maxRuns = 1024;
/// The shared memory of a tile, besides the values: a key for each
/// member, and the digits' counters.
static constexpr int64_t bytesPerMember = 4, counterBytes = 6 << 10;
/// Two blocks for an SM. With 16 members a thread, three blocks took 2277 us,
/// and four, whose registers spilled, 2780.
static constexpr unsigned registers = 128;

/// 2^16 floats went into 2^24 bins in 246 us, and in 376 without marks.
static constexpr int64_t maxUnmarkedBins = 1 << 17, binsPerMark = 64;

/// One less than the `offsets`, by the name that `explain` knows if there is
/// one.
static Index countBins(ImplicitLocOpBuilder &host, tensor::EmptyOp offsets) {
  Value length = offsets.getDynamicSizes().front();
  auto sum = length.getDefiningOp<arith::AddIOp>();
  return sum && isOneInteger(sum.getRhs()) ? Index(host, sum.getLhs())
                                           : Index(host, length) - 1;
}

namespace {
/// What all launches of a sort share.
struct SortLayout {
  Tuning tuning;
  /// Of a digit.
  Index bits;
  Index digits, loads, run, runs;
  /// Of the table of counts.
  Index rows, pitch;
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
        bins(countBins(host, offsets)),
        layout(scheduler.makesTasks ? layOutTasks() : layOutTiles()) {}

  void inOnePass() {
    Index zero = scheduler.index(0);
    Value table = count([&](KernelDraft &draft) { return copy(draft); },
                        createTable(), zero);
    ValueRange summed = sum(table, bins, offsets);
    Values results(1);
    if (kernel.hasOutput(OutputRole::Sorted))
      results =
          move([&](KernelDraft &draft) { return copy(draft); }, summed.front(),
               kernel.getOutputs().drop_front(), zero, zero);
    results.front() = summed.back();
    replaceKernel(results);
  }

  /// Passes go back and forth between the halves of one buffer, so that the
  /// last, whichever it is, can fill the first half.
  void byDigits() {
    Index passes = countPasses();
    Index length = (passes > 1).select(members * 2, members);
    Index base = (passes - 1) % 2 * members;
    Values buffers{createTable()};
    for (Type type : kernel.getYieldedValues().getTypes())
      buffers.push_back(createVector(
          type, buffers.size() == 1 ? needsPass(1).select(length, 0) : length));
    Values results = pass([&](KernelDraft &draft) { return copy(draft); },
                          buffers, 0, base, offsets);

    auto emitLaterPasses = [&] {
      buffers = ValueRange(results).drop_back();
      for (int64_t number = 1; number < maxPasses; ++number) {
        Index from = std::exchange(base, members - base);
        auto read = [&](KernelDraft &draft) {
          return load(draft, ValueRange(buffers).drop_front(), from);
        };
        auto emitPass = [&] { return pass(read, buffers, number, base); };
        buffers = number == 1
                      ? emitPass()
                      : emitIf({b, needsPass(number)}, emitPass, buffers);
      }
      Values later(ValueRange(buffers).drop_front(2));
      later.push_back(search(buffers[1], results.back()));
      return later;
    };
    results = emitIf({b, needsPass(1)}, emitLaterPasses,
                     ValueRange(results).drop_front(2));
    std::ranges::rotate(results, results.end() - 1);
    replaceKernel(results);
  }

private:
  SortLayout layOutTasks() {
    TaskTables tables(members, bins);
    return {{1, 1, 1},          scheduler.index(0), tables.pitch,
            scheduler.index(1), tables.run,         tables.tasks,
            tables.tasks,       tables.pitch,       scheduler.index(1),
            tables.tasks};
  }

  SortLayout layOutTiles() {
    int64_t bytes = 0;
    for (Value carried : kernel.getYieldedValues().drop_front())
      bytes += getStorageBytes(carried.getType());
    int64_t room = (maxSharedBytes - counterBytes) / (bytesPerMember + bytes);
    Tuning tuning = adjust(
        {digits, 1, std::min<unsigned>(maxUnroll, room / digits), registers},
        kernel, wishForUnroll(b.getContext(), 0));
    // Few members take shorter tiles, as far as that needs no launch for sums:
    // 2^14 floats went into 2348 bins in 24.5 us, and in 28.6 by whole tiles.
    Index loads =
        members.ceilDiv(digits * fewRuns).max(leastLoads).min(tuning.unroll);
    Index tiles = members.ceilDiv(loads * digits).max(1);
    Index run = tiles.ceilDiv(maxRuns), runs = tiles.ceilDiv(run);
    Index all = scheduler.index(digits);
    // Fewer digits make longer runs of each: 2^26 floats went into 4000 bins in
    // 1367 us by 6 bits and 6, and in 1719 by 8 and 4.
    Index zeros(host,
                host.createOrFold<math::CountLeadingZerosOp>(bins.max(2) - 1));
    Index bits = (scheduler.index(64) - zeros).ceilDiv(countPasses());
    return {tuning, bits, scheduler.index(1) << bits, loads,
            run,    runs, runs + 1 + tiles,           all,
            all,    tiles};
  }

  Index needsPass(int64_t number) {
    return bins > int64_t{1} << number * digitBits;
  }

  Index countPasses() {
    Index passes = scheduler.index(1);
    for (int64_t number = 1; number < maxPasses; ++number)
      passes = passes + needsPass(number).select(scheduler.index(1), 0);
    return passes;
  }

  Value createVector(Type type, Value length) {
    return tensor::EmptyOp::create(host, ArrayRef(ShapedType::kDynamic), type,
                                   length);
  }

  Value createTable() {
    return createVector(b.getI32Type(), layout.rows * layout.pitch);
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
    Scheduler::assign(step,
                      AttrT::get(b.getContext(), tuning.threads, tuning.unroll,
                                 tuning.registers),
                      {layout.digits, shift, layout.loads, layout.run,
                       layout.runs, base, blocks});
    return step;
  }

  Value count(GetMember getMember, Value table, Index shift) {
    KernelDraft draft(kernel.getLoc(), Value(members), 0);
    write(draft, OutputRole::Counts, getMember(draft).front(), table);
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

  /// The `destinations` take the last values of a member. Returns the table
  /// too, first.
  Values move(GetMember getMember, Value table, ValueRange destinations,
              Index shift, Index base, Value starts = {}) {
    KernelDraft draft(kernel.getLoc(), Value(members), 0);
    Values member = getMember(draft);
    write(draft, OutputRole::Counts, member.front(), table);
    for (auto [value, destination] : llvm::zip_equal(
             ValueRange(member).take_back(destinations.size()), destinations))
      write(draft, OutputRole::Sorted, value, destination);
    if (starts)
      write(draft, OutputRole::Bins, member.front(), starts);
    KernelOp step = build<MoveKeysAttr>(draft, shift, base, layout.moveBlocks);
    // Counting has checked the keys.
    for (Operation *op : getBodySlice(member.front()))
      if (auto check = dyn_cast<CheckOp>(op))
        IRRewriter(op).replaceOp(op, check.getCondition());
    return Values(step.getResults());
  }

  /// Its `buffers` are the table, the keys and the values. If it is the only
  /// pass, it fills in the `starts` of the bins.
  Values pass(GetMember getMember, ValueRange buffers, int64_t number,
              Index base, Value starts = {}) {
    Index shift = layout.bits * number;
    Value counts = count(getMember, buffers.front(), shift);
    Values table = emitIf(
        {b, layout.runs > fewRuns},
        [&] { return Values(sum(counts, layout.pitch)); }, counts);
    return move(getMember, table.front(), buffers.drop_front(), shift, base,
                starts);
  }

  /// Where `bin` starts among the sorted `keys` from `low` up to `high`: after
  /// all lesser keys, among which -1 is not.
  static Value findStart(KernelDraft &draft, Value keys, Index bin, Index low,
                         Index high) {
    // A fault would end a loop early if its trips were not constant.
    constexpr int64_t bitsAtOnce = 4, turns = 32 / bitsAtOnce;
    ImplicitLocOpBuilder &body = draft.body;
    Index zero = Index(body, 0).narrow();
    auto tryStep = [&](Index step, Index found) {
      auto probe = [&] {
        Index more = found + step;
        Index key(body, tensor::ExtractOp::create(body, draft.capture(keys),
                                                  Value((more - 1).widen())));
        return Values{key.isBelow(bin).select(more, found)};
      };
      return emitIf(!(high - found).isBelow(step), probe, Value(found));
    };
    auto findBits = [&](Index turn, Values found) {
      Index least = (zero + 1) << (zero + (turns - 1) - turn) * bitsAtOnce;
      auto tryEach = [&] {
        Values better = found;
        for (int64_t bit = bitsAtOnce - 1; bit >= 0; --bit)
          better = tryStep(least << bit, {body, better.front()});
        return better;
      };
      return emitIf(least <= high - low, tryEach, found);
    };
    return emitFor(zero, turns, 1, Value(low), findBits).front();
  }

  /// Stores what `find` gives for each element of `destination`.
  Value buildSearch(Value destination, Index length,
                    function_ref<Value(KernelDraft &, Index)> find) {
    KernelDraft draft(kernel.getLoc(), Value(length), 0);
    Value start = find(draft, {draft.body, draft.getIndices().front()});
    draft.addOutput({destination, start, draft.getAllAxes(), Value()});
    KernelOp map = draft.build(b);
    Value result = map.getResult(0);
    // The searches of a batch would wait for memory one after the other.
    Scheduler(map, wishForUnroll(b.getContext(), 1)).schedule(map);
    return result;
  }

  /// Among many bins, every so many are *marks*, which are searched for first.
  Value search(Value keys, Value starts) {
    auto getWhole = [&](KernelDraft &draft) {
      return Values{Index(draft.body, 0).narrow(),
                    Index(draft.body, draft.capture(members)).narrow()};
    };
    auto findIn = [&](KernelDraft &draft, Index bin, ValueRange range) {
      return findStart(draft, keys, bin.narrow(), {draft.body, range[0]},
                       {draft.body, range[1]});
    };
    Index hasMarks = bins > maxUnmarkedBins;
    Index count = bins / binsPerMark + 2;
    Value marks = createVector(b.getI32Type(), count);
    auto findMark = [&](KernelDraft &draft, Index mark) {
      return findIn(draft, mark * binsPerMark, getWhole(draft));
    };
    marks =
        emitIf(
            {b, hasMarks},
            [&] { return Values{buildSearch(marks, count, findMark)}; }, marks)
            .front();
    return buildSearch(starts, bins + 1, [&](KernelDraft &draft, Index bin) {
      auto readMarks = [&] {
        return llvm::map_to_vector(llvm::seq(2), [&](int next) -> Value {
          return tensor::ExtractOp::create(draft.body, draft.capture(marks),
                                           Value(bin / binsPerMark + next));
        });
      };
      Index isMarked = Index(draft.body, draft.capture(bins)) > maxUnmarkedBins;
      return findIn(draft, bin, emitIf(isMarked, readMarks, getWhole(draft)));
    });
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
