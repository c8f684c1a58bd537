#include "lib/Conversion/WfToTeams/Chunks.h"

#include "dialect/Variance.h"
#include "lib/Support/KernelDraft.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// The coordinates that follow `coordinates` in a box of `extents`.
static Values advance(ImplicitLocOpBuilder &builder, Values coordinates,
                      ValueRange extents) {
  Index carry(builder, 1);
  for (size_t axis = coordinates.size(); axis-- > 0;) {
    Index next = carry + coordinates[axis];
    if (axis > 0) {
      Index wraps = next.equals(extents[axis]);
      next = wraps.select(0, next);
      carry = wraps.select(1, 0);
    }
    coordinates[axis] = next;
  }
  return coordinates;
}

Index getRemaining(Index position, Index end) {
  constexpr int64_t pastAnyBatch = 1 << 30;
  return (end - position).min(pastAnyBatch).narrow();
}

Chunk Chunking::getChunk(const Point &base, Index position,
                         Remaining remaining) {
  Values extents = body.getExtents(axes);
  Values coordinates = delinearize(position, extents);
  Chunk chunk(width, base);
  for (auto [i, point] : llvm::enumerate(chunk)) {
    if (i > 0)
      coordinates = advance(body.builder, coordinates, extents);
    body.place(point, axes, coordinates);
    if (!remaining)
      point.isValid = Index::boolean(body.builder, true);
    else if (assumesVectors && i > 0)
      point.isValid = chunk.front().isValid;
    else
      point.isValid = base.isValid & (*remaining > static_cast<int64_t>(i));
  }
  return chunk;
}

bool Chunking::runsAlongChunks(ArrayRef<int32_t> subscripts) const {
  return width > 1 && !subscripts.empty() && subscripts.back() == axes.back();
}

Index Chunking::holdsVectors(const Buffer &buffer,
                             ArrayRef<int32_t> subscripts) {
  if (assumesVectors)
    return Index::boolean(body.builder, true);
  // Chunks either keep to rows that all start aligned, or run on from one row
  // into the next where there is no padding between.
  Index keepsToRows = (body.getCount(axes.back()) % width).equals(0);
  Index runsOn =
      Index::boolean(body.builder, llvm::all_of(axes, [&](int32_t axis) {
                       return llvm::is_contained(subscripts, axis);
                     }));
  for (auto [place, axis] : llvm::enumerate(subscripts.drop_back())) {
    Index stride = buffer.getStride(place);
    Index isAligned = (stride % width).equals(0);
    const int32_t *chunkAxis = llvm::find(axes, axis);
    keepsToRows = keepsToRows & isAligned;
    runsOn = runsOn &
             (chunkAxis == axes.end()
                  ? isAligned
                  : stride.equals(body.getCount({chunkAxis + 1, axes.end()})));
  }
  return buffer.startsVector(width) & (runsOn | keepsToRows);
}

Index Chunking::allHoldVectors(ArrayRef<KernelInput> inputs,
                               ArrayRef<KernelOutput> outputs) {
  Index all = Index::boolean(body.builder, true);
  auto require = [&](Value operand, ArrayRef<int32_t> subscripts) {
    if (runsAlongChunks(subscripts))
      all =
          all & holdsVectors(body.function.captureBuffer(operand), subscripts);
  };
  for (const KernelInput &input : inputs)
    require(input.value, input.subscripts.value_or(Axes()));
  for (const KernelOutput &output : outputs)
    if (output.role != OutputRole::Patch)
      require(output.destination, output.subscripts);
  return all;
}

Index Chunking::isDivisible() {
  return (body.getCount(axes) % width).equals(0);
}

Index Chunking::areWhole(ArrayRef<Chunk> chunks) {
  if (assumesVectors || chunks.back().back().isValid.isTrue())
    return Index::boolean(body.builder, true);
  return isDivisible();
}

void Chunking::load(MutableArrayRef<Chunk> chunks, ValueRange values) {
  load(chunks, values, Index::boolean(body.builder, false));
}

void Chunking::load(MutableArrayRef<Chunk> chunks, ValueRange values,
                    Index isInside) {
  ImplicitLocOpBuilder &builder = body.builder;
  for (const KernelInput &input :
       body.getMissingInputs(values, chunks.front().front())) {
    const Buffer &buffer = body.function.captureBuffer(input.value);
    Axes subscripts = input.subscripts.value_or(Axes());
    Values zeros(width, emitZero(builder, buffer.getElementType()));
    auto loadVectors = [&] {
      Values elements;
      for (const Chunk &chunk : chunks) {
        Values at = pick(chunk.front().coordinates, subscripts);
        elements.append(emitIf(
            chunk.front().isValid, [&] { return buffer.loadVector(at, width); },
            zeros));
      }
      return elements;
    };
    auto loadElements = [&] {
      Values elements;
      for (const Chunk &chunk : chunks)
        for (const Point &point : chunk)
          elements.append(emitIf(
              point.isValid, [&] { return Values{body.load(input, point)}; },
              zeros.front()));
      return elements;
    };

    Values elements = runsAlongChunks(subscripts)
                          ? emitIf(holdsVectors(buffer, subscripts) &
                                       (isInside | areWhole(chunks)),
                                   loadVectors, loadElements)
                          : loadElements();
    const Value *element = elements.begin();
    for (Chunk &chunk : chunks)
      for (Point &point : chunk)
        point.known.map(input.argument, *element++);
  }
}

/// Whether points along `axes` are all put or none, at their own places in a
/// row.
static bool fillsRow(KernelOp kernel, ArrayRef<int32_t> axes, PutOp put) {
  ValueRange indices = put.getIndices();
  if (axes.size() != 1 || indices.empty() ||
      indices.back() != kernel.getIndices()[axes.back()])
    return false;
  Values others(indices.drop_back());
  others.push_back(put.getCondition());
  return !(Variance(kernel).of(others).varying & toAxisSet(axes));
}

static void storePatch(const Buffer &buffer, PutOp put, ArrayRef<Chunk> chunks,
                       bool areRuns) {
  auto isPut = [&](const Point &point) {
    return point.isValid & point.known.lookup(put.getCondition());
  };
  auto valueAt = [&](const Point &point) {
    return point.known.lookup(put.getValue());
  };
  auto placeOf = [&](const Point &point) {
    return llvm::map_to_vector(put.getIndices(), [&](Value index) {
      return point.known.lookup(index);
    });
  };
  auto storeVectors = [&] {
    for (const Chunk &chunk : chunks)
      emitIf(isPut(chunk.front()), [&] {
        buffer.storeVector(llvm::map_to_vector(chunk, valueAt),
                           placeOf(chunk.front()));
      });
    return Values();
  };
  auto storeElements = [&] {
    for (const Chunk &chunk : chunks)
      for (const Point &point : chunk)
        emitIf(isPut(point),
               [&] { buffer.store(valueAt(point), placeOf(point)); });
    return Values();
  };

  if (!areRuns) {
    storeElements();
    return;
  }
  unsigned width = chunks.front().size();
  Index isAligned = buffer.startsVector(width);
  for (size_t axis : llvm::seq(put.getIndices().size() - 1))
    isAligned = isAligned & (buffer.getStride(axis) % width).equals(0);
  emitIf(isAligned, storeVectors, storeElements);
}

void Chunking::store(ArrayRef<Chunk> chunks, ArrayRef<KernelOutput> outputs) {
  for (const KernelOutput &output : outputs) {
    const Buffer &buffer = body.function.captureBuffer(output.destination);
    if (auto put = output.yielded.getDefiningOp<PutOp>()) {
      storePatch(buffer, put, chunks,
                 assumesVectors && width > 1 &&
                     fillsRow(body.kernel, axes, put));
      continue;
    }
    auto valueAt = [&](const Point &point) {
      return point.known.lookup(output.yielded);
    };
    auto storeVectors = [&] {
      for (const Chunk &chunk : chunks)
        emitIf(chunk.front().isValid, [&] {
          buffer.storeVector(
              llvm::map_to_vector(chunk, valueAt),
              pick(chunk.front().coordinates, output.subscripts));
        });
      return Values();
    };
    auto storeElements = [&] {
      for (const Chunk &chunk : chunks)
        for (const Point &point : chunk)
          emitIf(point.isValid, [&] {
            buffer.store(valueAt(point),
                         pick(point.coordinates, output.subscripts));
          });
      return Values();
    };

    if (runsAlongChunks(output.subscripts))
      emitIf(holdsVectors(buffer, output.subscripts) & areWhole(chunks),
             storeVectors, storeElements);
    else
      storeElements();
  }
}

} // namespace warpfold
