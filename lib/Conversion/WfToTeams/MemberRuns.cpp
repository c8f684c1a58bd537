#include "lib/Conversion/WfToTeams/MemberRuns.h"

#include "dialect/Variance.h"
#include "format/MatrixLayouts.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

namespace packed = format::packed;

/// Has the members of `run` know what no vector changes. An element that is not
/// valid repeats one that is, but padding is no entry, and must not fault.
static void computeShared(Folds &folds, MutableArrayRef<Point> run) {
  KernelBody &body = folds.body;
  for (const KernelInput &input :
       body.getMissingInputs(folds.getOperands(), run.front()))
    if (!llvm::is_contained(input.subscripts.value_or(Axes()), vectorAxis))
      for (Point &member : run)
        member.known.map(input.argument, body.load(input, member));
  if (body.kernel.getMatrixType())
    return;

  Variance variance(body.kernel);
  Values shared;
  for (Operation *op : getBodySlice(folds.getOperands(), [&](Value value) {
         return run.front().known.contains(value);
       }))
    if (!(variance.of(op->getResults()).varying & toAxisSet(vectorAxis)))
      llvm::append_range(shared, op->getResults());
  for (Point &member : run)
    body.evaluate(shared, member);
}

/// No use stands between the loads, so that they are in flight together.
static void loadChunks(Folds &folds, MutableArrayRef<Chunk> chunks) {
  KernelBody &body = folds.body;
  unsigned width = chunks.front().size();
  Chunking chunking(body, vectorAxis, width);
  for (const KernelInput &input :
       body.getMissingInputs(folds.getOperands(), chunks.front().front())) {
    Axes subscripts = input.subscripts.value_or(Axes());
    auto loadVectors = [&] {
      Values elements;
      for (const Chunk &chunk : chunks) {
        Values at;
        for (int32_t axis : subscripts)
          at.push_back(chunk.front().coordinates[axis]);
        elements.append(
            body.function.captureBuffer(input.value).loadVector(at, width));
      }
      return elements;
    };
    auto loadElements = [&] {
      Values elements;
      for (const Chunk &chunk : chunks)
        for (const Point &point : chunk)
          elements.push_back(body.load(input, point));
      return elements;
    };
    Values elements = width > 1 && subscripts.back() == vectorAxis
                          ? emitIf(chunking.allHoldVectors(input, {}) &
                                       chunking.isDivisible(),
                                   loadVectors, loadElements)
                          : loadElements();
    const Value *element = elements.begin();
    for (Chunk &chunk : chunks)
      for (Point &point : chunk)
        point.known.map(input.argument, *element++);
  }
}

State foldRun(Folds &folds, MemberRun run, ValueRange vectors) {
  KernelBody &body = folds.body;
  SmallVector<Chunk, 0> chunks;
  for (const Point &member : run)
    for (auto [point, vector] :
         llvm::zip(chunks.emplace_back(vectors.size(), member), vectors))
      body.place(point, vectorAxis, vector);
  loadChunks(folds, chunks);

  State neutral = folds.getNeutral(vectors.size());
  SmallVector<State> terms;
  for (Chunk &chunk : chunks) {
    auto compute = [&] {
      State all;
      for (Point &point : chunk)
        all.append(folds.lift(body.evaluate(folds.getOperands(), point)));
      return all;
    };
    Index isValid = chunk.front().isValid;
    terms.push_back(
        !body.kernel.getMatrixType() ||
                body.canSpeculate(folds.getOperands(), chunk.front())
            ? choose(isValid, compute(), neutral)
            : emitIf(isValid, compute, neutral));
  }
  return folds.combineAll(terms);
}

State spoilUnless(Index areSound, Folds &folds, ValueRange states) {
  State spoiled;
  while (spoiled.size() < states.size())
    spoiled.append(
        folds.spoil(states.slice(spoiled.size(), folds.getStateSize())));
  return choose(areSound, states, spoiled);
}

/// A GPU multiplies by a stride in fewer steps if there is no sign.
static Index widenUnsigned(Index column) {
  ImplicitLocOpBuilder &b = column.getBuilder();
  return Value(column).getType().isIndex()
             ? column
             : Index(b,
                     arith::IndexCastUIOp::create(b, b.getIndexType(), column));
}

RaggedRows::RaggedRows(Folds &folds) : folds(folds), body(folds.body) {
  if (body.kernel.getMatrixType())
    entries.emplace(body);
}

Index RaggedRows::getCount() {
  return entries ? entries->getCount() : body.getCount(memberAxis);
}

Buffer RaggedRows::getOffsets() {
  return entries ? entries->getOffsets()
                 : body.function.captureBuffer(body.kernel.getPattern());
}

std::pair<RowSlots, Index> RaggedRows::getSlots(const Point &row) {
  if (entries)
    return entries->getSlots(row);
  ImplicitLocOpBuilder &b = body.builder;
  Index number(b, row.coordinates[groupAxis]);
  Buffer offsets = getOffsets();
  Value zero = emitZero(b, offsets.getElementType());
  Values range = emitIf(row.isValid,
                        [&] {
                          return Values{offsets.load({number}),
                                        offsets.load({number + 1})};
                        },
                        {zero, zero});
  Index begin = Index::fromWord(b, range[0]),
        end = Index::fromWord(b, range[1]);
  Index isSound = body.faults.checkOffsets(begin, end, getCount(), "elements");
  return {{isSound.select(begin, 0).widen(), isSound.select(end, 0).widen(),
           body.function.index(1)},
          isSound};
}

State RaggedRows::read(const RowSlots &slots, bool isWhole,
                       function_ref<State(MemberRun)> use,
                       function_ref<State(Index)> pass) {
  ImplicitLocOpBuilder &b = body.builder;
  int64_t count = std::max(body.schedule.getUnroll() - !isWhole, 1U);
  Index remaining = slots.end - slots.first;
  if (slots.stride.is(1))
    remaining = isWhole ? body.function.word(count) : remaining.narrow();
  auto has = [&](int64_t i) {
    return i == 0 || isWhole
               ? Index::boolean(b, true)
               : remaining > (slots.stride * i).castLike(remaining);
  };
  SmallVector<Point, 0> run;
  auto useRun = [&] {
    computeShared(folds, run);
    return use(run);
  };
  if (!entries) {
    for (int64_t i = 0; i < count; ++i) {
      Point &element = run.emplace_back(body.getOrigin());
      element.isValid = has(i);
      body.place(element, memberAxis,
                 {slots.first + (remaining - 1).min(i).widen()});
    }
    return useRun();
  }

  // The batch is judged by the greatest of its columns, counted without a sign
  // from the least that the layout allows.
  MatrixType type = body.kernel.getMatrixType();
  int64_t shift = type.getLayout() == Layout::Csr ? 0 : -format::padding;
  Index worst = Index::fromWord(b, emitZero(b, type.getIndexType()));
  Index absent = body.function.index(-shift).castLike(worst);
  for (int64_t i = 0; i < count; ++i) {
    Index exists = has(i), position = slots.first + slots.stride * i;
    auto load = [&] {
      return Values{entries->loadColumn(position, Access::Cached)};
    };
    Index column(b, emitIf(exists, load, {absent}).front());
    worst = worst.unsignedMax(column.wrappingAdd(shift));
    run.push_back(entries->getEntry(
        body.getOrigin(), widenUnsigned(shift ? column.max(0) : column),
        entries->loadValue(position, exists, Access::Cached),
        shift ? column >= 0 : exists));
  }
  Index isSound =
      worst.isBelow(entries->getColumnLimit(worst).wrappingAdd(shift));
  return emitIf(isSound & (body.getCount(memberAxis) > 0), useRun, [&] {
    emitIf(!isSound, [&] { entries->recordBadColumn(worst - shift); });
    return pass(isSound);
  });
}

/// `columns`, with those that stand for a hot one replaced by that.
static Values resolveHot(MatrixEntries &entries, ValueRange columns) {
  Index count = entries.getField(packed::hot);
  ImplicitLocOpBuilder &b = count.getBuilder();
  Buffer hot = entries.getField(packed::indices, b.getI32Type(), count);
  auto resolve = [&](Value column) -> Value {
    Index number = Index(b, packed::firstHot).narrow() - column;
    return (number >= 0).select(hot.load({number.max(0).widen()}), column);
  };
  return emitIf(
      count > 0, [&] { return Values(llvm::map_range(columns, resolve)); },
      columns);
}

/// The encodings meet again before the body, which is then compiled once.
SmallVector<Point, 0> readRun(Folds &folds, MatrixEntries &entries,
                              TileReader &tile, Index first) {
  KernelBody &body = folds.body;
  ImplicitLocOpBuilder &b = body.builder;
  size_t count = body.schedule.getUnroll();
  Values slots = tile.read(first);

  SmallVector<Point, 0> run;
  Values columns = resolveHot(entries, ValueRange(slots).take_front(count));
  for (auto [word, value] :
       llvm::zip(columns, ValueRange(slots).drop_front(count))) {
    Index column(b, word);
    run.push_back(
        entries.getEntry(body.getOrigin(), column.max(0), value, column >= 0));
  }
  computeShared(folds, run);
  return run;
}

} // namespace warpfold
