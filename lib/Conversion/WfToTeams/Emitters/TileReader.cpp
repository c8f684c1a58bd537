// In each round, a lane has an aligned run of its row, and the lanes of the row
// have adjacent runs.

#include "lib/Conversion/WfToTeams/Emitters/TileReader.h"

#include "format/MatrixLayouts.h"
#include "lib/Conversion/WfToTeams/Teams.h"
#include "lib/Conversion/WfToTeams/Turns.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

namespace packed = format::packed;

/// The members of a Tile.
enum TileWord : uint8_t { FirstStep, FirstQuad, Shape, FirstRow, WordsPerTile };
static_assert(sizeof(packed::Tile) == WordsPerTile * sizeof(int32_t));

/// A tile has at most 255 steps.
static constexpr unsigned roundBits = 5, turnBits = 3;
static_assert(packed::runLength == 1 << turnBits);

static constexpr int64_t wordBits = 32, byteBits = 8;

TileTable::TileTable(KernelBody &body)
    : count(body.function.captureField(body.kernel.getPattern(),
                                       packed::tileCount)),
      body(body),
      tiles(body.function.captureField(body.kernel.getPattern(), packed::tiles,
                                       body.builder.getI32Type(),
                                       count * WordsPerTile)) {}

Values TileTable::load(Index number, Index exists) const {
  return emitIf(
      exists,
      [&] {
        return tiles.loadVector({number.widen() * WordsPerTile}, WordsPerTile);
      },
      Values(WordsPerTile, body.function.word(0)));
}

void TileTable::prefetch(Index number) const {
  emitIf(number < count, [&] { tiles.prefetch({number * WordsPerTile}); });
}

Index TileTable::loadFirstRow(Index number) const {
  return {body.builder, tiles.load({number.widen() * WordsPerTile + FirstRow})};
}

/// From `firstQuad` on, as integers of that `width`.
static Buffer getIndices(KernelBody &body, Index firstQuad, int64_t width) {
  DeviceFunction &function = body.function;
  Value matrix = body.kernel.getPattern();
  int64_t perWord = wordBits / width;
  return function
      .captureField(matrix, packed::indices, body.builder.getIntegerType(width),
                    function.captureField(matrix, packed::words) * perWord)
      .dropFront(firstQuad.widen() * (packed::wordsPerQuad * perWord));
}

static Values findRow(KernelBody &body, Values tile, Index lane) {
  ImplicitLocOpBuilder &b = body.builder;
  Index firstQuad(b, tile[FirstQuad]), shape(b, tile[Shape]),
      firstRow(b, tile[FirstRow]);
  // Under a fold over the rows, those are in order.
  Index isListed = body.kernel.foldsGroups()
                       ? Index::boolean(b, false)
                       : firstRow.equals(packed::listedRows);
  auto loadRow = [&] {
    return Values{getIndices(body, firstQuad, wordBits).load({lane.widen()})};
  };
  Index inOrder = firstRow.wrappingAdd(lane >> (shape >> packed::teamShift));
  tile[FirstRow] = emitIf(isListed, loadRow, {inOrder}).front();
  tile[FirstQuad] = isListed.select(
      firstQuad + packed::lanes / packed::wordsPerQuad, firstQuad);
  return tile;
}

Values findOwnRow(KernelBody &body, Values tile) {
  return findRow(body, std::move(tile), body.function.getLane());
}

TileReader::TileReader(Folds &folds, const MatrixEntries &all,
                       const Values &tile)
    : TileReader(folds, all, tile, folds.body.function.getLane()) {}

static Values loadTile(KernelBody &body, Index number, Index lane) {
  return findRow(
      body, TileTable(body).load(number, Index::boolean(body.builder, true)),
      lane);
}

TileReader::TileReader(Folds &folds, const MatrixEntries &all, Index number,
                       Index lane)
    : TileReader(folds, all, loadTile(folds.body, number, lane.narrow()),
                 lane.narrow()) {}

TileReader::TileReader(Folds &folds, const MatrixEntries &all,
                       const Values &tile, Index lane)
    : folds(folds), body(folds.body), function(body.function), b(body.builder),
      entries(all), lane(lane), firstQuad(b, tile[FirstQuad]),
      shape(b, tile[Shape]), steps(shape & ((1 << packed::encodingShift) - 1)),
      words(getIndices(body, firstQuad, wordBits)), row(body.getOrigin()) {
  entries.dropFront(Index(b, tile[FirstStep]).widen() * packed::lanes +
                    lane.widen());
  Index own(b, tile[FirstRow]);
  body.place(row, groupAxis, {own.widen()});
  row.isValid = own.isBelow(body.getCount(groupAxis).narrow());
}

TileReader TileReader::skipLanes(Index count) const {
  TileReader later = *this;
  later.lane = lane + count.narrow();
  later.entries.dropFront(count.widen());
  return later;
}

Index TileReader::getTeam() const {
  return function.word(1) << (shape >> packed::teamShift);
}

/// With two pending states of `complex<f64>` in registers, ptxas spills.
static Room getRoomForRounds(KernelBody &body) {
  return {roundBits,
          getStateBytes(body.kernel, FoldScope::Members) > 8 ? 1U : 2U};
}

/// This lane's part of the round that starts at the step `first`.
State TileReader::foldRun(Index first, Reader read, FoldBatch foldBatch,
                          bool shortens) {
  int64_t unroll = body.schedule.getUnroll();
  Index turns = unroll == packed::runLength
                    ? function.word(unroll)
                    : (steps - first).min(packed::runLength);
  Room room = turnBits - llvm::Log2_64(unroll);
  return foldTurns(
      folds, {function.word(0), turns, unroll, room}, [&](Index turn) {
        Index step = first + turn, remaining = steps - step;
        auto has = [&](int64_t later) { return remaining > later; };
        auto foldAs = [&](const BatchShape &batch) {
          Entries loaded = read(step, batch);
          return foldBatch(loaded);
        };
        return shortens ? shortenBatch(unroll, has, foldAs)
                        : foldAs({1, unroll, has});
      });
}

State TileReader::foldRounds(Reader read, FoldBatch foldBatch, bool shortens) {
  auto foldRound = [&](Index first) {
    State run = foldRun(first, read, foldBatch, shortens);
    return emitIf(
        getTeam() > 1, [&] { return foldWarp(folds, {run}, {1, getTeam()}); },
        run);
  };
  return foldTurns(
      folds,
      {function.word(0), steps, packed::runLength, getRoomForRounds(body)},
      foldRound);
}

/// The value does not wait for the column to say whether it is padding.
TileReader::Entries
TileReader::loadSteps(Index first, const BatchShape &batch, Access access,
                      function_ref<Column(int64_t)> getColumn) {
  MatrixEntries own = entries;
  own.dropFront(first.widen() * packed::lanes);
  Entries loaded;
  for (int64_t step = 0; step < batch.most; ++step) {
    Column column = getColumn(step);
    Value value = own.loadValue(function.index(step * packed::lanes),
                                batch.exists(b, step), access);
    loaded.push_back({own.getEntry(row, column.number, value, column.isValid)});
  }
  return loaded;
}

bool TileReader::hasLargeStates() const {
  return getStateBytes(body.kernel, FoldScope::Members) > 4 ||
         getStateBytes(body.kernel, FoldScope::Groups) > 4;
}

/// Padding comes last, so one count can tell which entries are valid. That
/// costs two instructions each, and frees the registers of their columns.
void TileReader::saveRegisters(Entries &batch) const {
  if (!hasLargeStates())
    return;
  Index count = function.word(0);
  for (const Chunk &entry : batch)
    count = entry.front().isValid.select(count + 1, count);
  for (auto [place, entry] : llvm::enumerate(batch))
    entry.front().isValid = count > static_cast<int64_t>(place);
}

/// Keeps ptxas from putting gathers, which wait for their columns, before the
/// loads of values. On an H200 that saves a 27-point stencil of floats a tenth
/// of its time, and one of doubles nothing.
void TileReader::issueValuesFirst() const {
  if (!hasLargeStates())
    WarpBarrierOp::create(b);
}

/// So many words for `each` step, a quad at a time. Zeros past the last step.
Values TileReader::loadPerStep(Index firstWord, int64_t each,
                               const BatchShape &batch) {
  Buffer from = words.dropFront(firstWord.widen());
  int64_t width = std::min(packed::wordsPerQuad, each * batch.most);
  Values all, zeros(width, function.word(0));
  for (int64_t at = 0; at < each * batch.most; at += width)
    all.append(emitIf(
        batch.exists(b, at / each),
        [&] { return from.loadVector({function.index(at)}, width); }, zeros));
  return all;
}

TileReader::Entries TileReader::readWide(Index first, const BatchShape &batch) {
  Buffer own = words.dropFront(first.widen() * packed::lanes + lane.widen());
  return loadSteps(first, batch, Access::Streamed, [&](int64_t step) {
    Index column = loadOrPad(batch.exists(b, step), b.getI32Type(), [&] {
      return own.stream({function.index(step * packed::lanes)});
    });
    return Column{column, column >= 0};
  });
}

/// Its gathers are close together, and it is the encoding of small matrices.
TileReader::Entries TileReader::readNarrow(Index first,
                                           const BatchShape &batch) {
  Values bases = loadPerStep(first, 1, batch);
  Index skipped = steps.ceilDiv(packed::wordsPerQuad) * packed::wordsPerQuad;
  Buffer halves =
      getIndices(body, firstQuad, wordBits / 2)
          .dropFront((skipped * 2 + first * packed::lanes + lane).widen());
  return loadSteps(first, batch, Access::Cached, [&](int64_t step) {
    auto load = [&] {
      return Values{arith::ExtUIOp::create(
          b, b.getI32Type(),
          halves.load({function.index(step * packed::lanes)}))};
    };
    Index none = function.word(packed::narrowPadding);
    Index distance(b, emitIf(batch.exists(b, step), load, {none}).front());
    return Column{distance.wrappingAdd(bases[step]), distance.differs(none)};
  });
}

TileReader::Entries TileReader::readPattern(Index anchor, Index first,
                                            const BatchShape &batch) {
  Values pairs = loadPerStep(first * 2 + packed::lanes, 2, batch);
  Index ownBit = function.word(1) << lane;
  return loadSteps(first, batch, Access::Streamed, [&](int64_t step) {
    return Column{anchor.wrappingAdd(pairs[2 * step]),
                  (ownBit & pairs[2 * step + 1]).differs(0)};
  });
}

Values TileReader::loadStepTable(Index first) {
  Index pairs =
      (steps * 2).ceilDiv(packed::wordsPerQuad) * packed::wordsPerQuad;
  Index entry = first / packed::runLength * packed::lanes + lane;
  return words.loadVector({(pairs + entry * 2 + packed::lanes).widen()}, 2);
}

/// The step of a `turn`, from the two words that the table has for its round.
static Index getStep(const Values &table, Index turn) {
  constexpr int64_t perWord = wordBits / byteBits;
  Index word = (turn < perWord).select(table[0], table[1]);
  return (word >> turn % perWord * byteBits) & ((1 << byteBits) - 1);
}

/// A turn that a lane lacks reads the last step in vain.
TileReader::Entries TileReader::readWithGaps(Index anchor, const Values &table,
                                             Index turn, int64_t count) {
  Index first =
      body.schedule.getUnroll() == packed::runLength ? function.word(0) : turn;
  Entries loaded;
  for (int64_t i = 0; i < count; ++i) {
    Index listed = getStep(table, first + i);
    Index step = listed.unsignedMin(steps - 1).widen();
    Index offset(b, words.load({step * 2 + packed::lanes}));
    Value value = entries.loadValue(step * packed::lanes,
                                    Index::boolean(b, true), Access::Streamed);
    loaded.push_back({entries.getEntry(row, anchor.wrappingAdd(offset), value,
                                       listed.differs(packed::noStep))});
  }
  return loaded;
}

State TileReader::foldWide(FoldBatch foldBatch) {
  auto read = [&](Index first, const BatchShape &batch) {
    Entries loaded = readWide(first, batch);
    saveRegisters(loaded);
    return loaded;
  };
  return foldRounds(read, foldBatch, /*shortens=*/false);
}

State TileReader::foldNarrow(FoldBatch foldBatch) {
  auto read = [&](Index first, const BatchShape &batch) {
    return readNarrow(first, batch);
  };
  return foldRounds(read, foldBatch, /*shortens=*/false);
}

State TileReader::foldPattern(Index anchor, FoldBatch foldBatch) {
  auto read = [&](Index first, const BatchShape &batch) {
    Entries loaded = readPattern(anchor, first, batch);
    saveRegisters(loaded);
    issueValuesFirst();
    return loaded;
  };
  return foldRounds(read, foldBatch, /*shortens=*/true);
}

State TileReader::foldPatternWithGaps(Index anchor, FoldBatch foldBatch) {
  auto foldRound = [&](Index first) {
    Values table = loadStepTable(first);
    auto read = [&](Index from, const BatchShape &batch) {
      Entries loaded = readWithGaps(anchor, table, from - first, batch.most);
      saveRegisters(loaded);
      issueValuesFirst();
      return loaded;
    };
    return foldRun(first, read, foldBatch, /*shortens=*/true);
  };
  return foldTurns(
      folds,
      {function.word(0), steps, packed::runLength, getRoomForRounds(body)},
      foldRound);
}

Values TileReader::switchEncoding(function_ref<Values()> wide,
                                  function_ref<Values()> narrow,
                                  PatternUser pattern,
                                  PatternUser patternWithGaps) {
  Index encoding = (shape >> packed::encodingShift) &
                   ((1 << (packed::teamShift - packed::encodingShift)) - 1);
  auto is = [&](packed::Encoding named) {
    return encoding.equals(static_cast<int64_t>(named));
  };
  auto anyPattern = [&] {
    Index anchor = Index(b, row.coordinates[groupAxis])
                       .narrow()
                       .wrappingAdd(words.load({lane.widen()}));
    return emitIf((firstQuad & 1).differs(0),
                  [&] { return patternWithGaps(anchor); },
                  [&] { return pattern(anchor); });
  };
  return emitIf(is(packed::Encoding::Narrow), narrow, [&] {
    return emitIf(is(packed::Encoding::Pattern), anyPattern, wide);
  });
}

State TileReader::fold(FoldBatch foldBatch) {
  return switchEncoding(
      [&] { return foldWide(foldBatch); },
      [&] { return foldNarrow(foldBatch); },
      [&](Index anchor) { return foldPattern(anchor, foldBatch); },
      [&](Index anchor) { return foldPatternWithGaps(anchor, foldBatch); });
}

Values TileReader::read(Index first, int64_t count) {
  auto has = [&](int64_t later) { return steps - first > later; };
  BatchShape batch{count == packed::runLength ? 1 : 0, count, has};
  auto list = [&](const Entries &loaded, bool isWide = false) {
    Values columns, values;
    for (const Chunk &chunk : loaded) {
      const Point &entry = chunk.front();
      Index column = Index(b, entry.coordinates[memberAxis]).narrow();
      columns.push_back(isWide ? column
                               : entry.isValid.select(column, format::padding));
      Value value = emitZero(b, body.kernel.getMatrixType().getValueType());
      for (const KernelInput &input : body.kernel.getAllInputs())
        if (input.value == body.kernel.getPattern())
          value = entry.known.lookup(input.argument);
      values.push_back(value);
    }
    columns.append(values);
    return columns;
  };
  return switchEncoding(
      [&] { return list(readWide(first, batch), /*isWide=*/true); },
      [&] { return list(readNarrow(first, batch)); },
      [&](Index anchor) { return list(readPattern(anchor, first, batch)); },
      [&](Index anchor) {
        return list(readWithGaps(anchor, loadStepTable(first),
                                 count == packed::runLength
                                     ? function.word(0)
                                     : first % packed::runLength,
                                 count));
      });
}

} // namespace warpfold
