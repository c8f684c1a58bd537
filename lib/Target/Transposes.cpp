#include "lib/Target/Transposes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace warpfold {

/// Element `part` of each quad of `whole`, which has `width` of them.
static Value *takeFromQuads(IRBuilder<> &b, Value *whole, int width, int part) {
  auto getMask = [&](auto getSource) {
    return map_to_vector(seq(width), [&](int lane) -> int {
      return getSource(lane / 4, lane % 4);
    });
  };
  // That quad of each block.
  auto getRow = [&](int row) {
    return b.CreateShuffleVector(whole, getMask([&](int block, int place) {
                                   return block * 16 + row * 4 + place;
                                 }));
  };
  // In each block, the even or the odd elements of `left` and then of `right`.
  auto halve = [&](Value *left, Value *right, int parity) {
    return b.CreateShuffleVector(
        left, right, getMask([&](int block, int place) {
          return place / 2 * width + block * 4 + place % 2 * 2 + parity;
        }));
  };
  std::array rows{getRow(0), getRow(1), getRow(2), getRow(3)};
  Value *upper = halve(rows[0], rows[1], part % 2);
  return halve(upper, halve(rows[2], rows[3], part % 2), part / 2);
}

PreservedAnalyses TransposesPass::run(Function &function,
                                      FunctionAnalysisManager &) {
  for (Instruction &instruction :
       make_early_inc_range(instructions(function))) {
    auto *shuffle = dyn_cast<ShuffleVectorInst>(&instruction);
    if (!shuffle || shuffle->getType()->getScalarSizeInBits() != 32)
      continue;
    Value *whole = shuffle->getOperand(0);
    ArrayRef<int> mask = shuffle->getShuffleMask();
    unsigned part = 0;
    if (mask.size() % 8 != 0 ||
        cast<FixedVectorType>(whole->getType())->getNumElements() !=
            4 * mask.size() ||
        !ShuffleVectorInst::isDeInterleaveMaskOfFactor(mask, 4, part))
      continue;
    IRBuilder<> builder(shuffle);
    shuffle->replaceAllUsesWith(
        takeFromQuads(builder, whole, mask.size(), part));
    shuffle->eraseFromParent();
  }
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}

} // namespace warpfold
