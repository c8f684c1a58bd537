// Slices and insertions, at the host's offsets or at the device's.

#include "Operands.h"
#include "Ops.h"
#include "Window.h"

namespace warpfold::test {

Values addSomeSlice(Builder &b) {
  Value source = pickTensor(b);
  Window window = chooseWindow(b, source->type, /*mayReverse=*/true);
  int chanceOfMoving = b.random.oneOf({0, 0, 60});
  Values slices;
  do
    slices.push_back(
        addExtraction(b, source, {b, window, source->type, chanceOfMoving}));
  while (b.random.percent(30));
  return slices;
}

/// What it inserts is often made of the tensor itself.
static Value addSliceUpdate(Builder &b, Value tensor, int chanceOfMoving) {
  Window window = chooseWindow(b, tensor->type, /*mayReverse=*/false);
  Slice slice(b, window, tensor->type, chanceOfMoving);
  if (b.random.percent(70)) {
    b.offer({addExtraction(b, tensor,
                           b.random.percent(50) ? slice
                                                : Slice(b, window, tensor->type,
                                                        chanceOfMoving))});
    addStatements(b, b.random.oneOf({0, 0, 1, 1, 2}));
  }
  return addInsertion(b, obtain(b, slice.type), tensor, slice);
}

static Value addElementUpdate(Builder &b, Value tensor) {
  const Type &type = tensor->type;
  auto addIndices = [&] {
    Values indices;
    for (int axis = 0; axis < type.getRank(); ++axis)
      indices.push_back(addLooseIndex(b, tensor, axis));
    return indices;
  };
  Value element = b.random.percent(50) ? addExtract(b, tensor, addIndices())
                                       : obtain(b, type.element);
  if (b.random.percent(50))
    element = addArithmetic(b, "sub", element, obtain(b, type.element));
  Values indices = addIndices();
  Shape ones(indices.size(), 1);
  return b.addOp(
      type,
      fill("tensor.insert $ into $[$] : $", element, tensor, indices, type),
      [=](Elements &result) {
        Window window{{}, ones, ones};
        for (Value index : indices)
          window.offsets.push_back(index->scalar().integer);
        result = tensor->elements;
        window.write(element->elements, type.shape, result);
      });
}

Values addSomeInsertion(Builder &b) {
  return {addSliceUpdate(b, pickTensor(b), b.random.oneOf({0, 0, 60}))};
}

static Value addUpdates(Builder &b, Value tensor);

/// It also carries a scalar, which keeps alive what a turn reads.
static Value addLoopOfUpdates(Builder &b, Value tensor) {
  Values results = addFor(b, {tensor, pickScalar(b)}, [&](const Values &state) {
    state[0]->isUsed = true;
    Value updated = addUpdates(b, state[0]);
    return Values{updated, obtainYields(b, {state[1]->type}).front()};
  });
  b.offer({results[1]});
  return results[0];
}

static Value addUpdate(Builder &b, Value tensor) {
  if (b.mayNest() && b.random.percent(25))
    return addLoopOfUpdates(b, tensor);
  if (b.mayNest() && b.random.percent(20))
    return addIf(
        b, addSomeCondition(b), [&] { return addUpdates(b, tensor); }, tensor);
  if (!tensor->elements.empty() && b.random.percent(35))
    return addElementUpdate(b, tensor);
  return addSliceUpdate(b, tensor, b.random.oneOf({0, 60, 60, 100}));
}

static Value addUpdates(Builder &b, Value tensor) {
  tensor = addUpdate(b, tensor);
  while (b.random.percent(35)) {
    // A later op may then read what the next update overwrites.
    if (b.random.percent(40))
      b.offer({tensor});
    tensor = addUpdate(b, tensor);
  }
  return tensor;
}

Values addSomeUpdates(Builder &b) { return {addUpdates(b, pickTensor(b))}; }

} // namespace warpfold::test
