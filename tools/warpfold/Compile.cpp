#include "Compile.h"

#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace warpfold {

/// The file appears whole or not at all.
static Error save(StringRef path, StringRef contents) {
  return writeToOutput(path, [&](raw_ostream &os) {
    os << contents;
    return Error::success();
  });
}

Error compile(const CompileRequest &request) {
  SmallVector<Architecture> architectures;
  for (StringRef name : request.architectures)
    if (Error error =
            parseArchitecture(name).moveInto(architectures.emplace_back()))
      return error;
  if (architectures.empty())
    architectures.push_back(defaultArchitecture);
  if (request.emit == Emit::Ptx && architectures.size() > 1)
    return createStringError("a .ptx module is for one architecture; only "
                             "--emit object holds several");

  if (request.emit == Emit::Ptx && request.options.check)
    return createStringError(
        "--check is for the CPU device, whose code only --emit object holds");

  auto source = MemoryBuffer::getFileOrSTDIN(request.file);
  if (!source)
    return createFileError(request.file, source.getError());
  StringRef name =
      request.name.empty() ? sys::path::stem(request.file) : request.name;
  Expected<std::string> module =
      request.emit == Emit::Ptx
          ? compileToPtx(**source, architectures.front(), request.options)
          : compileToObject(**source, name, architectures, request.options);
  if (!module)
    return module.takeError();

  if (request.header.empty())
    return save(request.output, *module);
  Expected<std::string> header = compileToHeader(**source, name);
  if (!header)
    return header.takeError();
  // The header appears only once the module has.
  return writeToOutput(request.header, [&](raw_ostream &os) {
    os << *header;
    os.flush();
    return save(request.output, *module);
  });
}

} // namespace warpfold
