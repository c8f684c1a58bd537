// A block scans its part a tile at a time, and holds the tile's prefixes in
// registers while each layer puts its subtrees before them:
//
//   rows      vector, lanes of a warp, loads, warps, earlier tiles or parts
//   columns   loads, threads, earlier tiles or parts

#include "lib/Conversion/WfToTeams/Emitters/Board.h"
#include "lib/Conversion/WfToTeams/Emitters/Emitters.h"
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
  /// Where a tile starts, with groups and members numbered row-major.
  struct Tile {
    Index group, member;
  };

  Tile getTile(Index block, Index::Operand turn);
  Chunk getChunk(Chunking &chunking, const Tile &tile, Index owner,
                 int64_t load, Index::Operand shift = 0);
  SmallVector<Chunk, 0> getBatch(Chunking &chunking, const Tile &tile);
  Values ifInVectors(const Tile &tile, function_ref<Values(Chunking &)> then,
                     function_ref<Values(Chunking &)> otherwise);
  Values computeTerms(const Tile &tile);
  Run scanRows(const Run &vectors);
  void storeVectors(Chunking &chunking, const Tile &tile,
                    ArrayRef<State> prefixes);
  void storeElements(const Tile &tile, ArrayRef<State> prefixes);
  void scanTile(const Tile &tile, function_ref<Values(const Run &)> extend);

  KernelBody &body;
  DeviceFunction &function;
  Scans scans;
  const bool isColumns;
  const int64_t vector, unroll;
  /// Chunks run along the inner axes.
  const Axes inner, outer;
  const Index thread, threads, lanes, loads, parts;
  /// A *strip* is the groups that a block takes together.
  const Index strips;
  /// The threads that load a member of a strip of columns together.
  const Index teams;
  /// The members that a tile has of a group, and its groups.
  const Index length, width;
};
} // namespace

// Rounding a power of two up to one shows LLVM that dividing is shifting.
TileScanner::TileScanner(PrefixesAttr schedule, KernelBody &body)
    : body(body), function(body.function), scans(body),
      isColumns(body.kernel.hasAdjacentGroups()), vector(schedule.getVector()),
      unroll(schedule.getUnroll()),
      inner(isColumns ? body.kernel.getGroupAxes()
                      : Axes(body.kernel.getMemberAxes())),
      outer(otherAxes(inner, body.kernel.getRank())),
      thread(function.getThreadId().narrow()),
      threads(function.word(function.threads)),
      lanes(function.captureGeometry("lanes").narrow().bitCeil()),
      loads(function.captureGeometry("loads").narrow()),
      parts(function.captureGeometry("parts").narrow()),
      strips(outer.empty()
                 ? function.word(1)
                 : function.captureGeometry("blocks").narrow() / parts),
      teams(isColumns ? (threads / lanes).bitCeil() : function.word(1)),
      length((lanes * loads * (isColumns ? 1 : vector)).bitCeil()),
      width(isColumns ? teams * vector : threads * unroll * vector / length) {}

TileScanner::Tile TileScanner::getTile(Index block, Index::Operand turn) {
  return {(block % strips).widen() * width.widen(),
          (block / strips + turn).widen() * length.widen()};
}

/// What the thread `owner` takes in that `load`, from its element `shift` on.
Chunk TileScanner::getChunk(Chunking &chunking, const Tile &tile, Index owner,
                            int64_t load, Index::Operand shift) {
  Index across = function.word(0), along = across;
  if (isColumns) {
    across = owner / teams * unroll + load;
    along = owner % teams * vector + shift;
  } else {
    Index lane = owner % warpSize;
    along = ((owner - lane) * unroll + lane + load * warpSize) * vector + shift;
    if (!outer.empty()) {
      across = along / length;
      along = along % length;
    }
  }
  Index row = isColumns ? tile.member : tile.group;
  Index first = isColumns ? tile.group : tile.member;
  Point base = body.getOrigin();
  body.place(base, outer,
             delinearize(row + across.widen(), body.getExtents(outer)));
  if (!outer.empty())
    base.isValid = across < getRemaining(row, body.getCount(outer));
  return chunking.getChunk(base, first + along.widen(),
                           getRemaining(first, body.getCount(inner)) - along);
}

SmallVector<Chunk, 0> TileScanner::getBatch(Chunking &chunking,
                                            const Tile &tile) {
  SmallVector<Chunk, 0> chunks;
  for (int64_t load = 0; load < unroll; ++load)
    chunks.push_back(getChunk(chunking, tile, thread, load));
  return chunks;
}

/// The whole block goes the same way.
Values TileScanner::ifInVectors(const Tile &tile,
                                function_ref<Values(Chunking &)> then,
                                function_ref<Values(Chunking &)> otherwise) {
  Chunking chunking(body, inner, vector), vectors = chunking;
  vectors.assumeVectors();
  if (vector == 1)
    return then(chunking);
  auto inputs = llvm::filter_to_vector(
      body.kernel.getAllInputs(),
      [](const KernelInput &input) { return input.subscripts.has_value(); });
  Index end =
      isColumns ? tile.group + width.widen() : tile.member + length.widen();
  return emitIf((chunking.isDivisible() | (end <= body.getCount(inner))) &
                    chunking.allHoldVectors(
                        inputs, body.kernel.getOutputsAt(Level::Member)),
                [&] { return then(vectors); },
                [&] { return otherwise(chunking); });
}

Values TileScanner::computeTerms(const Tile &tile) {
  return ifInVectors(
      tile,
      [&](Chunking &vectors) {
        SmallVector<Chunk, 0> chunks = getBatch(vectors, tile);
        return scans.computeTerms(vectors, chunks);
      },
      [&](Chunking &chunking) {
        Chunking elements(body, {}, 1);
        SmallVector<Chunk, 0> chunks = getBatch(chunking, tile);
        return scans.computeTerms(elements, chunks);
      });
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

/// Inputs that both terms and outputs need are loaded again, from the cache.
void TileScanner::storeVectors(Chunking &chunking, const Tile &tile,
                               ArrayRef<State> prefixes) {
  SmallVector<Chunk, 0> chunks = getBatch(chunking, tile);
  for (Chunk &chunk : chunks)
    for (Point &point : chunk)
      scans.bind(point, prefixes.consume_front());
  // Beside the prefixes, registers hold only some of those inputs.
  constexpr size_t chunksInFlight = 4;
  Stage outputs(body, Level::Member);
  for (size_t first = 0; first < chunks.size(); first += chunksInFlight)
    outputs.foldEach(
        chunking,
        MutableArrayRef(chunks).drop_front(first).take_front(chunksInFlight));
}

/// The cache gathers strided loads, but not strided stores. So a warp deals the
/// prefixes of each load out anew, adjacent ones to adjacent lanes.
void TileScanner::storeElements(const Tile &tile, ArrayRef<State> prefixes) {
  Slots slots = function.allocate(Owner::Block, ValueRange(prefixes.front()),
                                  function.threads * vector);
  Stage outputs(body, Level::Member);
  Chunking single(body, inner, 1);
  Index lane = function.getLane();
  for (int64_t load = 0; load < unroll; ++load) {
    for (int64_t i = 0; i < vector; ++i)
      slots.store(prefixes.consume_front(), thread * vector + i);
    WarpBarrierOp::create(body.builder);
    SmallVector<Chunk, 0> chunks;
    for (int64_t i = 0; i < vector; ++i) {
      Index slot = (thread - lane) * vector + lane + i * warpSize;
      chunks.push_back(
          getChunk(single, tile, slot / vector, load, slot % vector));
      scans.bind(chunks.back().front(), slots.load(slot));
    }
    WarpBarrierOp::create(body.builder);
    outputs.foldEach(single, chunks);
  }
}

/// `extend` gets the tile as a run, and puts what comes before that before its
/// prefixes.
void TileScanner::scanTile(const Tile &tile,
                           function_ref<Values(const Run &)> extend) {
  // A thread's own runs lie side by side: its columns, or its loads of rows.
  int64_t copies = isColumns ? vector : unroll, own = vector * unroll / copies;
  Values terms = computeTerms(tile);
  SmallVector<Run> members;
  for (const State &term :
       cut(isColumns ? terms : transpose(terms, copies, own), own))
    members.push_back(
        {term, scans.isExclusive ? scans.getNeutral(copies) : term});
  const Run local = scans.join(members);

  // If any order will do, one state gathers what comes before each run. For a
  // run of two, that would save less than its registers cost.
  bool gathers = scans.isOrderFree() && own > 2;
  Run all = local;
  if (gathers)
    all.prefixes = scans.getNeutral(copies);
  Values prefixes = extend(
      isColumns ? scanTeam(scans, all, teams, threads, false) : scanRows(all));
  if (gathers) {
    prefixes = scans.prepend(prefixes, local.prefixes);
    if (!isColumns)
      prefixes = transpose(prefixes, own, copies);
  }

  SmallVector<State> each = cut(prefixes, vector * unroll);
  ifInVectors(
      tile,
      [&](Chunking &vectors) {
        storeVectors(vectors, tile, each);
        return Values();
      },
      [&](Chunking &) {
        storeElements(tile, each);
        return Values();
      });
}

void TileScanner::emit() {
  int64_t copies = isColumns ? vector : 1;
  Index block = function.getBlockId().narrow();
  Index run = function.captureGeometry("run").narrow();
  std::optional<Board> board;
  if (body.kernel.hasOutput(OutputRole::Board)) {
    board.emplace(scans, teams, copies, strips);
    block = {
        body.builder,
        emitIf(parts > 1, [&] { return Values{board->takeTicket()}; }, {block})
            .front()};
  }

  EarlierRuns earlier(scans, maxTurnBits, copies);
  auto takeTurn = [&](Index turn) {
    Tile tile = getTile(block, turn);
    auto extend = [&](const Run &own) {
      Values prefixes = earlier.forEach(
          turn, own.prefixes, [&](const State &left, const Values &before) {
            return scans.prepend(left, before);
          });
      emitIf(turn + 1 < run, [&] { earlier.add(turn, own.total); });
      return emitIf(
          board ? parts > 1 : Index::boolean(body.builder, false),
          [&] { return board->lookBack(block, own.total, prefixes); },
          prefixes);
    };
    // The device may know that the domain ends sooner.
    emitIf((tile.group < body.getCount(body.kernel.getGroupAxes())) &
               (tile.member < body.getCount(body.kernel.getMemberAxes())),
           [&] { scanTile(tile, extend); });
  };
  if (run.is(1))
    return takeTurn(function.word(0));
  emitFor(function.word(0), run, 1, {}, [&](Index turn, Values none) {
    takeTurn(turn);
    return none;
  });
}

void emit(PrefixesAttr schedule, KernelBody &body) {
  TileScanner(schedule, body).emit();
}

} // namespace warpfold
