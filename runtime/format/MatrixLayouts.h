// How sparse matrices lie in device memory: the fields that the runtime holds
// for a matrix and that a plan may hand to a kernel.

#ifndef WARPFOLD_FORMAT_MATRIXLAYOUTS_H
#define WARPFOLD_FORMAT_MATRIXLAYOUTS_H

#include <cstdint>
#include <string_view>

namespace warpfold::format {

/// Column-major: slot `k` of `row` lies at `[k * rows + row]` of both arrays.
namespace ell {
inline constexpr std::string_view name = "ell";

/// Integer: the slots of each row.
inline constexpr std::string_view width = "width";
/// Array of the index type.
inline constexpr std::string_view columns = "columns";
/// Array of the value type.
inline constexpr std::string_view values = "values";

/// The column of a slot that holds no entry.
inline constexpr int64_t padding = -1;
} // namespace ell

} // namespace warpfold::format

#endif // WARPFOLD_FORMAT_MATRIXLAYOUTS_H
