#include "lib/Conversion/WfToTeams/Words.h"

#include "dialect/Ops.h"
#include "lib/Conversion/Buffer.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

Values toWords(ImplicitLocOpBuilder &b, ValueRange values) {
  Values words;
  for (Value value : values) {
    unsigned width = 8 * getStorageBytes(value.getType());
    Index bits(b, b.createOrFold<arith::BitcastOp>(b.getIntegerType(width),
                                                   toStorage(b, value)));
    words.push_back(convertScalarToDtype(b, b.getLoc(), bits, b.getI32Type(),
                                         /*isUnsignedCast=*/true));
    if (width > 32)
      words.push_back(arith::TruncIOp::create(b, b.getI32Type(), bits >> 32));
  }
  return words;
}

Values fromWords(ImplicitLocOpBuilder &b, ValueRange words, TypeRange types) {
  auto word = words.begin();
  return llvm::map_to_vector(types, [&](Type type) {
    unsigned width = 8 * getStorageBytes(type);
    auto take = [&] {
      return Index(b, convertScalarToDtype(b, b.getLoc(), *word++,
                                           b.getIntegerType(width),
                                           /*isUnsignedCast=*/true));
    };
    Index bits = take();
    if (width > 32)
      bits = bits | take() << 32;
    return fromStorage(
        b, b.createOrFold<arith::BitcastOp>(getStorageType(type), bits), type);
  });
}

} // namespace warpfold
