#include "lib/Conversion/WfToTeams/Emitters/Board.h"

#include "lib/Conversion/WfToTeams/Teams.h"
#include "lib/Conversion/Words.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static constexpr int64_t wordBits = 32;

Board::Board(Scans &scans, Index teams, int64_t copies, Index strips)
    : scans(scans), function(scans.body.function),
      memory(function.captureBuffer(scans.body.kernel.getOutputs().back())),
      bare(scans.lower(scans.getNeutral(copies))),
      words(toWords(function.builder, bare)), teams(teams), strips(strips),
      team(function.getThreadId().narrow() % teams),
      lane(function.getThreadId().narrow() / teams),
      fetchers((teams < warpSize / 2)
                   .select(function.word(warpSize) / teams, 1)
                   .bitCeil()),
      digitBits(fetchers.max(2).countTrailingZeros()),
      received(function.allocate(Owner::Block, ValueRange(scans.lift(bare)),
                                 function.threads)) {}

static Value emitAtomic(const Buffer &memory, arith::AtomicRMWKind kind,
                        Index operand, Index at) {
  ImplicitLocOpBuilder &b = at.getBuilder();
  return memref::AtomicRMWOp::create(b, kind, toStorage(b, operand),
                                     memory.getView(), Values{at});
}

/// An atomic load, which `memref` lacks.
static Index observe(const Buffer &memory, Index at) {
  ImplicitLocOpBuilder &b = at.getBuilder();
  Index base(
      b, memref::ExtractAlignedPointerAsIndexOp::create(b, memory.getView()));
  Value pointer = LLVM::IntToPtrOp::create(
      b, b.getType<LLVM::LLVMPointerType>(),
      toStorage(b, base + at * int64_t{sizeof(int64_t)}));
  auto load = LLVM::LoadOp::create(b, b.getI64Type(), pointer, sizeof(int64_t));
  load.setOrdering(LLVM::AtomicOrdering::monotonic);
  load.setSyncscope("device");
  return Index::fromWord(b, load);
}

Index Board::takeTicket() {
  ImplicitLocOpBuilder &b = function.builder;
  Index first = function.index(0);
  Buffer ticket = function.allocate(Owner::Block, b.getI32Type(), 1);
  emitIf(function.getThreadId().equals(0), [&] {
    Value taken = emitAtomic(memory, arith::AtomicRMWKind::addi,
                             function.index(1), first);
    ticket.store(Index::fromWord(b, taken).narrow(), {first});
  });
  gpu::BarrierOp::create(b);
  // This shows ptxas that the whole warp has one value.
  return broadcast({b, ticket.load({first})}, function.word(0));
}

/// Adjacent teams have adjacent words, after the counter.
Index Board::locate(Index block, size_t word) {
  Index row = block.widen() * std::ssize(words) + static_cast<int64_t>(word);
  return row * teams.widen() + team.widen() + 1;
}

void Board::post(Index block, const State &total) {
  ImplicitLocOpBuilder &b = function.builder;
  for (auto [number, word] : llvm::enumerate(toWords(b, scans.lower(total))))
    emitAtomic(memory, arith::AtomicRMWKind::assign,
               Index(b, word).widen() << wordBits | 1, locate(block, number));
}

State Board::await(Index block) {
  ImplicitLocOpBuilder &b = function.builder;
  Values found = emitDoWhile(b, words, [&](Values seen) {
    Index isMissing = Index::boolean(b, false);
    for (auto [number, word] : llvm::enumerate(seen)) {
      Index posted = observe(memory, locate(block, number));
      word = (posted >> wordBits).narrow();
      isMissing = isMissing | posted.narrow().equals(0);
    }
    seen.push_back(isMissing);
    return seen;
  });
  return scans.lift(fromWords(b, found, ValueRange(bare).getTypes()));
}

/// Leaves the subtree for each of `bits` in `received`. They are those of the
/// block's part from bit `low` on, in whole digits.
void Board::fetchSubtrees(Index block, Index low, Index bits) {
  Index one = function.word(1), rank = lane % fetchers + 1;
  Index shift = (lane / fetchers * digitBits).min(wordBits - 1);
  Index digit = bits >> shift & ((one << digitBits) - 1);
  auto fetch = [&] {
    Index size = one << (low + shift), inRun = block / strips & (size - 1);
    return await(block - ((digit - rank) * size + inRun + 1) * strips);
  };
  State state = emitIf(rank <= digit, fetch, scans.lift(bare));

  // Each lane makes the greatest subtree that ends with its run.
  Index height = rank.countTrailingZeros();
  state = emitFor(
      function.word(0), digitBits - 1, 1, state, [&](Index level, State own) {
        Index source = (function.getLane() - (teams << level)) & (warpSize - 1);
        State left = llvm::map_to_vector(own, [&](Value value) -> Value {
          return BroadcastOp::create(function.builder, value, source);
        });
        return emitIf((level < height) & (rank <= digit),
                      [&] { return scans.prepend(left, own); }, own);
      });
  emitIf(rank.equals(digit >> height << height),
         [&] { received.store(state, (shift + height) * teams + team); });
}

Values Board::prependSubtrees(Index block, Index bits, const Values &states) {
  ImplicitLocOpBuilder &b = function.builder;
  Index atOnce =
      (function.word(function.threads) / teams / fetchers * digitBits)
          .min(wordBits);
  Index mask = function.word(-1) >> (function.word(wordBits) - atOnce);
  Index width = (bits.widen() + 1).bitCeil().countTrailingZeros().narrow();
  return emitFor(
      function.word(0), width, atOnce, states, [&](Index low, Values before) {
        Index some = bits >> low & mask;
        fetchSubtrees(block, low, some);
        gpu::BarrierOp::create(b);
        before = forAnyBits(some, before, [&](Index bit, const Values &right) {
          return scans.prepend(received.load(bit * teams + team), right);
        });
        gpu::BarrierOp::create(b);
        return before;
      });
}

/// A post waits for nothing that it does not hold, or each part would have to
/// follow the one before.
Values Board::lookBack(Index block, const State &total,
                       const Values &prefixes) {
  Index part = block / strips;
  Index height = (part + 1).countTrailingZeros() / digitBits * digitBits;
  State run = prependSubtrees(block, (function.word(1) << height) - 1, total);
  emitIf(lane.equals(0), [&] { post(block, run); });
  return prependSubtrees(block, part, prefixes);
}

} // namespace warpfold
