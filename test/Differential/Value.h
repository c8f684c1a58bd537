// The values of a generated program. Their shapes are chosen with it, though
// its source may leave them dynamic.

#ifndef WARPFOLD_TEST_DIFFERENTIAL_VALUE_H
#define WARPFOLD_TEST_DIFFERENTIAL_VALUE_H

#include "Data.h"
#include "Number.h"

#include <bitset>

namespace warpfold::test {

using AxisSet = std::bitset<4>;

/// A tensor type, or with no axes a scalar one.
struct Type {
  Type(Element element, Shape shape = {}, AxisSet isStatic = {})
      : element(element), shape(std::move(shape)), isStatic(isStatic) {}

  bool operator==(const Type &) const = default;
  int getRank() const { return static_cast<int>(shape.size()); }
  bool isTensor() const { return !shape.empty(); }
  bool isAllStatic() const { return isStatic.count() == shape.size(); }
  Type with(Element other) const { return {other, shape, isStatic}; }
  /// Of a vector or of several: their number, and the type for another length.
  int64_t countColumns() const { return getRank() > 1 ? shape[1] : 1; }
  Type withRows(int64_t rows) const {
    Type other = *this;
    other.shape[0] = rows;
    other.isStatic[0] = false;
    return other;
  }
  void addAxis(int64_t extent, bool isAxisStatic) {
    isStatic[shape.size()] = isAxisStatic;
    shape.push_back(extent);
  }

  Element element;
  Shape shape;
  AxisSet isStatic;
};

struct Variable {
  Number &scalar() { return elements.front(); }
  std::string getTypeText() const;

  std::string name;
  Type type;
  /// In row-major order, as the evaluator has last computed them.
  Elements elements;
  /// What a sparse matrix has in place of `type`.
  std::string matrixType = "";
  bool isUsed = false;
  /// Whether no host could know it, so that no precondition can involve it.
  bool isFromDevice = false;
};

using Value = Variable *;
using Values = std::vector<Value>;
using Types = std::vector<Type>;

Types typesOf(const Values &values);
/// The axes of `type` that are not among `axes`.
Shape getOtherAxes(const Type &type, AxisSet axes);

/// Calls `visit` with the row-major position and the indices of each element.
void forEachIndex(const Shape &shape,
                  const std::function<void(int64_t, const Shape &)> &visit);

std::string toText(const Type &type);
inline std::string toText(Element element) { return nameOf(element); }
inline std::string toText(Value value) { return value->name; }
inline std::string toText(int64_t number) { return std::to_string(number); }
inline std::string toText(const std::string &text) { return text; }

template <typename T>
std::string toText(const std::vector<T> &list) {
  std::string text;
  for (const T &item : list)
    text += (text.empty() ? "" : ", ") + toText(item);
  return text;
}

/// "%a: f32, %b: i8"
std::string declare(const Values &values);

/// `pattern` with each "$" replaced by the next of `parts`.
template <typename... Parts>
std::string fill(std::string pattern, const Parts &...parts) {
  size_t at = 0;
  for (const std::string &text : {toText(parts)...}) {
    at = pattern.find('$', at);
    pattern.replace(at, 1, text);
    at += text.size();
  }
  return pattern;
}

} // namespace warpfold::test

#endif // WARPFOLD_TEST_DIFFERENTIAL_VALUE_H
