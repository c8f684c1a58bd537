#include "lib/Conversion/WfToTeams/Emitters/TileReader.h"

#include "format/MatrixLayouts.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

namespace packed = format::packed;

static constexpr unsigned wordsPerTile = sizeof(packed::Tile) / sizeof(int32_t);
static constexpr unsigned firstRowWord =
    offsetof(packed::Tile, firstRow) / sizeof(int32_t);

TileReader::TileReader(KernelBody &body, const MatrixEntries &all, Index number)
    : body(body), b(body.builder), entries(all),
      tiles(
          entries.getField(packed::tiles, b.getI32Type(),
                           entries.getField(packed::tileCount) * wordsPerTile)),
      words(entries.getField(packed::indices, b.getI32Type(),
                             entries.getField(packed::words))),
      tile(tiles.loadVector({number * wordsPerTile}, wordsPerTile)),
      lane(body.function.getThreadId() % packed::lanes),
      firstWord(Index(b, tile[1]).widen() * packed::wordsPerQuad),
      shape(b, tile[2]), steps(shape & ((1 << packed::encodingShift) - 1)),
      row(body.getOrigin()) {
  Index firstRow(b, tile[firstRowWord]);
  Index isListed = firstRow.equals(packed::listedRows);
  Index inOrder =
      firstRow.widen() + (lane >> (shape >> packed::teamShift).widen());
  Index own(b, emitIf(isListed, [&] { return Values{loadWord(lane).widen()}; },
                      {inOrder})
                   .front());
  firstWord = firstWord + isListed.select(packed::lanes, 0);
  entries.dropFront(Index(b, tile[0]).widen() * packed::lanes + lane);
  body.place(row, groupAxis, {own});
  row.isValid = (own >= 0) & (own < body.getCount(groupAxis));
}

Index TileReader::getTeam() const {
  return body.function.word(1) << (shape >> packed::teamShift);
}

Index TileReader::getFirstRow(Index number) const {
  return {b, tiles.load({number.widen() * wordsPerTile + firstRowWord})};
}

Index TileReader::loadWord(Index offset) const {
  return {b, words.load({firstWord + offset})};
}

/// The value does not wait for the column to say whether it is padding.
Chunk TileReader::loadStep(Index step, Index exists, Access access,
                           ColumnGetter getColumn) {
  Index column =
      loadOrPad(exists, b.getI32Type(), [&] { return getColumn(step); });
  return {entries.getEntry(
      row, column, entries.loadValue(step * packed::lanes, exists, access),
      column >= 0)};
}

State TileReader::readSteps(Index first, int64_t count, Access access,
                            ColumnGetter getColumn, Use use) {
  bool startsRound = body.schedule.getUnroll() == packed::runLength;
  Index remaining = steps - first;
  SmallVector<Chunk, 0> batch;
  for (int64_t i = 0; i < count; ++i)
    batch.push_back(loadStep(first.widen() + i,
                             i == 0 && startsRound ? Index::boolean(b, true)
                                                   : remaining > i,
                             access, getColumn));
  return use(batch);
}

State TileReader::readWide(Index first, int64_t count, Use use) {
  return readSteps(
      first, count, Access::Streamed,
      [&](Index step) {
        return words.stream({firstWord + step * packed::lanes + lane});
      },
      use);
}

/// Its gathers are close together, and it is the encoding of small matrices.
State TileReader::readNarrow(Index first, int64_t count, Use use) {
  Buffer halves = entries.getField(packed::indices, b.getI16Type(),
                                   entries.getField(packed::words) * 2);
  Index bases =
      steps.widen().ceilDiv(packed::wordsPerQuad) * packed::wordsPerQuad;
  Index firstHalf = (firstWord + bases) * 2;
  return readSteps(
      first, count, Access::Cached,
      [&](Index step) {
        Index distance(
            b, arith::ExtUIOp::create(
                   b, b.getI32Type(),
                   halves.load({firstHalf + step * packed::lanes + lane})));
        return distance.equals(packed::narrowPadding)
            .select(format::padding, loadWord(step).wrappingAdd(distance));
      },
      use);
}

Index TileReader::loadAnchor() const {
  return Index(b, row.coordinates[groupAxis])
      .narrow()
      .wrappingAdd(loadWord(lane));
}

State TileReader::readPattern(Index first, int64_t count, Use use) {
  Index anchor = loadAnchor(), ownBit = body.function.word(1) << lane.narrow();
  return readSteps(
      first, count, Access::Streamed,
      [&](Index step) {
        Values pair =
            words.loadVector({firstWord + packed::lanes + step * 2}, 2);
        return (ownBit & pair[1])
            .equals(0)
            .select(format::padding, anchor.wrappingAdd(pair[0]));
      },
      use);
}

State TileReader::readPatternWithGaps(Index first, int64_t count, Use use) {
  constexpr int64_t byteBits = 8, stepsPerWord = 4;
  Index anchor = loadAnchor();
  Index pairs =
      (steps * 2).ceilDiv(packed::wordsPerQuad) * packed::wordsPerQuad;
  Index entry = first / packed::runLength * packed::lanes + lane.narrow();
  Values table = words.loadVector(
      {firstWord + (pairs + entry * 2 + packed::lanes).widen()}, 2);

  SmallVector<Chunk, 0> batch;
  Index inRound = count == packed::runLength ? body.function.word(0)
                                             : first % packed::runLength;
  for (int64_t i = 0; i < count; ++i) {
    Index turn = inRound + i;
    Index word = (turn < stepsPerWord).select(table[0], table[1]);
    Index step = (word >> turn % stepsPerWord * byteBits) & 0xff;
    batch.push_back(loadStep(step.widen(), step.differs(packed::noStep),
                             Access::Streamed, [&](Index at) {
                               return anchor.wrappingAdd(
                                   loadWord(at * 2 + packed::lanes));
                             }));
  }
  return use(batch);
}

State TileReader::read(Index first, int64_t count, Use use) {
  Index encoding = (shape >> packed::encodingShift) &
                   ((1 << (packed::teamShift - packed::encodingShift)) - 1);
  auto is = [&](packed::Encoding named) {
    return encoding.equals(static_cast<int64_t>(named));
  };
  auto readWithoutGaps = [&] {
    return shortenBatch(
        count, [&](int64_t few) { return steps - first <= few; },
        [&](int64_t own) { return readPattern(first, own, use); });
  };
  auto readAnyPattern = [&] {
    return emitIf((Index(b, tile[1]) & 1).equals(0), readWithoutGaps,
                  [&] { return readPatternWithGaps(first, count, use); });
  };
  return emitIf(is(packed::Encoding::Pattern), readAnyPattern, [&] {
    return emitIf(
        is(packed::Encoding::Narrow),
        [&] { return readNarrow(first, count, use); },
        [&] { return readWide(first, count, use); });
  });
}

} // namespace warpfold
