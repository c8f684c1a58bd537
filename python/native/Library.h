// What a call asks of the library that an operand comes from. The class
// `Library` in _libraries.py has the answers, and says what each one means.

#ifndef WARPFOLD_PYTHON_NATIVE_LIBRARY_H
#define WARPFOLD_PYTHON_NATIVE_LIBRARY_H

#include "Devices.h"
#include "DlPack.h"
#include "Errors.h"

namespace warpfold::python {

struct Library {
  /// Raises if `value` is no operand. The reference lasts for ever.
  static const Library &of(nb::handle value);

  Stream getCurrentStream(int gpu) const;

  /// Those that the library does without are None.
  nb::object prepare, exportCapsule, currentStream, copy, empty, address,
      finish, wrote, protect;
  int precedence;
  bool allocatesOnStream;
  /// Null if the type has none.
  const dlpack::ExchangeTable *table;
};

} // namespace warpfold::python

#endif // WARPFOLD_PYTHON_NATIVE_LIBRARY_H
