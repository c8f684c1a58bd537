// Reads the public structs that start with `struct_size`, which a caller may
// have compiled against a later header.

#ifndef WARPFOLD_RUNTIME_SUPPORT_SIZEDSTRUCT_H
#define WARPFOLD_RUNTIME_SUPPORT_SIZEDSTRUCT_H

#include "support/Failure.h"

namespace warpfold::runtime {

/// The part of `given` that this runtime knows. Any more must be zero, since it
/// would ask for something that cannot be done.
template <typename Struct>
const Struct &readSized(const Struct *given, std::string_view name) {
  if (given->struct_size < sizeof(Struct))
    refuse("the struct_size of a ", name, " must be at least ", sizeof(Struct),
           ", but is ", given->struct_size);
  const auto *bytes = reinterpret_cast<const unsigned char *>(given);
  for (size_t offset = sizeof(Struct); offset < given->struct_size; ++offset)
    if (bytes[offset] != 0)
      fail(WF_ERROR_UNSUPPORTED, "a ", name,
           " sets a member that runtime " WF_VERSION " does not know");
  return *given;
}

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_SUPPORT_SIZEDSTRUCT_H
