// The elements of a tensor that a slice takes, and the two ops that move them.

#ifndef WARPFOLD_TEST_DIFFERENTIAL_WINDOW_H
#define WARPFOLD_TEST_DIFFERENTIAL_WINDOW_H

#include "Builder.h"

namespace warpfold::test {

struct Window {
  /// Both take the `shape` of the whole.
  void read(const Elements &whole, const Shape &shape, Elements &part) const;
  void write(const Elements &part, const Shape &shape, Elements &whole) const;

  Shape offsets, sizes, strides;
  /// Of the whole's axes, those whose size is a literal, and those that the
  /// part lacks.
  AxisSet isStatic = {}, isDropped = {};
};

/// It has no offsets yet.
Window chooseWindow(Builder &b, const Type &whole, bool mayReverse);

/// A window at some place, as an op writes it.
struct Slice {
  /// `chanceOfMoving` is that of each offset to come from the device.
  Slice(Builder &b, Window sized, const Type &whole, int chanceOfMoving);

  /// With the offsets that the device has by now.
  Window locate() const;

  Window window;
  /// Null for an offset that the host knows.
  Values deviceOffsets;
  Type type;
  std::string text;
};

Value addExtraction(Builder &b, Value source, const Slice &slice);
Value addInsertion(Builder &b, Value part, Value destination,
                   const Slice &slice);

} // namespace warpfold::test

#endif // WARPFOLD_TEST_DIFFERENTIAL_WINDOW_H
