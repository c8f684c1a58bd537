#include "lib/Conversion/WfToGpu/Warp.h"

#include "lib/Support/Geometry.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;

namespace warpfold {

static Value shuffleValue(ImplicitLocOpBuilder &b, Value value,
                          gpu::ShuffleMode mode, int32_t offset) {
  Value stored = toStorage(b, value);
  unsigned bits = stored.getType().getIntOrFloatBitWidth();
  auto resize = [&](Value integer, unsigned width) -> Value {
    Type type = b.getIntegerType(width);
    if (integer.getType().getIntOrFloatBitWidth() < width)
      return arith::ExtUIOp::create(b, type, integer);
    return integer.getType() == type
               ? integer
               : arith::TruncIOp::create(b, type, integer);
  };
  auto shuffleLowWord = [&](Value integer) {
    auto shuffle =
        gpu::ShuffleOp::create(b, resize(integer, 32), offset, warpSize, mode);
    return Index(b, resize(shuffle.getShuffleResult(), bits));
  };

  Index sent(b,
             b.createOrFold<arith::BitcastOp>(b.getIntegerType(bits), stored));
  Index received = shuffleLowWord(sent);
  if (bits > 32)
    received = received | shuffleLowWord(sent >> 32) << 32;
  return fromStorage(
      b, b.createOrFold<arith::BitcastOp>(stored.getType(), received),
      value.getType());
}

State shuffle(DeviceFunction &function, ValueRange state, gpu::ShuffleMode mode,
              int64_t offset) {
  return llvm::map_to_vector(state, [&](Value value) {
    return shuffleValue(function.builder, value, mode,
                        static_cast<int32_t>(offset));
  });
}

Index ballot(Index predicate) {
  ImplicitLocOpBuilder &b = predicate.getBuilder();
  return {b, wf::BallotOp::create(b, b.getI32Type(), predicate)};
}

Index countLanes(Index predicate) {
  ImplicitLocOpBuilder &b = predicate.getBuilder();
  return {b, math::CtPopOp::create(b, ballot(predicate))};
}

Values findPartitionPoints(DeviceFunction &function, Index count,
                           ArrayRef<function_ref<Index(Index)>> isBefore) {
  ImplicitLocOpBuilder &b = function.builder;
  Index lane = function.getThreadId().castLike(count) % warpSize;
  // The state is each answer's lower bound, then how far above that it may lie.
  Values state(isBefore.size(), function.index(0).castLike(count));
  state.push_back(count);
  state = emitDoWhile(b, state, [&](Values lows) {
    Index step = Index(b, lows.pop_back_val()) / (warpSize + 1) + 1;
    Values probes;
    for (auto [low, test] : llvm::zip(lows, isBefore)) {
      Index position = (lane + 1) * step - 1 + low;
      probes.push_back(test(position.min(count - 1)) & (position < count));
    }
    for (auto [low, probe] : llvm::zip(lows, probes))
      low = countLanes({b, probe}).castLike(count) * step + low;
    lows.append({step - 1, step > 1});
    return lows;
  });
  state.pop_back();
  return state;
}

SharedStates::SharedStates(DeviceFunction &function, ValueRange like,
                           int64_t count) {
  for (Type type : like.getTypes())
    buffers.push_back(function.allocateShared(type, count));
}

void SharedStates::store(ValueRange state, Index slot) const {
  for (auto [buffer, value] : llvm::zip_equal(buffers, state))
    buffer.store(value, {slot});
}

State SharedStates::load(Index slot) const {
  return llvm::map_to_vector(
      buffers, [&](const Buffer &buffer) { return buffer.load({slot}); });
}

} // namespace warpfold
