#include "Window.h"

#include "Operands.h"
#include "Ops.h"

namespace warpfold::test {

/// Calls `visit` with the position of each element in `window`, and in a tensor
/// of `shape`.
static void forEachIn(const Window &window, const Shape &shape,
                      const std::function<void(int64_t, int64_t)> &visit) {
  forEachIndex(window.sizes, [&](int64_t inner, const Shape &indices) {
    int64_t outer = 0;
    for (size_t axis = 0; axis < shape.size(); ++axis)
      outer = outer * shape[axis] + window.offsets[axis] +
              indices[axis] * window.strides[axis];
    visit(inner, outer);
  });
}

void Window::read(const Elements &whole, const Shape &shape,
                  Elements &part) const {
  forEachIn(*this, shape, [&](int64_t inner, int64_t outer) {
    part[inner] = whole.at(outer);
  });
}

void Window::write(const Elements &part, const Shape &shape,
                   Elements &whole) const {
  forEachIn(*this, shape, [&](int64_t inner, int64_t outer) {
    whole.at(outer) = part[inner];
  });
}

Window chooseWindow(Builder &b, const Type &whole, bool mayReverse) {
  Random &random = b.random;
  const Shape &shape = whole.shape;
  Window window;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    int64_t stride = random.percent(75) ? 1 : random.between(2, 3);
    int64_t most = (shape[axis] + stride - 1) / stride;
    int64_t size = random.percent(25)
                       ? random.between(0, most)
                       : std::max<int64_t>(most - random.between(0, 2), 0);
    window.isDropped[axis] = most > 0 && random.percent(18) &&
                             window.isDropped.count() + 1 < shape.size();
    window.isStatic[axis] = window.isDropped[axis] ||
                            random.percent(whole.isStatic[axis] ? 80 : 10);
    window.sizes.push_back(window.isDropped[axis] ? 1 : size);
    window.strides.push_back(mayReverse && random.percent(10) ? -stride
                                                              : stride);
  }
  return window;
}

/// Any of the `count` numbers from `first` on.
static Value addDeviceOffset(Builder &b, int64_t first, int64_t count) {
  Value steps = addOperation(
      b, "arith.remui", {obtainFromDevice(b), addConstant(b, Index, count)});
  return spoil(b, addArithmetic(b, "add", steps, addConstant(b, Index, first)));
}

Slice::Slice(Builder &b, Window sized, const Type &whole, int chanceOfMoving)
    : window(std::move(sized)), deviceOffsets(whole.getRank()),
      type(whole.element) {
  Random &random = b.random;
  auto spell = [&](int64_t number, bool isStatic) {
    return isStatic ? toText(number) : toText(obtainSize(b, number));
  };
  std::vector<std::string> offsets, sizes, strides;
  for (int axis = 0; axis < whole.getRank(); ++axis) {
    int64_t extent = whole.shape[axis], size = window.sizes[axis],
            stride = window.strides[axis];
    int64_t reach = std::max<int64_t>(size - 1, 0) * stride;
    int64_t first = std::max<int64_t>(-reach, 0),
            count = std::max<int64_t>(extent - std::abs(reach), 1);
    window.offsets.push_back(first +
                             (random.percent(25) ? 0 : random.below(count)));
    if (random.percent(chanceOfMoving))
      deviceOffsets[axis] = addDeviceOffset(b, first, count);
    // Upstream's verifier wants a static offset inside even an empty tensor.
    offsets.push_back(
        deviceOffsets[axis]
            ? toText(deviceOffsets[axis])
            : spell(window.offsets[axis], extent > 0 && random.percent(75)));
    sizes.push_back(window.isStatic[axis]
                        ? toText(size)
                        : toText(obtainSizeAnywhere(b, size)));
    strides.push_back(spell(stride, stride > 0 && random.percent(85)));
    if (!window.isDropped[axis])
      type.addAxis(size, window.isStatic[axis]);
  }
  text = fill("[$] [$] [$]", offsets, sizes, strides);
}

Window Slice::locate() const {
  Window located = window;
  for (size_t axis = 0; axis < deviceOffsets.size(); ++axis)
    if (deviceOffsets[axis])
      located.offsets[axis] = deviceOffsets[axis]->scalar().integer;
  return located;
}

Value addExtraction(Builder &b, Value source, const Slice &slice) {
  return b.addOp(slice.type,
                 fill("tensor.extract_slice $$ : $ to $", source, slice.text,
                      source->type, slice.type),
                 [=](Elements &result) {
                   slice.locate().read(source->elements, source->type.shape,
                                       result);
                 });
}

Value addInsertion(Builder &b, Value part, Value destination,
                   const Slice &slice) {
  const Type &type = destination->type;
  return b.addOp(type,
                 fill("tensor.insert_slice $ into $$ : $ into $", part,
                      destination, slice.text, slice.type, type),
                 [=](Elements &result) {
                   result = destination->elements;
                   slice.locate().write(part->elements, type.shape, result);
                 });
}

} // namespace warpfold::test
