#include "lib/Conversion/WfToTeams/Emitters/VectorLanes.h"

#include "lib/Conversion/WfToTeams/Cuts.h"
#include "lib/Conversion/WfToTeams/Teams.h"

#include <numeric>

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

Index captureLogarithm(KernelBody &body, StringRef key) {
  ImplicitLocOpBuilder &host = body.function.host;
  Index lanes(host, body.kernel.findGeometry(key)->get()), logarithm(host, 0);
  for (int64_t i = 0; int64_t{1} << i < warpSize; ++i)
    logarithm = (lanes > int64_t{1} << i).select(i + 1, logarithm);
  return body.function.capture(logarithm).narrow();
}

/// Beside a short row, a division is much of a warp's work.
static Index getBlockInStrip(DeviceFunction &function) {
  Index block = function.getBlockId().narrow(),
        strips = function.captureGeometry("strips").narrow();
  auto divide = [&] { return Values{block / strips}; };
  return {function.builder, emitIf(strips > 1, divide, {block}).front()};
}

VectorLanes::VectorLanes(KernelBody &body)
    : body(body), folds(body, body.kernel.getFolds(FoldScope::Members)),
      width(body.schedule.getVector()),
      acrossBits(captureLogarithm(body, "across")),
      teamBits(body.function.word(llvm::Log2_64(warpSize)) - acrossBits),
      across(body.function.word(1) << acrossBits),
      teams(body.function.word(1) << teamBits),
      team(body.function.getLane() / across),
      place(body.function.getLane() % across), function(body.function),
      chunk(std::gcd(
          width, function.captureGeometry("chunk").getConstant().value_or(1))),
      block(getBlockInStrip(function)),
      warp(widenUnsigned(block) * (function.threads / warpSize) +
           function.getWarp()),
      start(widenUnsigned(function.getBlockId().narrow() -
                          block * function.captureGeometry("strips").narrow()) *
            widenUnsigned(across * width)),
      remaining(getRemaining(start, body.getCount(vectorAxis))) {}

Index VectorLanes::leadsAll() const {
  return start.equals(0) & function.getLane().equals(0);
}

Index VectorLanes::locate(int64_t number) const {
  return (across * (number / chunk) + place) * chunk + number % chunk;
}

Index VectorLanes::locateChunk(int64_t number) const {
  return locate(number - number % chunk).min(remaining - chunk);
}

/// 1 if the rows of `memref` lie whole chunks apart, and no offset in it needs
/// more than 32 bits. Otherwise 0.
static Index isCompact(ImplicitLocOpBuilder &host, Value memref,
                       int64_t chunk) {
  auto layout = memref::ExtractStridedMetadataOp::create(host, memref);
  Index half(host, int64_t{1} << 31), rows(host, layout.getSizes()[0]),
      columns(host, layout.getSizes()[1]), pitch(host, layout.getStrides()[0]);
  Index fits = (pitch >= 0) & (columns < half) & (rows <= half / pitch.max(1));
  return (fits & (pitch.max(0) % chunk).equals(0)).select(Index(host, 1), 0);
}

/// `rows` as one vector, from their first element to their last.
static Buffer flatten(const Buffer &rows, Index columns) {
  ImplicitLocOpBuilder &b = columns.getBuilder();
  auto view = rows.getView().getDefiningOp<memref::ReinterpretCastOp>();
  OpFoldResult step = b.getIndexAttr(1),
               length =
                   Value((rows.getLength() - 1) * rows.getStride(0) + columns);
  return {b,
          memref::ReinterpretCastOp::create(b, view.getSource(),
                                            view.getMixedOffsets().front(),
                                            ArrayRef(length), ArrayRef(step)),
          rows.getElementType()};
}

/// An offset of 32 bits takes a third of the instructions of one of 64.
void VectorLanes::loadRows(const KernelInput &input,
                           MutableArrayRef<Chunk> members) {
  const Buffer &rows = function.captureBuffer(input.value);
  auto loadChunks = [&] {
    Buffer all = flatten(rows, body.getCount(vectorAxis));
    Values elements;
    for (const Chunk &member : members) {
      Index row(body.builder, member.front().coordinates[memberAxis]);
      Index first = row.narrow() * rows.getStride(0).narrow();
      for (int64_t i = 0; i < width; i += chunk)
        elements.append(all.loadVector(
            {widenUnsigned(first.wrappingAdd(start.narrow() + locateChunk(i)))},
            chunk));
    }
    return elements;
  };
  auto loadElements = [&] {
    Values elements;
    for (const Chunk &member : members)
      for (const Point &point : member)
        elements.push_back(body.load(input, point));
    return elements;
  };
  Index compact =
      function.capture(isCompact(function.host, input.value, chunk));
  Values elements =
      emitIf(compact.narrow().differs(0) & rows.startsVector(chunk), loadChunks,
             loadElements);
  const Value *element = elements.begin();
  for (Chunk &member : members)
    for (Point &point : member)
      point.known.map(input.argument, *element++);
}

State VectorLanes::fold(MemberRun run) {
  Values vectors;
  for (int64_t i = 0; i < width; ++i)
    vectors.push_back(getVector(locateChunk(i)) + i % chunk);
  SmallVector<Chunk, 0> members = spreadRun(body, run, vectors);
  for (const KernelInput &input :
       body.getMissingInputs(folds.getOperands(), members.front().front()))
    if (input.subscripts == Axes{memberAxis, vectorAxis})
      loadRows(input, members);
  SmallVector<State> states = liftRun(folds, members);
  MatrixType matrix = body.kernel.getMatrixType();
  if (!matrix)
    return foldValid(folds, run, states);

  // Where no entry is missing, as is usual, a branch saves the selects. Only
  // `ell` and `sell` may have padding between entries.
  bool hasGaps =
      llvm::is_contained({Layout::Ell, Layout::Sell}, matrix.getLayout());
  Index areValid = Index::boolean(body.builder, true);
  for (const Point &member : hasGaps ? run : run.take_back())
    areValid = areValid & member.isValid;
  return emitIf(
      areValid, [&] { return folds.combineAll(states); },
      [&] { return foldValid(folds, run, states); });
}

State VectorLanes::foldTeams(const State &state, Index count) {
  return emitIf(
      count > 1,
      [&] {
        return foldWarp(folds, {state},
                        {across, across * count, /*isInterleaved=*/true});
      },
      state);
}

void VectorLanes::complete(Index group, const State &state) {
  Point row = body.getOrigin();
  body.place(row, groupAxis, {group});
  SmallVector<Chunk, 0> chunks;
  for (int64_t first = 0; first < width; first += chunk) {
    row.isValid = locate(first) < remaining;
    Chunk &own = chunks.emplace_back(chunk, row);
    for (int64_t i = 0; i < chunk; ++i)
      body.place(own[i], vectorAxis, {getVector(locate(first)) + i});
    folds.bind(own, ValueRange(state).drop_front(first * folds.getStateSize()));
  }
  Chunking chunking(body, vectorAxis, chunk);
  Stage(body, Level::Group).run(chunking, chunks);
}

void VectorLanes::leavePiece(Index position, const State &state) {
  size_t size = folds.getStateSize();
  for (int64_t i = 0; i < width; ++i)
    emitIf(locate(i) < remaining, [&] {
      storePiece(body, position,
                 folds.lower(ValueRange(state).slice(i * size, size)),
                 {getVector(locate(i))});
    });
}

} // namespace warpfold
