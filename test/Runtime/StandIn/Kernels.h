// The stand-in's kernels, for streams and graphs alike.

#ifndef WARPFOLD_TEST_RUNTIME_STANDIN_KERNELS_H
#define WARPFOLD_TEST_RUNTIME_STANDIN_KERNELS_H

#include "Calls.h"

namespace warpfold::test {

/// Reads the parameters that the kernel declares, as a real driver does.
RecordedLaunch recordLaunch(FunctionHandle handle, unsigned grid,
                            unsigned block, unsigned sharedBytes,
                            void **parameters);
void setAttribute(RecordedLaunch &launch, LaunchAttributeId id,
                  const LaunchAttribute::Value &value);

} // namespace warpfold::test

#endif // WARPFOLD_TEST_RUNTIME_STANDIN_KERNELS_H
