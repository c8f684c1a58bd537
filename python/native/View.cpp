#include "View.h"

#include <algorithm>
#include <numeric>

namespace warpfold::python {

static nb::object exportCapsule(nb::handle array, const Library &library) {
  if (!library.table)
    return library.exportCapsule(array);
  dlpack::Versioned *managed;
  if (library.table->exportTensor(array.ptr(), &managed))
    throw nb::python_error();
  return dlpack::toCapsule(managed);
}

static int findDevice(nb::dlpack::device device) {
  switch (device.device_type) {
  case dlpack::Cpu:
  case dlpack::CudaHost:
    return cpu;
  case dlpack::Cuda:
  case dlpack::CudaManaged:
    return device.device_id;
  default:
    refuse(PyExc_ValueError,
           "the array is neither on the CPU nor on a CUDA device, but on "
           "DLPack's device type ",
           device.device_type);
  }
}

static Element findElement(nb::dlpack::dtype dtype) {
  const auto *found =
      std::ranges::find(elementTypes, dtype, &ElementType::toDlPack);
  if (found != elementTypes.end())
    return found - elementTypes.begin();
  bool isComplex = dtype.code == uint8_t(nb::dlpack::dtype_code::Complex);
  refuse(PyExc_TypeError, "the array's type of ", int(dtype.bits),
         " bits is not supported; convert it to ",
         isComplex ? "complex64" : "float32");
}

View::View(nb::handle array)
    : array(nb::borrow(array)), library(&Library::of(array)),
      capsule(exportCapsule(array, *library)) {
  const dlpack::Tensor *tensor;
  if (const auto *versioned = dlpack::fromCapsule<dlpack::Versioned>(capsule);
      versioned && versioned->version.major == 1) {
    tensor = &versioned->tensor;
    isReadOnly = versioned->flags & dlpack::Versioned::readOnly;
    isCopy = versioned->flags & dlpack::Versioned::copied;
  } else if (const auto *old = dlpack::fromCapsule<dlpack::Managed>(capsule)) {
    tensor = &old->tensor;
  } else {
    refuse(PyExc_TypeError, "__dlpack__ gave no capsule of DLPack 0 or 1");
  }
  data = static_cast<std::byte *>(tensor->data) + tensor->byte_offset;
  shape = {tensor->shape, size_t(tensor->ndim)};
  strides = tensor->strides;
  device = findDevice(tensor->device);
  element = findElement(tensor->dtype);
}

View View::ofCompact(nb::handle array) {
  const Library &library = Library::of(array);
  View view(library.prepare.is_none() ? nb::borrow(array)
                                      : library.prepare(array));
  return view.isRowMajor() && view.isAligned() ? view : view.copy();
}

View View::copy() const {
  View copy(library->copy(array));
  copy.isCopy = true;
  return copy;
}

static int64_t multiply(std::span<const int64_t> extents) {
  return std::accumulate(extents.begin(), extents.end(), int64_t(1),
                         std::multiplies());
}

int64_t View::getStride(size_t axis) const {
  if (!strides)
    return multiply(shape.subspan(axis + 1));
  // CuPy divides a negative stride by the element's size as if it had no sign.
  return int64_t(uint64_t(strides[axis]) * type().bytes) / type().bytes;
}

int64_t View::countElements() const { return multiply(shape); }

bool View::isAligned() const {
  return reinterpret_cast<uintptr_t>(data) %
             format::alignmentOf(type().traits(), device != cpu) ==
         0;
}

bool View::isRowMajor() const {
  for (size_t axis = 0; axis < shape.size(); ++axis)
    if (shape[axis] > 1 && getStride(axis) != multiply(shape.subspan(axis + 1)))
      return countElements() == 0;
  return true;
}

} // namespace warpfold::python
