#include "lib/Conversion/WfToGpu/MatrixEntries.h"

#include "format/MatrixLayouts.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

Index loadOrPad(Index exists, Type type, function_ref<Value()> loadWord) {
  ImplicitLocOpBuilder &b = exists.getBuilder();
  Value padding = arith::ConstantIntOp::create(b, type, format::padding);
  return {b,
          emitIf(exists, [&] { return Values{loadWord()}; }, padding).front()};
}

static Value read(const Buffer &array, Index position, Access access) {
  return access == Access::Streamed ? array.stream({position})
                                    : array.load({position});
}

// Arrays that play the same part have the same name in all layouts.
MatrixEntries::MatrixEntries(KernelBody &body)
    : body(body), type(body.kernel.getMatrixType()),
      rows(body.function.captureRows(body.kernel.getPattern())),
      count(countSlots()),
      values(getField(format::csr::values, type.getValueType(), count)) {
  if (type.getLayout() != Layout::Packed)
    columns = getField(format::csr::columns, type.getIndexType(), count);
}

Index MatrixEntries::getField(StringRef name) {
  return body.function.captureField(body.kernel.getPattern(), name);
}

Buffer MatrixEntries::getField(StringRef name, Type elementType, Index length) {
  return body.function.captureField(body.kernel.getPattern(), name, elementType,
                                    length);
}

Index MatrixEntries::countSlots() {
  switch (type.getLayout()) {
  case Layout::Ell:
    return rows * getField(format::ell::width);
  case Layout::Csr:
    return getField(format::csr::entries);
  case Layout::Sell:
    return getField(format::sell::slots);
  case Layout::Packed:
    return getField(format::packed::slots);
  }
  llvm_unreachable("unknown layout");
}

Buffer MatrixEntries::getOffsets() {
  Index spans = type.getLayout() == Layout::Sell
                    ? rows.ceilDiv(getField(format::sell::height))
                    : rows;
  return getField(format::csr::offsets, type.getIndexType(), spans + 1);
}

Slots MatrixEntries::getSlots(const Point &row) {
  Index number(body.builder, row.coordinates[groupAxis]);
  if (type.getLayout() == Layout::Ell)
    return {number, row.isValid.select(count, 0), rows};

  // A row of csr is a slice of height 1.
  Index height = type.getLayout() == Layout::Sell
                     ? getField(format::sell::height)
                     : body.function.index(1);
  Index slice = number / height, zero = body.function.index(0);
  Buffer starts = getOffsets();
  auto loadStart = [&](Index of) {
    return Index(body.builder, starts.load({of})).widen();
  };
  Values range =
      emitIf(row.isValid,
             [&] { return Values{loadStart(slice), loadStart(slice + 1)}; },
             {zero, zero});
  return {number - slice * height + range[0], {body.builder, range[1]}, height};
}

void MatrixEntries::dropFront(Index first) {
  count = count - first;
  values = values.dropFront(first);
  columns = columns.value().dropFront(first);
}

Value MatrixEntries::loadColumn(Index position, Access access) const {
  return read(columns.value(), position, access);
}

Point MatrixEntries::load(const Point &row, Index position, Index exists,
                          Access access) {
  return load(row, position, exists, access,
              loadOrPad(exists, type.getIndexType(),
                        [&] { return loadColumn(position, access); }));
}

Point MatrixEntries::load(const Point &row, Index position, Index exists,
                          Access access, Index column) {
  // The value does not wait for the column to say whether it is padding.
  Value value =
      emitIf(
          exists, [&] { return Values{read(values, position, access)}; },
          emitZero(body.builder, type.getValueType()))
          .front();
  Point point = row;
  point.isValid = type.getLayout() == Layout::Csr ? exists : column >= 0;
  body.place(point, memberAxis, {column.widen()});
  for (const KernelInput &input : body.kernel.getAllInputs())
    if (input.value == body.kernel.getPattern())
      point.known.map(input.argument, value);
  return point;
}

State MatrixEntries::foldSlots(Stage &members, const Slots &slots, Index lane,
                               Index lanes,
                               function_ref<Point(Index, Index)> getEntry,
                               function_ref<void(Point &)> gather) {
  Chunking single(body, memberAxis, 1);
  int64_t unroll = body.kernel.getStrategyAttr().getUnroll();
  Index batch = slots.stride * unroll;
  return emitFor(
      slots.first + lane * batch, slots.end, lanes * batch,
      members.folds.getIdentity(), [&](Index position, const State &state) {
        SmallVector<Chunk, 0> chunks{
            {getEntry(position, Index::boolean(body.builder, true))}};
        while (std::ssize(chunks) < unroll) {
          position = position + slots.stride;
          chunks.push_back({getEntry(position, position < slots.end)});
        }
        if (gather)
          for (Chunk &chunk : chunks)
            gather(chunk.front());
        single.load(chunks, members.getValues());
        return members.run(single, chunks, state);
      });
}

} // namespace warpfold
