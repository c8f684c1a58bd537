// JsonView over nlohmann's parser, which no other file has to compile.

#include "plan/JsonView.h"

#include <nlohmann/json.hpp>

namespace warpfold::runtime {

/// Bounds the recursion of all that walks a document, or what is made from it.
static constexpr unsigned maxDepth = 256;

JsonView JsonView::parse(std::string_view text, std::string name) {
  try {
    auto root = std::make_shared<nlohmann::json>(nlohmann::json::parse(text));
    return {std::move(root), std::move(name), 0};
  } catch (const nlohmann::json::exception &error) {
    fail(WF_ERROR_INVALID_MODULE, "the ", name,
         " is not valid JSON: ", error.what());
  }
}

bool JsonView::isNumber() const { return value->is_number(); }
bool JsonView::isString() const { return value->is_string(); }
bool JsonView::has(const char *key) const { return value->contains(key); }

JsonView JsonView::operator[](const char *key) const {
  expect(value->is_object(), "an object");
  if (!has(key))
    reject("lacks the key '", key, "'");
  return descend(value->at(key), concat(".", key));
}

std::vector<JsonView> JsonView::elements() const {
  expect(value->is_array(), "an array");
  std::vector<JsonView> views;
  for (const nlohmann::json &element : *value)
    views.push_back(descend(element, concat("[", views.size(), "]")));
  return views;
}

const std::string &JsonView::string() const {
  expect(value->is_string(), "a string");
  return value->get_ref<const std::string &>();
}

bool JsonView::boolean() const {
  expect(value->is_boolean(), "true or false");
  return value->get<bool>();
}

int64_t JsonView::integer(int64_t least, int64_t most) const {
  expect(value->is_number_integer() &&
             !(value->is_number_unsigned() &&
               value->get<uint64_t>() > uint64_t{INT64_MAX}),
         "a signed 64-bit integer");
  auto number = value->get<int64_t>();
  if (number < least)
    reject("must be at least ", least, ", but is ", number);
  if (number > most)
    reject("must be at most ", most, ", but is ", number);
  return number;
}

JsonView JsonView::descend(const nlohmann::json &child,
                           std::string_view step) const {
  if (depth == maxDepth)
    fail(WF_ERROR_INVALID_MODULE, path.substr(0, 60), "... nests deeper than ",
         maxDepth, " levels");
  return {{value, &child}, concat(path, step), depth + 1};
}

void JsonView::expect(bool holds, std::string_view expected) const {
  if (!holds)
    reject("must be ", expected, ", but is ",
           value->is_structured() ? concat("an ", value->type_name())
                                  : value->dump());
}

} // namespace warpfold::runtime
