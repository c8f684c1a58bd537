// How the runtime fails: by an exception that the C interface turns into a
// status. Messages are put together only on the way out.

#ifndef WARPFOLD_RUNTIME_SUPPORT_FAILURE_H
#define WARPFOLD_RUNTIME_SUPPORT_FAILURE_H

#include "warpfold/warpfold.h"

#include <concepts>
#include <stdexcept>
#include <string>
#include <string_view>

namespace warpfold::runtime {

struct Failure : std::runtime_error {
  Failure(wf_status status, const std::string &message)
      : std::runtime_error(message), status(status) {}

  wf_status status;
};

inline void append(std::string &text, std::string_view part) { text += part; }
inline void append(std::string &text, std::integral auto number) {
  text += std::to_string(number);
}

/// Joins strings and integers.
std::string concat(const auto &...parts) {
  std::string text;
  (append(text, parts), ...);
  return text;
}

/// `message` with each "{}" replaced by the next of `numbers`.
std::string fillIn(std::string message, auto &&numbers) {
  for (int64_t number : numbers)
    if (size_t hole = message.find("{}"); hole != std::string::npos)
      message.replace(hole, 2, std::to_string(number));
  return message;
}

[[noreturn, gnu::cold]] void fail(wf_status status, const auto &...parts) {
  throw Failure(status, concat(parts...));
}

/// Fails because of what the caller passed.
[[noreturn, gnu::cold]] void refuse(const auto &...parts) {
  fail(WF_ERROR_INVALID_ARGUMENT, parts...);
}

/// Runs `action`, and puts "`subject`: " before the message of its failure.
decltype(auto) concerning(std::string_view subject, auto action) {
  try {
    return action();
  } catch (const Failure &failure) {
    fail(failure.status, subject, ": ", failure.what());
  }
}

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_SUPPORT_FAILURE_H
