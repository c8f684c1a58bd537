#include "lib/Pipelines/TextLimits.h"

#include "lib/Support/Limits.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace mlir;

namespace warpfold {

static bool isNameCharacter(char c) {
  return llvm::isAlnum(c) || StringRef("_$.").contains(c);
}

/// A comment, a string, a name, an arrow or else one character.
static StringRef peekToken(StringRef text) {
  if (text.starts_with("//"))
    return text.take_until([](char c) { return c == '\n' || c == '\r'; });
  if (text.starts_with("->"))
    return text.take_front(2);
  size_t end = 1;
  if (text.front() == '"') {
    while (end < text.size() && text[end] != '"')
      end += text[end] == '\\' ? 2 : 1;
    return text.take_front(end + 1);
  }
  if (isNameCharacter(text.front()) || text.front() == '#' ||
      text.front() == '!')
    end += text.drop_front().take_while(isNameCharacter).size();
  return text.take_front(end);
}

namespace {
class TextMeter {
public:
  /// Returns the limit that `token` passes, if any. `rest` is what follows it.
  std::string read(StringRef token, StringRef rest) {
    bool isAlias = token.starts_with('#') || token.starts_with('!');
    if (closers.empty() && isAlias && rest.ltrim().starts_with('='))
      defined = &aliases[token];
    else if (closers.empty() &&
             (token.contains("func") || token.contains("module")))
      defined = nullptr;

    if (token == "affine_map" || token == "affine_set")
      affine = affine.value_or(Size{std::ssize(closers), 0});
    if (size_t kind = StringRef("([{<").find(token);
        kind != StringRef::npos && token.size() == 1)
      closers.push_back(")]}>"[kind]);
    else if (!closers.empty() && token.front() == closers.back())
      close();

    Size size = isAlias ? aliases.lookup(token) : Size();
    size = {size.depth + std::ssize(closers), size.length + std::ssize(token)};
    if (defined)
      *defined = {std::max(defined->depth, size.depth),
                  defined->length + size.length};

    if (affine)
      affine->length += size.length;

    if (size.depth > limits::bracketDepth)
      return "brackets nest more than " + std::to_string(limits::bracketDepth) +
             " deep here";
    if (defined && defined->length > limits::aliasLength)
      return "this alias stands for more than " +
             std::to_string(limits::aliasLength) + " characters";
    if (affine && affine->length > limits::affineLength)
      return "this affine expression has more than " +
             std::to_string(limits::affineLength) + " characters";
    return {};
  }

private:
  struct Size {
    int64_t depth = 0, length = 0;
  };

  void close() {
    closers.pop_back();
    if (affine && affine->depth == std::ssize(closers))
      affine.reset();
  }

  std::string closers;
  llvm::StringMap<Size> aliases;
  /// The alias that is being defined.
  Size *defined = nullptr;
  /// Where the open affine map began, and its length so far. Its operators nest
  /// without brackets.
  std::optional<Size> affine;
};
} // namespace

LogicalResult checkTextLimits(const llvm::SourceMgr &files,
                              MLIRContext &context) {
  const llvm::MemoryBuffer *file = files.getMemoryBuffer(files.getMainFileID());
  TextMeter meter;
  for (StringRef text = file->getBuffer().ltrim(); !text.empty();
       text = text.ltrim()) {
    StringRef token = peekToken(text);
    text = text.drop_front(token.size());
    if (token.starts_with("//"))
      continue;
    if (std::string excess = meter.read(token, text); !excess.empty()) {
      auto [line, column] =
          files.getLineAndColumn(SMLoc::getFromPointer(token.begin()));
      return emitError(FileLineColLoc::get(
                           &context, file->getBufferIdentifier(), line, column),
                       excess);
    }
  }
  return success();
}

} // namespace warpfold
