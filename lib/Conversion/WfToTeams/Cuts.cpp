#include "lib/Conversion/WfToTeams/Cuts.h"

#include "lib/Support/Geometry.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static SmallVector<const Buffer *> getBuffers(KernelBody &body,
                                              OutputRole role) {
  SmallVector<const Buffer *> buffers;
  for (const KernelOutput &output : body.kernel.getAllOutputs())
    if (output.role == role)
      buffers.push_back(&body.function.captureBuffer(output.destination));
  return buffers;
}

void storePiece(KernelBody &body, Index position, ValueRange terms,
                ValueRange vector) {
  Values place(vector);
  place.push_back(position.widen());
  for (auto [buffer, term] :
       llvm::zip(getBuffers(body, OutputRole::Pieces), terms))
    buffer->store(term, place);
}

void storeCut(KernelBody &body, Index number, const Cut &cut) {
  Index first = number.widen() * wordsPerCut;
  for (const Buffer *list : getBuffers(body, OutputRole::Cuts))
    for (auto [i, word] :
         llvm::enumerate(std::array{cut.group, cut.begin, cut.end}))
      list->store(word.widen(), {first + static_cast<int64_t>(i)});
}

Cut loadCut(KernelBody &body, Index number) {
  const Buffer &list = body.function.captureBuffer(body.kernel.getPattern());
  auto load = [&](int64_t word) {
    return Index(body.builder, list.load({number * wordsPerCut + word}));
  };
  return {load(0), load(1), load(2)};
}

} // namespace warpfold
