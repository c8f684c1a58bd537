// How a reader tells how far it has come.

#ifndef WARPFOLD_TOOLS_IO_PROGRESS_H
#define WARPFOLD_TOOLS_IO_PROGRESS_H

#include <cstddef>
#include <functional>

namespace warpfold::io {

/// Unless empty, it is called now and then. `totalBytes` is 0 if not known.
using Progress = std::function<void(size_t doneBytes, size_t totalBytes)>;

} // namespace warpfold::io

#endif // WARPFOLD_TOOLS_IO_PROGRESS_H
