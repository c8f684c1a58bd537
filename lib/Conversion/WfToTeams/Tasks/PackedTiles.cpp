// A task goes through a tile step by step, with a loop over the lanes in each.
// The task that has a row's first piece takes the others too.

#include "format/MatrixLayouts.h"
#include "lib/Conversion/WfToTeams/MatrixEntries.h"
#include "lib/Conversion/WfToTeams/Tasks/Task.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

namespace packed = format::packed;
using packed::lanes, packed::runLength, packed::wordsPerQuad;

static constexpr int64_t wordBytes = sizeof(int32_t),
                         wordsPerTile = sizeof(packed::Tile) / wordBytes;

static Index hasBit(Index word, Index place) {
  return ((word >> place.narrow()) & 1).differs(0);
}

static void emitEither(Index condition, function_ref<void()> emitThen,
                       function_ref<void()> emitElse) {
  emitIf(condition, emitThen);
  emitIf(!condition, emitElse);
}

namespace {
/// The arrays of a packed matrix.
struct Packed {
  explicit Packed(KernelBody &body)
      : b(body.builder), entries(body),
        count(entries.getField(packed::tileCount)),
        tiles(entries.getField(packed::tiles, b.getI32Type(),
                               count * wordsPerTile)),
        words(viewIndices(wordBytes)), halves(viewIndices(2)),
        bytes(viewIndices(1)) {}

  Buffer viewIndices(int64_t size) {
    return entries.getField(packed::indices, b.getIntegerType(8 * size),
                            entries.getField(packed::words) *
                                (wordBytes / size));
  }

  /// The member of a Tile at that `offset`.
  Index describe(Index tile, int64_t offset) const {
    return Index(b, tiles.load({tile * wordsPerTile + offset / wordBytes}))
        .widen();
  }

  Index getFirstRow(Index tile) const {
    return describe(tile, offsetof(packed::Tile, firstRow));
  }

  /// Whether `tile` is a piece of the same row as the one before it.
  Index continuesRow(Index tile) {
    Index own = tile.min(count - 1);
    return (tile > 0) & (tile < entries.getField(packed::pieces)) &
           getFirstRow(own).equals(getFirstRow((own - 1).max(0)));
  }

  ImplicitLocOpBuilder &b;
  MatrixEntries entries;
  Index count;
  Buffer tiles, words, halves, bytes;
};

class Tile {
public:
  Tile(Task &task, Packed &matrix, Index number)
      : task(task), body(task.body), b(body.builder), matrix(matrix),
        firstStep(matrix.describe(number, offsetof(packed::Tile, firstStep))),
        firstQuad(matrix.describe(number, offsetof(packed::Tile, firstQuad))),
        shape(matrix.describe(number, offsetof(packed::Tile, shape))),
        firstRow(matrix.getFirstRow(number)),
        steps(shape & ((1 << packed::encodingShift) - 1)),
        teamBits(shape >> packed::teamShift),
        isListed(firstRow.equals(packed::listedRows)),
        firstWord(firstQuad * wordsPerQuad +
                  isListed.select(body.function.index(lanes), 0)),
        isInOrder((!isListed) & teamBits.equals(0) &
                  (firstRow + lanes <= body.getCount(groupAxis))),
        gapless(body.function.allocate(Owner::Thread, TypeRange(b.getI32Type()),
                                       1)) {}

  /// Folds its rounds onto `stack`. `progress` has the level for the next round
  /// and its number, before and after.
  Values fold(LaneStack &stack, ValueRange progress, Index endsRows) {
    Index isBanded = findBands();
    gapless.store({body.function.word(-1)}, body.function.index(0));
    auto foldRound = [&](Index first, const Values &before) -> Values {
      Index level(b, before[0]), round(b, before[1]);
      Index turns = (steps - first).min(runLength);
      emitFor(body.function.index(0), turns, 1, {level},
              [&](Index turn, const Values &inner) -> Values {
                Index own(b, inner.front());
                readTurn(first + turn, isBanded,
                         [&](Index lane, const State &term) {
                           stack.store(term, own, lane);
                         });
                return {stack.merge(own, turn, turn + 1 >= turns)};
              });
      foldTeams(stack, level);
      Index isLast = endsRows & (first + runLength >= steps);
      return {stack.merge(level, round, isLast), round + 1};
    };
    return emitFor(body.function.index(0), steps, runLength, progress,
                   foldRound);
  }

  /// Runs the epilogue of its rows, and gives their terms, by row.
  void complete(const LaneStack &stack, PutState put) {
    Index zero = body.function.index(0), all = body.function.index(lanes);
    auto completeRow = [&](const Point &row, Index lane) {
      Values results = task.members.folds.complete(stack.load(zero, lane));
      put({b, row.coordinates[groupAxis]}, task.complete(row, results));
    };
    emitEither(
        isInOrder,
        [&] {
          emitLoop(body, all, Trips::Independent,
                   [&](Index lane) { completeRow(getRowInOrder(lane), lane); });
        },
        [&] {
          emitLoop(body, all >> teamBits, Trips::InOrder, [&](Index team) {
            completeRow(getRow(team << teamBits), team << teamBits);
          });
        });
  }

private:
  /// As an `i32`.
  Index loadWord(Index offset) const {
    return {b, matrix.words.load({firstWord + offset})};
  }

  Index loadUnsigned(const Buffer &array, Index position) const {
    return {b,
            arith::ExtUIOp::create(b, b.getI32Type(), array.load({position}))};
  }

  Index has(packed::Encoding encoding) const {
    constexpr int bits = packed::teamShift - packed::encodingShift;
    return ((shape >> packed::encodingShift) & ((1 << bits) - 1))
        .equals(static_cast<int64_t>(encoding));
  }

  Index hasGaps() const { return (firstQuad & 1).differs(0); }

  Point getRowInOrder(Index lane) const {
    Point row = body.getOrigin();
    body.place(row, groupAxis, {firstRow + lane});
    return row;
  }

  Point getRow(Index lane) const {
    Values number =
        emitIf(isListed, [&] { return Values{loadWord(lane - lanes).widen()}; },
               {firstRow + (lane >> teamBits)});
    Point row = body.getOrigin();
    body.place(row, groupAxis, number);
    row.isValid = Index(b, number.front()).isBelow(body.getCount(groupAxis));
    return row;
  }

  /// Whether adjacent lanes have adjacent columns in each step.
  Index findBands() {
    auto compareAnchors = [&]() -> Values {
      Index zero = body.function.index(0), anchor = loadWord(zero);
      Values differences = emitFor(
          zero, lanes, 1, {body.function.word(0)},
          [&](Index lane, const Values &before) -> Values {
            markIndependent(body);
            return {Index(b, arith::XOrIOp::create(b, loadWord(lane), anchor)) |
                    before.front()};
          });
      return {Index(b, differences.front()).equals(0)};
    };
    return {b, emitIf(isInOrder & has(packed::Encoding::Pattern),
                      compareAnchors, {Index::boolean(b, false)})
                   .front()};
  }

  /// The term of an entry that exists.
  State getTerm(const Point &row, Index lane, Index step, Index column) {
    Index yes = Index::boolean(b, true);
    Value value = matrix.entries.loadValue((firstStep + step) * lanes + lane,
                                           yes, Access::Cached);
    return task.members.run(matrix.entries.getEntry(row, column, value, yes));
  }

  /// A lane's slot in some turn. Its column is wanted only if it `exists`.
  struct Slot {
    Index step, exists;
    std::function<Index(const Point &row)> getColumn;
  };

  using FindSlot = Slot (Tile::*)(Index turn, Index lane) const;

  void readLane(FindSlot find, Index turn, Index lane, PutState put) {
    Point row = getRow(lane);
    Slot slot = (this->*find)(turn, lane);
    auto take = [&] {
      return getTerm(row, lane, slot.step, slot.getColumn(row));
    };
    // The kernel of a diagonal may leave out rows that have entries.
    bool hasAllRows = !body.kernel.membersUseTheirRow();
    Index exists = hasAllRows ? slot.exists : slot.exists & row.isValid;
    put(lane,
        emitIf(expect(exists, true), take, task.members.folds.getNeutral()));
  }

  Slot findWide(Index step, Index lane) const {
    Index word = loadWord(step * lanes + lane).widen();
    auto getColumn = [=, this](const Point &) {
      auto loadHot = [&]() -> Values {
        Index number = body.function.index(packed::firstHot) - word;
        return {Index(b, matrix.words.load({number})).widen()};
      };
      return Index(b, emitIf(word < 0, loadHot, {word}).front());
    };
    return {step, word.differs(format::padding), getColumn};
  }

  Index loadDistance(Index step, Index lane) const {
    Index bases = steps.ceilDiv(wordsPerQuad) * wordsPerQuad;
    return loadUnsigned(matrix.halves,
                        (firstWord + bases) * 2 + step * lanes + lane);
  }

  Slot findNarrow(Index step, Index lane) const {
    Index distance = loadDistance(step, lane);
    Index column = loadWord(step).wrappingAdd(distance);
    return {step, distance.differs(packed::narrowPadding),
            [=](const Point &) { return column; }};
  }

  Index getPatternColumn(const Point &row, Index step, Index lane) const {
    return Index(b, row.coordinates[groupAxis])
        .narrow()
        .wrappingAdd(loadWord(lane))
        .wrappingAdd(loadWord(step * 2 + lanes));
  }

  Slot getPatternSlot(Index step, Index exists, Index lane) const {
    return {step, exists, [=, this](const Point &row) {
              return getPatternColumn(row, step, lane);
            }};
  }

  /// A bit for each lane that has an entry.
  Index loadMask(Index step) const { return loadWord(step * 2 + lanes + 1); }

  Slot findPattern(Index step, Index lane) const {
    return getPatternSlot(step, hasBit(loadMask(step), lane), lane);
  }

  Slot findAmongGaps(Index turn, Index lane) const {
    Index pairs = (steps * 2).ceilDiv(wordsPerQuad) * wordsPerQuad;
    Index table = (firstWord + lanes + pairs) * wordBytes;
    Index run = turn / runLength * lanes + lane;
    Index step =
        loadUnsigned(matrix.bytes, table + run * runLength + turn % runLength);
    return getPatternSlot(step.widen(), step.differs(packed::noStep), lane);
  }

  /// In a banded Pattern, the lanes that have left no gap take the turn's step.
  Values findPatternBand(Index turn) {
    Index zero = body.function.index(0);
    Index inStep = loadMask(turn) & gapless.load(zero).front();
    gapless.store({inStep}, zero);
    return {getPatternColumn(getRowInOrder(zero), turn, zero), inStep};
  }

  /// The lanes that are in line with the middle one.
  Values findNarrowBand(Index step) {
    constexpr int64_t middle = lanes / 2;
    Index first = loadDistance(step, body.function.index(middle)) - middle;
    Values present =
        emitFor(body.function.word(0), lanes, 1, {body.function.word(0)},
                [&](Index lane, const Values &before) -> Values {
                  markIndependent(body);
                  Index distance = loadDistance(step, lane.widen());
                  Index isInLine = distance.equals(first + lane) &
                                   distance.differs(packed::narrowPadding);
                  return {isInLine.select(body.function.word(1) << lane, 0) |
                          before.front()};
                });
    return {loadWord(step).wrappingAdd(first), present.front()};
  }

  /// The lanes that have a bit in `present` take their entry of `step`, whose
  /// column is their number past `first`. They load vectors, and gather
  /// nothing.
  void readBand(Index step, Index first, Index present, PutState put) {
    auto readWhere = [&](function_ref<Index(Index lane)> exists) {
      emitLoop(
          body, body.function.index(lanes), Trips::Independent,
          [&](Index lane) {
            auto take = [&] {
              return getTerm(getRowInOrder(lane), lane, step, first + lane);
            };
            put(lane,
                emitIf(exists(lane), take, task.members.folds.getNeutral()));
          });
    };
    emitEither(
        present.equals(-1),
        [&] { readWhere([&](Index) { return Index::boolean(b, true); }); },
        [&] { readWhere([&](Index lane) { return hasBit(present, lane); }); });
  }

  void readTurn(Index turn, Index isBanded, PutState put) {
    Index isPattern = has(packed::Encoding::Pattern),
          isNarrow = has(packed::Encoding::Narrow);
    Index none = body.function.word(0);
    Values band = emitIf(
        isBanded, [&] { return findPatternBand(turn); },
        [&] {
          return emitIf(isNarrow & isInOrder,
                        [&] { return findNarrowBand(turn); }, {none, none});
        });
    // A few lanes are quicker one by one, unless the others are all padding.
    Index found(b, band[1]), count(b, math::CtPopOp::create(b, band[1]));
    Index present = (isBanded | (count >= lanes / 2)).select(found, none);
    emitIf(isBanded | present.differs(0),
           [&] { readBand(turn, Index(b, band[0]).widen(), present, put); });

    Index others = body.function.word(-1) - present;
    auto readOthers = [&](Index applies, FindSlot find) {
      emitIf(applies & others.differs(0), [&] {
        forEachBit(others, {}, [&](Index lane, Values nothing) {
          readLane(find, turn, lane.widen(), put);
          return nothing;
        });
      });
    };
    readOthers(isNarrow, &Tile::findNarrow);
    readOthers(isPattern & hasGaps(), &Tile::findAmongGaps);
    readOthers(isPattern & !(hasGaps() | isBanded), &Tile::findPattern);
    readOthers(!(isPattern | isNarrow), &Tile::findWide);
  }

  /// Leaves the round of each team with its first lane.
  void foldTeams(LaneStack &stack, Index level) {
    emitLoop(body, teamBits, Trips::InOrder, [&](Index bit) {
      Index distance = body.function.index(1) << bit;
      emitFor(body.function.index(0), lanes, distance * 2, {},
              [&](Index lane, Values none) {
                State left = stack.load(level, lane);
                stack.store(task.members.folds.combine(
                                left, stack.load(level, lane + distance)),
                            level, lane);
                return none;
              });
    });
  }

  Task &task;
  KernelBody &body;
  ImplicitLocOpBuilder &b;
  Packed &matrix;
  Index firstStep, firstQuad, shape, firstRow, steps, teamBits, isListed;
  /// Behind the list of rows, if there is one.
  Index firstWord;
  /// Whether each lane has the row after its neighbour's.
  Index isInOrder;
  /// A bit for each lane of a Pattern that has had an entry in all steps so
  /// far.
  Slots gapless;
};
} // namespace

static void foldRowsFrom(Task &task, Packed &matrix, Index number,
                         PutState put) {
  KernelBody &body = task.body;
  Index zero = body.function.index(0);
  LaneStack stack(task.members.folds, lanes, body.function.index(lanes));
  emitDoWhile(body.builder, {zero, zero, number}, [&](Values before) {
    Index own(body.builder, before.pop_back_val());
    Index goesOn = matrix.continuesRow(own + 1);
    Values after = Tile(task, matrix, own).fold(stack, before, !goesOn);
    after.append({own + 1, goesOn});
    return after;
  });
  Tile(task, matrix, number).complete(stack, put);
}

/// Under a fold over the rows, the tiles are in their order and have no pieces.
static void foldRowsInOrder(Task &task, Packed &matrix) {
  Index height = matrix.entries.getField(packed::rowsPerTile);
  task.foldGroups([&](Index first, Index count, PutState put) {
    emitFor(first / height, (first + count).ceilDiv(height), 1, {},
            [&](Index number, Values none) {
              foldRowsFrom(task, matrix, number,
                           [&](Index row, const State &term) {
                             put(row - first, term);
                           });
              return none;
            });
  });
}

void foldPackedTiles(Task &task) {
  Packed matrix(task.body);
  if (task.body.kernel.foldsGroups())
    return foldRowsInOrder(task, matrix);
  auto [first, end] = task.getTurns(matrix.count);
  emitFor(first, end, 1, {}, [&](Index number, Values none) {
    emitIf(!matrix.continuesRow(number), [&] {
      foldRowsFrom(task, matrix, number, [](Index, const State &) {});
    });
    return none;
  });
}

} // namespace warpfold
