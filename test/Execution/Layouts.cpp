// Conversions that share no code with the tools' or the runtime's.

#include "Layouts.h"

#include "Program.h"

#include <algorithm>

namespace warpfold::test {
namespace {

double junkOf(wf_type type) { return type >= WF_F16 ? nan : 1; }

Csr toCsr(const Sparse &matrix, const MatrixType &type) {
  Numbers offsets(matrix.rows + 1);
  for (const Triplet &entry : matrix.entries)
    ++offsets[entry.row + 1];
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());

  Numbers columns(offsets.back()), values(columns.size());
  std::vector<size_t> next(offsets.begin(), offsets.end());
  for (auto [row, column, value] : matrix.entries) {
    columns[next[row]] = column;
    values[next[row]++] = value;
  }
  return {matrix.rows, matrix.columns, toArray(offsets, type.index),
          toArray(columns, type.index), toArray(values, type.value)};
}

std::optional<Sell> toSell(const Sparse &matrix, const MatrixType &type,
                           int64_t height, RowOrder order) {
  constexpr int64_t mostSlots = 1 << 20;
  Groups rows = groupByRow(matrix, order);
  Numbers offsets((matrix.rows + height - 1) / height + 1);
  for (int64_t row = 0; row < matrix.rows; ++row) {
    double &slots = offsets[row / height + 1];
    slots = std::max<double>(slots, std::ssize(rows[row]) * height);
  }
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  if (offsets.back() > mostSlots)
    return std::nullopt;

  Numbers columns(offsets.back(), -1),
      values(columns.size(), junkOf(type.value));
  for (const Group &entries : rows)
    for (size_t step = 0; step < entries.size(); ++step) {
      if (entries[step] == padding)
        continue;
      auto [row, column, value] = matrix.entries[entries[step]];
      size_t slot = offsets[row / height] + step * height + row % height;
      columns[slot] = column;
      values[slot] = value;
    }
  return Sell{matrix.rows,
              matrix.columns,
              height,
              toArray(offsets, type.index),
              toArray(columns, type.index),
              toArray(values, type.value)};
}

std::optional<Ell> toEll(const Sparse &matrix, const MatrixType &type,
                         RowOrder order) {
  int64_t height = std::max<int64_t>(matrix.rows, 1);
  std::optional<Sell> slice = toSell(matrix, type, height, order);
  if (!slice)
    return std::nullopt;
  return Ell{matrix.rows, matrix.columns, slice->values.shape[0] / height,
             slice->columnIndices, slice->values};
}

/// Packs junk, so that each of the values must arrive by the refresh.
Packed refreshed(Packed packed) {
  Array &values = packed.source.values;
  packed.newValues = values;
  values = toArray(Numbers(values.shape[0], junkOf(values.type)), values.type);
  return packed;
}

} // namespace

std::string MatrixType::fillIn(std::string text) const {
  std::string type = "!wf.matrix<" + layout + ", " + wf_type_name(value) +
                     ", " + wf_type_name(index) + ">";
  return replaceAll(std::move(text), "$M", type);
}

Groups groupByRow(const Sparse &matrix, RowOrder order) {
  Groups rows(matrix.rows);
  for (int64_t i = 0; i < std::ssize(matrix.entries); ++i) {
    Group &row = rows[matrix.entries[i].row];
    // A long gap holds whole subtrees.
    if (order == RowOrder::WithGaps && i % 5 == 0)
      row.insert(row.end(), i % 200 == 100 ? 9 : 1, padding);
    row.push_back(i);
  }
  if (order == RowOrder::ByColumn)
    for (Group &row : rows)
      std::ranges::sort(row, {}, [&](int64_t i) {
        return std::pair(matrix.entries[i].column, i);
      });
  return rows;
}

std::vector<LaidOut> allForms(const Sparse &matrix, const MatrixType &type,
                              RowOrder slots) {
  std::vector<LaidOut> forms;
  if (type.layout == "ell") {
    if (std::optional<Ell> ell = toEll(matrix, type, slots))
      forms.push_back({"ell", *ell});
  } else if (type.layout == "sell") {
    for (int64_t height : {32, 1, 5, 64})
      if (std::optional<Sell> sell = toSell(matrix, type, height, slots))
        forms.push_back({"height " + std::to_string(height), *sell});
  } else if (type.layout == "csr") {
    forms = {{"csr", toCsr(matrix, type)}};
  } else {
    Packed plain{toCsr(matrix, type)};
    Packed transposed{toCsr(transpose(matrix), type), /*transpose=*/true};
    forms = {{"packed", plain},
             {"transposed", transposed},
             {"refreshed", refreshed(plain)},
             {"transposed and refreshed", refreshed(transposed)}};
  }
  return forms;
}

RowOrder getRowOrder(const Argument &form) {
  if (const auto *packed = std::get_if<Packed>(&form))
    return packed->transpose ? RowOrder::ByColumn : RowOrder::AsListed;
  return std::holds_alternative<Csr>(form) ? RowOrder::AsListed
                                           : RowOrder::WithGaps;
}

Argument layOut(const Sparse &matrix, const MatrixType &type) {
  if (type.layout == "packed")
    return Packed{toCsr(matrix, type)};
  return allForms(matrix, type).at(0).argument;
}

} // namespace warpfold::test
