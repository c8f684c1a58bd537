// Typed access to JSON that cannot be trusted: what is not as asked for makes
// the module invalid, with a message that names the place.

#ifndef WARPFOLD_RUNTIME_PLAN_JSONVIEW_H
#define WARPFOLD_RUNTIME_PLAN_JSONVIEW_H

#include "support/Failure.h"

#include <nlohmann/json_fwd.hpp>

#include <memory>
#include <vector>

namespace warpfold::runtime {

/// A value in a document, and the path to it: "plan.entries[0].body[2].grid".
class JsonView {
public:
  /// Paths start with `name`.
  static JsonView parse(std::string_view text, std::string name);

  bool isNumber() const;
  bool isString() const;
  bool has(const char *key) const;

  JsonView operator[](const char *key) const;
  std::vector<JsonView> elements() const;
  const std::string &string() const;
  bool boolean() const;
  int64_t integer(int64_t least = INT64_MIN, int64_t most = INT64_MAX) const;

  [[noreturn]] void reject(const auto &...cause) const {
    fail(WF_ERROR_INVALID_MODULE, path, " ", cause...);
  }

private:
  JsonView(std::shared_ptr<const nlohmann::json> value, std::string path,
           unsigned depth)
      : value(std::move(value)), path(std::move(path)), depth(depth) {}

  JsonView descend(const nlohmann::json &child, std::string_view step) const;
  void expect(bool holds, std::string_view expected) const;

  /// Shares ownership of the whole document.
  std::shared_ptr<const nlohmann::json> value;
  std::string path;
  unsigned depth;
};

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_PLAN_JSONVIEW_H
