#include "Compile.h"

#include "Expected.h"
#include "Outputs.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace warpfold {

static Output withContents(const std::string &path, std::string contents) {
  return {path, [contents = std::move(contents)](raw_ostream &os) {
            os << contents;
          }};
}

void compile(const CompileRequest &request) {
  SmallVector<Architecture> architectures;
  for (StringRef name : request.architectures)
    architectures.push_back(valueOrThrow(parseArchitecture(name)));
  if (architectures.empty())
    architectures.push_back(defaultArchitecture);
  if (request.emit == Emit::Ptx && architectures.size() > 1)
    throw io::Error("a .ptx module is for one architecture; only "
                    "--emit object holds several");
  if (request.emit == Emit::Ptx && request.options.check)
    throw io::Error(
        "--check is for the CPU device, whose code only --emit object holds");

  std::unique_ptr<MemoryBuffer> source = readOrThrow(request.file);
  StringRef name =
      request.name.empty() ? sys::path::stem(request.file) : request.name;
  std::string module = valueOrThrow(
      request.emit == Emit::Ptx
          ? compileToPtx(*source, architectures.front(), request.options)
          : compileToObject(*source, name, architectures, request.options));
  std::vector outputs{withContents(request.output, std::move(module))};
  if (!request.header.empty())
    outputs.push_back(withContents(
        request.header, valueOrThrow(compileToHeader(*source, name))));
  save(outputs, request.file);
}

} // namespace warpfold
