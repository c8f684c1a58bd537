// A block scans its part a tile at a time, and holds the tile's prefixes in
// registers while each layer puts its subtrees before them:
//
//   rows      vector, lanes of a warp, loads, warps, earlier tiles and parts
//   columns   loads, threads, earlier tiles and parts

#include "lib/Conversion/WfToTeams/Emitters/Emitters.h"
#include "lib/Conversion/WfToTeams/Scans.h"
#include "lib/Support/Geometry.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// Cuts `values` into so many equal `pieces`.
static SmallVector<Values> cut(ValueRange values, size_t pieces) {
  size_t size = values.size() / pieces;
  return llvm::map_to_vector(llvm::seq(pieces), [&](size_t piece) {
    return Values(values.slice(piece * size, size));
  });
}

/// Of a matrix of states, row after row.
static Values transpose(ValueRange states, size_t rows, size_t columns) {
  SmallVector<Values> each = cut(states, rows * columns);
  Values transposed;
  for (size_t column = 0; column < columns; ++column)
    for (size_t row = 0; row < rows; ++row)
      transposed.append(each[row * columns + column]);
  return transposed;
}

/// All threads of the block take part, or those of a warp if it `isInWarp`.
static Run scanTeam(Scans &scans, const Run &run, Index spacing, Index span,
                    bool isInWarp) {
  if ((span <= spacing).isTrue())
    return run;
  ImplicitLocOpBuilder &b = scans.body.builder;
  Values states = run.total;
  states.append(run.prefixes);
  State neutral = scans.getNeutral();
  auto scan = TeamScanOp::create(b, ValueRange(states).getTypes(),
                                 spacing.narrow(), span.narrow(), run.total,
                                 run.prefixes, isInWarp, scans.isCommutative());

  OpBuilder::InsertionGuard guard(b);
  Block *combiner = b.createBlock(&scan.getRegion());
  for (Value value : llvm::concat<Value>(neutral, neutral))
    combiner->addArgument(value.getType(), b.getLoc());
  SmallVector<Values> both = cut(combiner->getArguments(), 2);
  YieldOp::create(b, scans.prepend(both.front(), both.back()));
  return {scan.getResults().take_front(run.total.size()),
          scan.getResults().drop_front(run.total.size())};
}

namespace {
class TileScanner {
public:
  TileScanner(PrefixesAttr schedule, KernelBody &body);

  void emit();

private:
  /// Where a load starts, with groups and members numbered row-major.
  struct Place {
    Index group, member;
  };
  using VisitBatch = function_ref<Values(Chunking &, MutableArrayRef<Chunk>)>;

  Place locate(int64_t load);
  Values withBatch(Index start, VisitBatch visit);
  Run scanRows(const Run &vectors);
  Values prependParts(const Values &prefixes, const State &held);
  State holdCarries();
  void store(Index start, ValueRange prefixes);

  KernelBody &body;
  DeviceFunction &function;
  Scans scans;
  const bool isColumns;
  const int64_t vector, unroll;
  const Axes groupAxes, memberAxes;
  const Index lanes, loads, parts;
  /// The launch before has left its last data in the cache, so blocks start
  /// from the end.
  const Index block;
  const Index part;
  /// The members that a tile has of a group.
  const Index length;
};
} // namespace

// Rounding a power of two up to one shows LLVM that dividing is shifting.
TileScanner::TileScanner(PrefixesAttr schedule, KernelBody &body)
    : body(body), function(body.function), scans(body),
      isColumns(body.kernel.hasAdjacentGroups()), vector(schedule.getVector()),
      unroll(schedule.getUnroll()), groupAxes(body.kernel.getGroupAxes()),
      memberAxes(body.kernel.getMemberAxes()),
      lanes(function.captureGeometry("lanes").narrow().bitCeil()),
      loads(function.captureGeometry("loads").narrow()),
      parts(function.captureGeometry("parts").narrow()),
      block((function.captureGeometry("blocks") - 1 - function.getBlockId())
                .narrow()),
      part(groupAxes.empty() ? block : block % parts),
      length((lanes * loads * (isColumns ? 1 : vector)).bitCeil()) {}

/// In the first tile of a group.
TileScanner::Place TileScanner::locate(int64_t load) {
  Index thread = function.getThreadId().narrow();
  Index threads = function.word(function.threads);
  Index row = (block / parts).widen();
  if (isColumns) {
    Index teams = (threads / lanes).bitCeil();
    return {(row * teams.widen() + (thread % teams).widen()) * vector,
            thread / teams * unroll + load};
  }
  Index lane = function.getLane();
  Index offset = ((thread - lane) * unroll + lane + load * warpSize) * vector;
  if (groupAxes.empty())
    return {function.index(0), offset};
  return {row * (threads * unroll * vector / length).widen() +
              (offset / length).widen(),
          offset % length};
}

/// Visits the thread's points in the tile at `start`, as vectors if they are.
Values TileScanner::withBatch(Index start, VisitBatch visit) {
  ArrayRef<int32_t> inner = isColumns ? groupAxes : memberAxes,
                    outer = isColumns ? memberAxes : groupAxes;
  Index innerCount = body.getCount(inner), outerCount = body.getCount(outer);
  Chunking chunking(body, inner, vector), elements(body, {}, 1);
  auto getChunks = [&](Chunking &chosen) {
    SmallVector<Chunk, 0> chunks;
    for (int64_t load = 0; load < unroll; ++load) {
      Place place = locate(load);
      Index across = place.group, along = start + place.member.widen();
      if (isColumns)
        std::swap(across, along);
      Point base = body.getOrigin();
      body.place(base, outer, delinearize(across, body.getExtents(outer)));
      base.isValid = across < outerCount;
      chunks.push_back(
          chosen.getChunk(base, along, getRemaining(along, innerCount)));
    }
    return chunks;
  };
  auto takeVectors = [&] {
    Chunking vectors = chunking;
    vectors.assumeVectors();
    SmallVector<Chunk, 0> chunks = getChunks(vectors);
    return visit(vectors, chunks);
  };
  auto takeElements = [&] {
    SmallVector<Chunk, 0> chunks = getChunks(chunking);
    return visit(elements, chunks);
  };
  if (vector == 1)
    return takeElements();

  auto inputs = llvm::filter_to_vector(
      body.kernel.getAllInputs(),
      [](const KernelInput &input) { return input.subscripts.has_value(); });
  Index end = isColumns ? locate(0).group + vector : start + length.widen();
  return emitIf((chunking.isDivisible() | (end <= innerCount)) &
                    chunking.allHoldVectors(
                        inputs, body.kernel.getOutputsAt(Level::Member)),
                takeVectors, takeElements);
}

/// `vectors` has a copy for each load. The result has one, and the prefixes of
/// one load after those of the other.
Run TileScanner::scanRows(const Run &vectors) {
  Run warp = scanTeam(scans, vectors, function.word(1), lanes, true);
  Values byLoad = transpose(warp.prefixes,
                            warp.prefixes.size() / warp.total.size(), unroll);
  SmallVector<Run> runs;
  for (auto [total, prefixes] :
       llvm::zip(cut(warp.total, unroll), cut(byLoad, unroll)))
    runs.push_back({total, prefixes});
  return scanTeam(scans, scans.join(runs, loads), function.word(warpSize),
                  lanes, false);
}

/// A row in parts has its blocks to itself. So each lane of a warp can fetch
/// the carry for one bit, while the first tile is on its way.
State TileScanner::holdCarries() {
  if (isColumns || !scans.hasCarries())
    return {};
  Index bit = function.getLane();
  Point row = body.getOrigin();
  body.place(row, groupAxes,
             delinearize(locate(0).group, body.getExtents(groupAxes)));
  return emitIf(((scans.getCarryBits(part) >> bit) & 1).differs(0),
                [&] { return scans.loadCarry(row, part, bit); },
                scans.getNeutral());
}

Values TileScanner::prependParts(const Values &prefixes, const State &held) {
  if (!scans.hasCarries())
    return prefixes;
  auto getCarry = [&](Index bit) {
    State carry;
    for (Value value : held)
      carry.push_back(BroadcastOp::create(body.builder, value, bit));
    if (!isColumns)
      return carry;
    Index first = locate(0).group;
    for (const Point &group :
         Chunking(body, groupAxes, vector)
             .getChunk(body.getOrigin(), first,
                       getRemaining(first, body.getCount(groupAxes))))
      carry.append(emitIf(
          group.isValid, [&] { return scans.loadCarry(group, part, bit); },
          scans.getNeutral()));
    return carry;
  };
  return forAnyBits(scans.getCarryBits(part), prefixes,
                    [&](Index bit, const Values &before) {
                      return scans.prepend(getCarry(bit), before);
                    });
}

/// Inputs that both terms and outputs need are loaded again, from the cache.
void TileScanner::store(Index start, ValueRange prefixes) {
  SmallVector<Values> each = cut(prefixes, vector * unroll);
  Stage outputs(body, Level::Member);
  withBatch(start, [&](Chunking &chunking, MutableArrayRef<Chunk> chunks) {
    const Values *prefix = each.begin();
    for (Chunk &chunk : chunks)
      for (Point &point : chunk)
        scans.bind(point, *prefix++);
    // Beside the prefixes, registers hold only some of those inputs.
    constexpr size_t chunksInFlight = 4;
    for (size_t first = 0; first < chunks.size(); first += chunksInFlight)
      outputs.foldEach(chunking,
                       chunks.drop_front(first).take_front(chunksInFlight));
    return Values();
  });
}

void TileScanner::emit() {
  // A thread's own runs lie side by side: its columns, or its loads of rows.
  int64_t copies = isColumns ? vector : unroll, own = vector * unroll / copies;
  State held = holdCarries();
  EarlierRuns earlier(scans, maxTurnBits, isColumns ? vector : 1);

  Index tile = length.widen(), run = function.captureGeometry("run");
  Index begin = part.widen() * run * tile;
  Index turns =
      (body.getCount(memberAxes) - begin).ceilDiv(tile).min(run).narrow();
  emitFor(function.word(0), turns, 1, {}, [&](Index turn, Values none) {
    Index start = begin + turn.widen() * tile;
    Values terms = withBatch(
        start, [&](Chunking &chunking, MutableArrayRef<Chunk> chunks) {
          return scans.computeTerms(chunking, chunks);
        });
    SmallVector<Run> members;
    for (const State &term :
         cut(isColumns ? terms : transpose(terms, copies, own), own))
      members.push_back(
          {term, scans.isExclusive ? scans.getNeutral(copies) : term});
    const Run local = scans.join(members);

    // If any order will do, one state gathers what comes before each run.
    Run all = local;
    if (scans.isOrderFree())
      all.prefixes = scans.getNeutral(copies);
    Index threads = function.word(function.threads);
    all = isColumns ? scanTeam(scans, all, threads / lanes, threads, false)
                    : scanRows(all);
    Values prefixes = earlier.forEach(
        turn, all.prefixes, [&](const State &left, const Values &before) {
          return scans.prepend(left, before);
        });
    prefixes = prependParts(prefixes, held);
    if (scans.isOrderFree()) {
      prefixes = scans.prepend(prefixes, local.prefixes);
      if (!isColumns)
        prefixes = transpose(prefixes, own, copies);
    }
    store(start, prefixes);
    emitIf(turn + 1 < turns, [&] { earlier.add(turn, all.total); });
    return none;
  });
}

void emit(PrefixesAttr schedule, KernelBody &body) {
  TileScanner(schedule, body).emit();
}

} // namespace warpfold
