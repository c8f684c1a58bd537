#include "lib/Conversion/WfToTeams/Emitters/HotCache.h"

#include "format/MatrixLayouts.h"
#include "lib/Support/Geometry.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;
using namespace warpfold::wf;
namespace packed = warpfold::format::packed;

namespace warpfold {

HotCache::HotCache(KernelBody &body, MatrixEntries &entries)
    : body(body), count(entries.getField(packed::hot)),
      columns(
          entries.getField(packed::indices, body.builder.getI32Type(), count)) {
  DeviceFunction &function = body.function;
  int64_t bytes = body.schedule.getSharedBytes(body.kernel);
  int64_t room = packed::countHot(
      getStorageBytes(body.kernel.getMatrixType().getValueType()));
  for (const KernelInput &input : body.kernel.getAllInputs()) {
    if (input.subscripts != Axes{memberAxis})
      continue;
    Type type = input.argument.getType();
    bytes += room * getStorageBytes(type);
    if (bytes <= maxSharedBytes)
      inputs.push_back({input.argument, function.captureBuffer(input.value),
                        function.allocate(Owner::Block, type, room)});
  }
  emitFor(function.getThreadId(), count, function.threads, {},
          [&](Index number, Values none) {
            Index column = Index(body.builder, columns.load({number})).widen();
            for (const Input &input : inputs)
              input.hot.store(input.all.load({column}), {number});
            return none;
          });
  gpu::BarrierOp::create(body.builder);
}

void HotCache::gather(Point &entry) const {
  ImplicitLocOpBuilder &b = body.builder;
  Index word = Index(b, entry.coordinates[memberAxis]).narrow();
  Index isHot = word <= packed::firstHot;
  Index number = (body.function.word(packed::firstHot) - word).max(0).widen();
  // Both loads are made, one of them in vain. Under conditions they would share
  // a register, and so wait for each other.
  for (const Input &input : inputs)
    entry.known.map(input.argument,
                    Value(isHot.select(input.hot.load({number}),
                                       input.all.load({word.max(0).widen()}))));
  entry.isValid = word.differs(format::padding);
  auto loadColumn = [&] {
    return Values{Index(b, columns.load({number})).widen()};
  };
  body.place(entry, memberAxis, emitIf(isHot, loadColumn, {word.widen()}));
}

} // namespace warpfold
