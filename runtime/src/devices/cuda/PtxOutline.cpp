// Reads the heads of kernels token by token, and skips their bodies.

#include "devices/cuda/PtxOutline.h"

#include "support/Failure.h"

#include <charconv>

namespace warpfold::runtime::cuda {
namespace {

constexpr int64_t slotBytes = sizeof(uint64_t);

[[noreturn]] void failAsCutOff(const auto &...place) {
  fail(WF_ERROR_INVALID_MODULE, "the module is cut off inside its PTX",
       place...);
}

bool isInWord(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
         (c >= '0' && c <= '9') || c == '_' || c == '.' || c == '$' || c == '%';
}

/// 0 if `text` starts with no number.
int64_t leadingNumber(std::string_view text) {
  int64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

/// 4 for ".f32"; 0 for a token that is no type.
int64_t bytesOfType(std::string_view token) {
  return token.size() > 2 && token[0] == '.'
             ? leadingNumber(token.substr(2)) / 8
             : 0;
}

class Tokens {
public:
  explicit Tokens(std::string_view text)
      : at(text.data()), end(at + text.size()) {}

  /// A word or one other character; empty at the end.
  std::string_view next() {
    skipBlanks();
    const char *start = at;
    while (at != end && isInWord(*at))
      ++at;
    if (at == start && at != end)
      ++at;
    return {start, at};
  }

private:
  /// Comments and strings count as blanks, since they may say anything.
  void skipBlanks() {
    while (at != end) {
      if (*at == ' ' || *at == '\t' || *at == '\n' || *at == '\r')
        ++at;
      else if (isInWord(*at) ||
               !(skip("//", "\n") || skip("/*", "*/") || skip("\"", "\"")))
        return;
    }
  }

  bool skip(std::string_view opening, std::string_view closing) {
    std::string_view rest(at, end);
    if (!rest.starts_with(opening))
      return false;
    size_t found = rest.find(closing, opening.size());
    at = found == rest.npos ? end : at + found + closing.size();
    return true;
  }

  const char *at, *end;
};

/// From after the kernel's name to the end of its body.
PtxKernel readKernel(Tokens &tokens, std::string_view name) {
  auto next = [&] {
    std::string_view token = tokens.next();
    if (token.empty())
      failAsCutOff(", in the kernel '", name, "'");
    return token;
  };
  PtxKernel kernel;
  int64_t elementBytes = 1;
  for (std::string_view token = next(); token != "{"; token = next()) {
    if (token == ".param") {
      ++kernel.parameterCount;
    } else if (int64_t bytes = bytesOfType(token); bytes > 0) {
      elementBytes = bytes;
      kernel.hasWideParameter |= bytes > slotBytes;
    } else if (token == "[") {
      // A 16-bit float is an array of two bytes.
      kernel.hasWideParameter |=
          leadingNumber(next()) > slotBytes / elementBytes;
    } else if (token == ".maxntid") {
      kernel.maxBlockSize = leadingNumber(next());
    }
  }
  for (size_t depth = 1; depth > 0;) {
    std::string_view token = next();
    if (token.size() == 1)
      depth += (token[0] == '{') - (token[0] == '}');
    else if (token == "griddepcontrol.wait")
      kernel.waitsForPredecessor = true;
  }
  return kernel;
}

} // namespace

PtxOutline readOutline(std::string_view ptx) {
  PtxOutline outline;
  Tokens tokens(ptx);
  bool hasHeader = false, endsWhole = false;
  for (std::string_view token; !(token = tokens.next()).empty();) {
    endsWhole = token == ";" || token == "}";
    if (token == ".target") {
      if (std::string_view target = tokens.next(); target.starts_with("sm_"))
        outline.architecture = leadingNumber(target.substr(3));
    } else if (token == ".address_size") {
      hasHeader = endsWhole = tokens.next() == "64";
    } else if (token == ".entry") {
      std::string_view name = tokens.next();
      outline.kernels[name] = readKernel(tokens, name);
      endsWhole = true;
    }
  }
  if (!endsWhole)
    failAsCutOff(hasHeader ? "" : ", in the header");
  return outline;
}

} // namespace warpfold::runtime::cuda
