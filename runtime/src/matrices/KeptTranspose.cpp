#include "matrices/KeptTranspose.h"

#include "matrices/Refresh.h"
#include "matrices/packing/Packer.h"

namespace warpfold::runtime {

const wf_matrix &KeptTranspose::make(const wf_matrix &original,
                                     Encodings allowed) {
  if (const wf_matrix *known = find())
    return *known;
  std::lock_guard lock(mutex);
  if (!copy) {
    copy = std::make_unique<wf_matrix>(packTranspose(original, allowed));
    made = copy.get();
  }
  return *copy;
}

void KeptTranspose::copyValues(const wf_matrix &original, void *stream) const {
  copy->refresher->refresh(*copy, original.array(format::packed::values).span(),
                           stream);
}

void KeptTranspose::follow(const wf_matrix &original, void *stream) {
  std::lock_guard lock(mutex);
  if (copy)
    return copyValues(original, stream);
  mayLag = true;
  lagsForever = lagsForever || original.device->isCapturing(stream);
}

/// The caller has ordered the refreshes before its work, but not this copying
/// before that of other streams. So it counts as done only once it has ended.
void KeptTranspose::catchUp(const wf_matrix &original, void *stream) {
  if (!mayLag)
    return;
  std::lock_guard lock(mutex);
  copyValues(original, stream);
  if (lagsForever || original.device->isCapturing(stream))
    return;
  original.device->waitFor(stream);
  mayLag = false;
}

} // namespace warpfold::runtime
