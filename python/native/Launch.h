// Puts work that uses the arrays of any libraries on a stream of one of them.

#ifndef WARPFOLD_PYTHON_NATIVE_LAUNCH_H
#define WARPFOLD_PYTHON_NATIVE_LAUNCH_H

#include "Gpu.h"
#include "View.h"

#include <functional>

namespace warpfold::python {

class Launch {
public:
  /// On the current stream of `library`.
  Launch(int device, const Library &library);

  /// The work follows what the array's library has queued, and precedes what it
  /// will queue. The memory stays until the work is done.
  void use(const View &view);
  /// For an array that the launch's library has just allocated.
  void useFresh(nb::handle owner, wf_span memory);
  void keep(nb::handle object, wf_span memory);

  /// Runs `work` without the GIL. On the CPU device, a signal handler that
  /// raises ends a call with these options.
  void run(const std::function<void(const wf_call_options &)> &work);

private:
  int device;
  const Library &library;
  Stream stream = nullptr;
  std::vector<Stream> otherStreams;
  std::vector<Loan> loans;
};

} // namespace warpfold::python

#endif // WARPFOLD_PYTHON_NATIVE_LAUNCH_H
