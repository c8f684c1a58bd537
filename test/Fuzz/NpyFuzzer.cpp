// Any bytes are refused, or give an array that survives writing and reading.

#include "Refusal.h"

#include "io/Npy.h"

namespace warpfold::fuzz {

void testInput(std::string_view input) {
  std::optional<io::Array> array =
      parseOrRefuse({"a.npy", std::string(input)}, io::parseNpy);
  if (!array)
    return;
  std::string written = io::npyHeader(*array);
  written.append(reinterpret_cast<const char *>(array->bytes.data()),
                 array->bytes.size());
  require(io::parseNpy({"b.npy", written}) == *array,
          "an array reads back as it was written");
}

} // namespace warpfold::fuzz
