#include "lib/Conversion/WfToTeams/Emitters/KeyedBatch.h"

#include "lib/Conversion/WfToTeams/Chunks.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

SmallVector<KeyedMember, 0> loadKeyedBatch(KernelBody &body, Index base,
                                           Index count, Index first, Value key,
                                           ValueRange values) {
  int64_t unroll = body.schedule.getUnroll();
  Index own = first + body.function.getLane();
  Values wanted{key};
  llvm::append_range(wanted, values);

  // Past the end a lane takes the last member again, which needs no branch.
  auto load = [&](bool isWhole) {
    Chunking chunking(body, 0, 1);
    SmallVector<Chunk, 0> chunks;
    for (int64_t item = 0; item < unroll; ++item) {
      int64_t skipped = item * warpSize;
      Index position =
          isWhole ? base + own.widen() + skipped
                  : base + (own + skipped).unsignedMin(count - 1).widen();
      chunks.push_back(chunking.getChunk(body.getOrigin(), position, {}));
    }
    chunking.load(chunks, wanted);
    Values all;
    for (int64_t item = 0; item < unroll; ++item) {
      Values member = body.evaluate(wanted, chunks[item].front());
      if (!isWhole)
        member.front() =
            (own + item * warpSize < count).select(member.front(), -1);
      all.append(member);
    }
    return all;
  };
  Values all = emitIf(
      first + unroll * warpSize <= count, [&] { return load(true); },
      [&] { return load(false); });

  SmallVector<KeyedMember, 0> members;
  for (ValueRange rest = all; !rest.empty();
       rest = rest.drop_front(wanted.size()))
    members.push_back(
        {{body.builder, rest.front()}, rest.slice(1, values.size())});
  return members;
}

} // namespace warpfold
