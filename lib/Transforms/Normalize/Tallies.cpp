// A *tally* folds integer words into bins in any order. Two kinds of scatter
// are a tally, and a map over its bins:
//
//   order-free combiners   a value is coded as a word that combines alike
//   splats                 a bin follows from how many values it has

#include "lib/Transforms/Normalize/Tallies.h"

#include "dialect/Variance.h"
#include "lib/Support/Combiners.h"
#include "lib/Support/Complex.h"
#include "lib/Transforms/HalfRoundings.h"
#include "lib/Transforms/Normalize/OpKernels.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Complex/IR/Complex.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// Each takes an atomic for itself, and a share of a block's shared memory.
static constexpr size_t maxTallies = 4;

bool isSplat(Value tensor) {
  auto maker = tensor.getDefiningOp<KernelOp>();
  if (!maker || maker.hasFolds())
    return false;
  KernelOutput output =
      maker.getOutput(cast<OpResult>(tensor).getResultNumber());
  return output.role == OutputRole::Store &&
         Variance(maker).of(output.yielded).varying == 0;
}

/// The combiner of the value with that `number`, if it heeds no other value.
static std::optional<Combiner> findOwnCombiner(ScatterOp op, unsigned number) {
  if (op.getCombiner())
    return op.getCombiner();
  Block &block = op.getRegion().front();
  Operation *step = block.getTerminator()->getOperand(number).getDefiningOp();
  Values states{block.getArgument(number),
                block.getArgument(op.getNumResults() + number)};
  if (!step ||
      !std::ranges::is_permutation(Values(step->getOperands()), states))
    return std::nullopt;
  return asCombiner(step);
}

/// The same if it is order-free too.
static std::optional<Combiner> findCombiner(ScatterOp op, unsigned number) {
  std::optional<Combiner> own = findOwnCombiner(op, number);
  bool rounds = own == Combiner::Add &&
                !getElementType(op.getType(number)).isIntOrIndex();
  return rounds || own == Combiner::Mul ? std::nullopt : own;
}

bool canBeTallied(ScatterOp op) {
  if (op.getStrategy())
    return false;
  // A row's one key is sorted sooner than each of its values takes an atomic.
  return llvm::all_of(op.getInputs(), isSplat) ||
         (cast<ShapedType>(op.getType(0)).getRank() == 1 &&
          op.getNumResults() <= maxTallies &&
          llvm::all_of(llvm::seq(op.getNumResults()), [&](unsigned number) {
            return findCombiner(op, number).has_value();
          }));
}

namespace {
/// How the values of one input stand for words of 32 or 64 bits. A narrow
/// integer lies in the top bits, so that the word's identity is its own too.
class Code {
public:
  Code(Type type, Combiner combiner)
      : type(type), combiner(combiner),
        bits(type.isIndex() ? 64 : type.getIntOrFloatBitWidth()),
        word(IntegerType::get(type.getContext(), std::max(bits, 32U))) {}

  Combiner getWordCombiner() const {
    if (combiner == Combiner::MinNum)
      return Combiner::Min;
    return combiner == Combiner::MaxNum ? Combiner::Max : combiner;
  }

  Value encode(ImplicitLocOpBuilder &b, Value value) const {
    if (!isa<FloatType>(type))
      return Index(b,
                   getValueOrCreateCastToIndexLike(b, b.getLoc(), word, value))
             << (word.getWidth() - bits);
    if (isHalf(type))
      value = arith::ExtFOp::create(b, b.getF32Type(), value);
    Index isNan(
        b, arith::CmpFOp::create(b, arith::CmpFPredicate::UNO, value, value));
    // A NaN wins a minimum or a maximum, and loses the other two.
    bool isTop = combiner == Combiner::Max || combiner == Combiner::MinNum;
    return isNan.select(
        getEnd(b, isTop),
        mirrorNegatives({b, arith::BitcastOp::create(b, word, value)}));
  }

  /// Where `tally` has met no term, this gives `identity`.
  Value decode(Index tally, Value identity) const {
    ImplicitLocOpBuilder &b = tally.getBuilder();
    if (!isa<FloatType>(type))
      return getValueOrCreateCastToIndexLike(b, b.getLoc(), type,
                                             tally >> (word.getWidth() - bits));
    Value number = arith::BitcastOp::create(
        b, isHalf(type) ? b.getF32Type() : type, mirrorNegatives(tally));
    if (isHalf(type)) {
      number = arith::TruncFOp::create(b, type, number);
      number.getDefiningOp()->setAttr(implicitAttrName, b.getUnitAttr());
    }
    return tally.equals(getEnd(b, getWordCombiner() == Combiner::Min))
        .select(identity, number);
  }

private:
  Value getEnd(ImplicitLocOpBuilder &b, bool isTop) const {
    return arith::ConstantIntOp::create(b, word,
                                        isTop ? llvm::maxIntN(word.getWidth())
                                              : llvm::minIntN(word.getWidth()));
  }

  /// Orders the bits of floats as signed integers, and is its own inverse.
  Value mirrorNegatives(Index raw) const {
    ImplicitLocOpBuilder &b = raw.getBuilder();
    Value mirrored = arith::XOrIOp::create(b, raw, getEnd(b, /*isTop=*/true));
    return (raw < 0).select(mirrored, raw);
  }

  Type type;
  Combiner combiner;
  unsigned bits;
  IntegerType word;
};

/// The map from the tallies to the results.
class Bins {
public:
  Bins(ScatterOp op, ValueRange extents)
      : op(op), draft(op.getLoc(), extents, firstAxes(extents.size())),
        b(draft.body), combiner(&op.getRegion()) {
    ArrayAttr starts = op.getIdentitiesAttr();
    // A fold of its own spells a named combiner out.
    if (std::optional<Combiner> named = op.getCombiner()) {
      auto fold =
          emitFold(b, *named, emitZero(b, getElementType(op.getType(0))))
              .getDefiningOp<FoldOp>();
      spelledOut = fold;
      combiner = &fold.getRegion();
      starts = fold.getIdentities();
    }
    for (auto start : starts.getAsRange<TypedAttr>())
      identities.push_back(emitConstant(start));
  }

  Values decode(ValueRange tallies, ArrayRef<Code> codes) {
    Values state;
    for (auto [tally, code, identity] : llvm::zip(tallies, codes, identities))
      state.push_back(code.decode({b, draft.read(tally, 0)}, identity));
    return build(combine(identities, state));
  }

  Values foldCopies(Value counts) {
    Index count(b, draft.read(counts, 0));
    Values term = llvm::map_to_vector(
        op.getInputs(), [&](Value splat) { return getElement(splat); });
    if (term.size() > 1 || findCombiner(op, 0) != Combiner::Add)
      return build(foldByDoubling(term, count));
    Value times = getValueOrCreateCastToIndexLike(b, b.getLoc(),
                                                  term[0].getType(), count);
    return build(combine(identities, emitProduct(b, times, term[0])));
  }

private:
  Value emitConstant(TypedAttr value) {
    if (auto number = dyn_cast<complex::NumberAttr>(value)) {
      Type part = getPartType(number.getType());
      return joinParts(b,
                       {emitConstant(FloatAttr::get(part, number.getReal())),
                        emitConstant(FloatAttr::get(part, number.getImag()))});
    }
    return arith::ConstantOp::create(b, value);
  }

  Value getElement(Value splat) {
    auto maker = splat.getDefiningOp<KernelOp>();
    IRMapping mapping;
    return draft.cloneSlice(
        maker,
        maker.getYieldedValues()[cast<OpResult>(splat).getResultNumber()],
        mapping,
        [&](const KernelInput &input) { return draft.borrow(input, {}); });
  }

  Values combine(ValueRange left, ValueRange right) {
    return inlineRegion(
        draft, *combiner,
        llvm::to_vector_of<Value>(llvm::concat<Value>(left, right)));
  }

  /// The one order has a subtree for each bit of `count`, the least at the
  /// right, and each is the one before twice over.
  Values foldByDoubling(const Values &term, Index count) {
    Index zero = Index(b, 0).narrow();
    auto takeBit = [&](Index place, const Values &state) {
      ValueRange subtree = ValueRange(state).take_front(term.size()),
                 right = ValueRange(state).take_back(term.size());
      Index bit = (zero + 1) << place, isSet = (count & bit).differs(0);
      Values next = emitIf((count >> place) > 1,
                           [&] { return combine(subtree, subtree); }, subtree);
      next.append(emitIf(
          isSet & (count & bit.wrappingAdd(-1)).differs(0),
          [&] { return combine(subtree, right); },
          choose(isSet, subtree, right)));
      return next;
    };
    // A fault would end a loop early if its trips were not constant.
    constexpr int64_t bitsAtOnce = 4;
    auto takeBits = [&](Index turn, const Values &state) {
      Index first = turn * bitsAtOnce;
      auto takeEach = [&] {
        return emitFor(zero, bitsAtOnce, 1, state,
                       [&](Index i, const Values &before) {
                         return takeBit(first + i, before);
                       });
      };
      return emitIf((count >> first) > 0, takeEach, state);
    };
    Values state = term;
    state.append(term);
    state = emitFor(zero, 32 / bitsAtOnce, 1, state, takeBits);
    return emitIf(
        count > 0,
        [&] {
          return combine(identities, ValueRange(state).take_back(term.size()));
        },
        identities);
  }

  Values build(ValueRange results) {
    if (spelledOut)
      spelledOut.erase();
    return buildFor(op, draft, results, draft.getAllAxes());
  }

  ScatterOp op;
  KernelDraft draft;
  ImplicitLocOpBuilder &b;
  FoldOp spelledOut;
  Region *combiner;
  Values identities;
};
} // namespace

Values emitTally(ScatterOp op, ValueRange extents,
                 function_ref<Value(KernelDraft &)> emitKey) {
  ImplicitLocOpBuilder host(op.getLoc(), op);
  KernelDraft draft(op.getLoc(), extents.front(), 0);
  Value key = emitKey(draft);
  auto write = [&](Combiner combiner, Value word) {
    constexpr int32_t part = 1;
    Value destination = tensor::EmptyOp::create(
        host, ArrayRef(ShapedType::kDynamic), word.getType(), op.getSize());
    draft.addOutput({destination,
                     TallyOp::create(draft.body, combiner, word, key),
                     {part},
                     Value(),
                     OutputRole::Tally});
  };
  Values results(extents);
  results.front() = op.getSize();

  if (llvm::all_of(op.getInputs(), isSplat)) {
    write(Combiner::Add, Index(draft.body, 1).narrow());
    Value counts = draft.build(host).getResult(0);
    return Bins(op, results).foldCopies(counts);
  }
  SmallVector<Code> codes;
  for (auto [number, input] : llvm::enumerate(op.getInputs())) {
    const Code &code = codes.emplace_back(getElementType(input.getType()),
                                          findCombiner(op, number).value());
    write(code.getWordCombiner(),
          code.encode(draft.body, draft.read(input, 0)));
  }
  ValueRange tallies = draft.build(host).getResults();
  return Bins(op, results).decode(tallies, codes);
}

} // namespace warpfold
