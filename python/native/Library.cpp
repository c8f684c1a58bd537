#include "Library.h"

#include <unordered_map>

namespace warpfold::python {

static const dlpack::ExchangeTable *findTable(nb::handle type) {
  constexpr const char *name = "dlpack_exchange_api";
  nb::object capsule =
      nb::getattr(type, "__dlpack_c_exchange_api__", nb::none());
  if (!PyCapsule_IsValid(capsule.ptr(), name))
    return nullptr;
  const auto *table = static_cast<const dlpack::ExchangeTable *>(
      PyCapsule_GetPointer(capsule.ptr(), name));
  while (table && table->version.major != 1)
    table = table->older;
  return table;
}

const Library &Library::of(nb::handle value) {
  // Never destroyed, since that would come after the interpreter's end.
  static auto &known = *new std::unordered_map<PyObject *, Library>;
  nb::handle type = value.type();
  if (auto found = known.find(type.ptr()); found != known.end())
    return found->second;

  nb::object library =
      nb::module_::import_("warpfold._libraries").attr("library_of")(type);
  Library described{library.attr("prepare"),
                    library.attr("export"),
                    library.attr("stream"),
                    library.attr("copy"),
                    library.attr("empty"),
                    library.attr("address"),
                    library.attr("finish"),
                    library.attr("wrote"),
                    library.attr("protect"),
                    nb::cast<int>(library.attr("precedence")),
                    nb::cast<bool>(library.attr("allocates_on_stream")),
                    findTable(type)};
  return known.emplace(type.inc_ref().ptr(), described).first->second;
}

Stream Library::getCurrentStream(int gpu) const {
  Stream stream = nullptr;
  if (!table)
    stream = reinterpret_cast<Stream>(nb::cast<uintptr_t>(currentStream(gpu)));
  else if (table->getCurrentStream(dlpack::Cuda, gpu, &stream))
    throw nb::python_error();
  // The legacy default stream has two handles.
  return reinterpret_cast<uintptr_t>(stream) == 1 ? nullptr : stream;
}

} // namespace warpfold::python
