// CU_STREAM_PER_THREAD: one handle for many streams, each of which ends with
// its thread.

#ifndef WARPFOLD_RUNTIME_DEVICES_CUDA_PERTHREADSTREAM_H
#define WARPFOLD_RUNTIME_DEVICES_CUDA_PERTHREADSTREAM_H

#include "devices/cuda/Context.h"

namespace warpfold::runtime::cuda {

inline Stream perThreadStream() { return reinterpret_cast<Stream>(2); }

/// Makes this thread wait for its stream in `context` when it exits. Driver 580
/// never lets a thread exit whose stream is still busy with pooled memory.
void drainAtThreadExit(const std::shared_ptr<const Context> &context);

} // namespace warpfold::runtime::cuda

#endif // WARPFOLD_RUNTIME_DEVICES_CUDA_PERTHREADSTREAM_H
