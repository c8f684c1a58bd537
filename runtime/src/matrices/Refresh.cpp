// Values travel as integers of their size, where there are any, so every bit
// survives.

#include "matrices/Refresh.h"

#include "plan/Call.h"
#include "support/ElementTypes.h"

namespace warpfold::runtime {

/// refresh.mlir, compiled.
static constexpr std::string_view refreshModule =
#include "RefreshModule.inc"
    ;

static wf_type carrierOf(wf_type type) {
  const format::ElementType *integer =
      format::findElementType(concat("i", 8 * sizeOf(type)));
  return integer ? integer->type : type;
}

template <size_t size>
static void gather(const void *values, IndexArray sources, int64_t count,
                   void *slots) {
  using Bits = std::array<std::byte, size>;
  for (int64_t slot = 0; slot < count; ++slot) {
    Bits bits{};
    if (int64_t source = sources[slot]; source >= 0)
      memcpy(&bits, static_cast<const Bits *>(values) + source, sizeof bits);
    memcpy(static_cast<Bits *>(slots) + slot, &bits, sizeof bits);
  }
}

void gatherValues(wf_type type, const void *values, IndexArray sources,
                  int64_t count, void *slots) {
  switch (sizeOf(type)) {
  case 1:
    return gather<1>(values, sources, count, slots);
  case 2:
    return gather<2>(values, sources, count, slots);
  case 4:
    return gather<4>(values, sources, count, slots);
  case 8:
    return gather<8>(values, sources, count, slots);
  default:
    return gather<16>(values, sources, count, slots);
  }
}

Refresher::Refresher(Device &device, int64_t entries, Region sources,
                     wf_type sourceType)
    : entries(entries), sources(sources), sourceType(sourceType) {
  if (device.number() != cpuNumber)
    kernels.emplace(device.loadPtx(refreshModule, WF_LOAD_EAGER));
}

void Refresher::refresh(const wf_matrix &matrix, wf_span values,
                        void *stream) const {
  wf_type type = carrierOf(matrix.valueType);
  Region given =
      claim(values, entries * sizeOf(type),
            alignmentOf(matrix.valueType, kernels.has_value()), "values");
  for (Region array : matrix.arrays)
    if (given.overlaps(array))
      refuse("values overlaps the matrix");

  Region slots = matrix.array(format::packed::values);
  int64_t count = matrix.integer(format::packed::slots);
  if (!kernels)
    return gatherValues(type, values.data, {sources.data(), sourceType}, count,
                        slots.data());

  const wf_entry &entry = kernels->find(
      concat("gather_", nameOf(type), "_by_", nameOf(sourceType)));
  std::array arguments{wf_vector(type, values, entries),
                       wf_vector(sourceType, sources.span(), count)};
  wf_value result = wf_vector(type, slots.span(), count);
  Call call(entry.function, matrix.place, {arguments.data(), arguments.size()});
  Work work = call.complete({&result, 1}, {}, entry.executable.faultTarget());
  wf_call_options options{};
  options.stream = stream;
  entry.executable.run(work, options);
}

} // namespace warpfold::runtime
