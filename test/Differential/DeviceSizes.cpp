// Work on a slice whose size only the device knows. Few ops take such a tensor,
// so none is offered: the work ends in a fold or an insertion.

#include "Operands.h"
#include "Ops.h"
#include "Window.h"

namespace warpfold::test {

/// The evaluator's shapes are fixed, so its value is too.
static Value addDeviceSize(Builder &b, int64_t size) {
  Value known = obtainSize(b, size);
  Value greater = addOperation(b, "arith.ori", {obtainFromDevice(b), known});
  Value disguised = spoil(b, addOperation(b, "arith.minui", {known, greater}));
  disguised->scalar().integer = size;
  return disguised;
}

/// Into a tensor whose axes may be static.
static Value addCopy(Builder &b, Value part) {
  Type type = chooseTypeOfShape(b, part->type.element, part->type.shape);
  return b.addOp(type,
                 fill("linalg.copy ins($ : $) outs($ : $) -> $", part,
                      part->type, obtain(b, type), type, type),
                 [=](Elements &result) { result = part->elements; });
}

static Value addStep(Builder &b, Value part) {
  Random &random = b.random;
  const Type &type = part->type;
  AxisSet isKept(random.below((1 << type.getRank()) - 1));
  switch (random.below(7)) {
  case 0:
    return addMapOf(b, part).back();
  case 1:
    return addExtraction(
        b, part, {b, chooseWindow(b, type, /*mayReverse=*/true), type, 30});
  case 2: {
    Value folded = random.oneOf(addReductionAlong(b, part, isKept));
    return addArithmetic(b, "sub", part, addBroadcast(b, folded, part, isKept));
  }
  case 3:
    return random.oneOf(addReductionAlong(b, part, isKept));
  case 4:
    return addCopy(b, part);
  default:
    return addSomeArithmetic(b, part);
  }
}

/// Into a tensor whose size the host knows.
static Value addInsertionOf(Builder &b, Value part) {
  const Type &type = part->type;
  Shape shape = type.shape;
  for (int64_t &extent : shape)
    extent += b.random.below(3);
  Values sizes = std::exchange(b.deviceSizes, {});
  Value destination = obtain(b, chooseTypeOfShape(b, type.element, shape));
  if (b.random.percent(70))
    b.deviceSizes = sizes;
  Window window{{}, type.shape, Shape(shape.size(), 1), type.isStatic};
  return addInsertion(b, part, destination, {b, window, destination->type, 30});
}

Values addSomeWorkOfDeviceSize(Builder &b) {
  Random &random = b.random;
  Value source = pickTensor(b);
  const Type &type = source->type;
  Window window = chooseWindow(b, type, /*mayReverse=*/false);
  for (int axis = 0; axis < type.getRank(); ++axis)
    if (!window.isDropped[axis] && random.percent(axis == 0 ? 90 : 30)) {
      window.isStatic[axis] = false;
      b.deviceSizes.push_back(addDeviceSize(b, window.sizes[axis]));
    }
  auto place = [&] { return Slice(b, window, type, random.oneOf({0, 0, 50})); };

  Value part = addExtraction(b, source, place());
  Type sliced = part->type;
  if (random.percent(35))
    part = addArithmetic(b, "sub", part, addExtraction(b, source, place()));
  while (part->type.isTensor() && random.percent(60))
    part = addStep(b, part);

  Values results{part};
  if (part->type == sliced && random.percent(50))
    results = {addInsertion(b, part, source, place())};
  else if (part->type.isTensor())
    results = random.percent(50) ? addReductionAlong(b, part, {})
                                 : Values{addInsertionOf(b, part)};
  b.deviceSizes.clear();
  return results;
}

} // namespace warpfold::test
