#include "Launch.h"

#include <algorithm>

namespace warpfold::python {

Launch::Launch(int device, const Library &library)
    : device(device), library(library) {
  if (device != cpu)
    stream = library.getCurrentStream(device);
}

void Launch::use(const View &view) {
  if (device == cpu)
    return;
  Stream its = view.library == &library
                   ? stream
                   : view.library->getCurrentStream(device);
  if (its != stream && !std::ranges::count(otherStreams, its))
    otherStreams.push_back(its);
  if (its == stream && !view.library->protect.is_none())
    view.library->protect(view.array, device,
                          reinterpret_cast<uintptr_t>(stream));
  else
    keep(view.capsule, view.span());
}

void Launch::useFresh(nb::handle owner, wf_span memory) {
  if (device == cpu || !library.protect.is_none())
    return;
  // A graph writes even the results that the caller drops.
  if (!library.allocatesOnStream || Gpu::get(device).isCapturing(stream))
    keep(owner, memory);
}

void Launch::keep(nb::handle object, wf_span memory) {
  if (device != cpu)
    loans.push_back({nb::borrow(object), memory});
}

void Launch::run(const std::function<void(const wf_call_options &)> &work) {
  for (Stream other : otherStreams)
    Gpu::get(device).order(other, stream);
  wf_call_options options{};
  options.stream = stream;
  options.should_stop = [](void *) -> int {
    nb::gil_scoped_acquire acquire;
    return PyErr_CheckSignals() != 0;
  };
  try {
    nb::gil_scoped_release release;
    work(options);
  } catch (const Error &error) {
    if (error.status() == WF_ERROR_INTERRUPTED)
      throw nb::python_error();
    throw;
  }
  for (Stream other : otherStreams)
    Gpu::get(device).order(stream, other);
  if (!loans.empty())
    Gpu::get(device).keep(stream, std::move(loans));
}

} // namespace warpfold::python
