// The arguments of one call, as values for the runtime and as forms for the
// tracer.

#ifndef WARPFOLD_PYTHON_NATIVE_OPERANDS_H
#define WARPFOLD_PYTHON_NATIVE_OPERANDS_H

#include "Launch.h"
#include "SparseMatrix.h"
#include "lib/Compiler.h"

namespace warpfold::python {

/// The compiler's limit.
inline constexpr size_t mostAxes = 4;

/// All that compiled code depends on; see _forms.py. Its bytes are its key.
struct Form {
  enum class Kind : uint8_t { Number, Array, Matrix } kind;
  Element element;
  /// Of a number.
  bool isWeak = false;
  /// Of an array. `isFlipped` is in the order of `axes`.
  uint8_t ndim = 0, axisCount = 0;
  std::array<uint8_t, mostAxes> axes{};
  std::array<bool, mostAxes> isFlipped{};
  bool isStepped = false;
  /// Of a matrix.
  uint8_t layout = 0;
  Element indexElement = 0;
  bool isInOrder = false, isTransposed = false, isConjugated = false;
};

struct Operand {
  Form form;
  wf_value value;
  std::optional<View> view;
  /// A SparseMatrix.
  nb::object matrix;
};

class Operands {
public:
  /// With `keepAxes`, the tensor of an array has just the axes of the array,
  /// which is what a hand-written entry expects.
  Operands(const nb::list &leaves, bool keepAxes);

  nb::bytes getKey() const;
  nb::list listForms() const;
  nb::list listShapes() const;
  std::vector<ArgumentSize> listSizes() const;

  void lendTo(Launch &launch) const;

  std::vector<Operand> all;
  int device = cpu;
  /// The array whose library has the say over the stream and the results, or
  /// null if there is none.
  nb::object sample;
  const Library *library = nullptr;

private:
  Operand take(nb::handle leaf, bool keepAxes);
  void join(int place, nb::handle array, bool isDense);

  int precedence = 0;
};

} // namespace warpfold::python

#endif // WARPFOLD_PYTHON_NATIVE_OPERANDS_H
