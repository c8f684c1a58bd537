// Ops on sparse matrices.

#include "CustomCombiner.h"
#include "Layouts.h"
#include "Operands.h"
#include "Ops.h"

#include <algorithm>

namespace warpfold::test {

static Sparse chooseStructure(Builder &b, int64_t rows, int64_t columns,
                              bool isPadded) {
  Random &random = b.random;
  Sparse matrix{rows, columns, {}};
  if (rows == 0 || columns == 0)
    return matrix;
  int64_t longest = std::min<int64_t>(random.oneOf({1, 3, 5, 9, 27, 40, 200}),
                                      30000 / rows + 1);
  bool isBanded = random.percent(35);
  for (int64_t row = 0; row < rows; ++row)
    for (int64_t i = isBanded ? longest : random.between(0, longest); i-- > 0;)
      if (int64_t column =
              isBanded ? row + longest / 2 - i : random.below(columns);
          column >= 0 && column < columns)
        matrix.entries.push_back({row, column});
  for (int i = 0; i < 2 && (!isPadded || rows <= 12) && random.percent(20); ++i)
    for (int64_t row = random.below(rows),
                 length = random.oneOf({300, 1025, 4097, 9000, 20000});
         length > 0; --length)
      matrix.entries.push_back({row, random.below(columns)});
  return matrix;
}

static SparseMatrix addMatrix(Builder &b, Element element, int64_t columns) {
  Random &random = b.random;
  MatrixType type{random.oneOf({"csr", "ell", "sell", "packed"}),
                  storageOf(element), random.oneOf({WF_I32, WF_I32, WF_I64})};
  Sparse contents =
      chooseStructure(b, random.percent(70) ? columns : chooseExtent(b),
                      columns, type.layout.ends_with("ell"));
  for (Triplet &entry : contents.entries) {
    Number number = chooseNumber(b, element);
    entry.value = isFloat(element) ? number.real
                  : element == I1  ? -number.integer
                                   : number.integer;
  }
  Argument form = random.oneOf(allForms(contents, type)).argument;
  Value value = b.addParameter(element, {});
  value->matrixType = type.fillIn("$M");
  b.parameters.back().matrix = form;
  return b.matrices.emplace_back(SparseMatrix{
      value, element, contents, groupByRow(contents, getRowOrder(form))});
}

/// Whether a named semiring takes values of `narrow` beside an x of `wide`.
static bool extendsTo(Element narrow, Element wide) {
  return narrow == wide || wide == I1 ||
         (narrow != I1 && isFloat(narrow) == isFloat(wide) &&
          widthOf(narrow) < widthOf(wide));
}

static SparseMatrix obtainMatrix(Builder &b, const Type &x) {
  for (const SparseMatrix &matrix : b.matrices)
    if (matrix.contents.columns == x.shape[0] &&
        extendsTo(matrix.element, x.element) && b.random.percent(80))
      return matrix;
  Element element = b.random.oneOf({I1, I8, I16, I32, F16, BF16, F32});
  return addMatrix(b, extendsTo(element, x.element) ? element : x.element,
                   x.shape[0]);
}

static Number toNumber(Element element, double value) {
  return isFloat(element) ? Number{.real = value}
                          : makeInteger(element, static_cast<int64_t>(value));
}

/// Folds what `getTerm` makes of the entries of each row.
static void foldRows(const SparseMatrix &matrix, const Combiner &combiner,
                     const std::function<Number(const Triplet &)> &getTerm,
                     Elements &result) {
  Elements terms;
  for (const Triplet &entry : matrix.contents.entries)
    terms.push_back(getTerm(entry));
  for (size_t row = 0; row < result.size(); ++row)
    result[row] = combiner.fold(matrix.rows[row], terms);
}

static Value addCustomProduct(Builder &b, const SparseMatrix &matrix, Value x) {
  Element element = chooseElement(b);
  CustomCombiner add(b, {element});
  Values factors = b.makeVariables({matrix.element, x->type.element});
  Block mulRegion = b.nest(factors, [&] {
    return Values{addOperation(b,
                               isFloat(element) ? "arith.subf" : "arith.xori",
                               {addConversion(b, factors[0], element),
                                addConversion(b, factors[1], element)})};
  });
  return b.addOp(
      Type(element, {matrix.contents.rows}),
      fill("wf.spmv $, $$ : $, $ identity $ add $ mul $", matrix.value, x,
           chooseStrategyAttribute(b), matrix.value->matrixType, x->type,
           add.literals, add.region.toRegion("wf.yield"),
           mulRegion.toRegion("wf.yield")),
      [=](Elements &result) {
        auto getTerm = [&](int64_t at) {
          const Triplet &entry = matrix.contents.entries[at];
          factors[0]->scalar() = toNumber(matrix.element, entry.value);
          factors[1]->scalar() = x->elements[entry.column];
          mulRegion.run();
          return Elements{mulRegion.yielded[0]->scalar()};
        };
        for (size_t row = 0; row < result.size(); ++row)
          result[row] = add.fold(matrix.rows[row], getTerm).front();
      });
}

/// Turns `sum` into alpha sum + beta y. Each of these may be null.
static void scale(Element element, Elements &sum, Value alpha, Value beta,
                  Value y) {
  const Operation &times = *getCombiner("mul", element).operation;
  const Operation &plus = *getCombiner("add", element).operation;
  const Operation &fused = getOperation("math.fma");
  auto isZero = [&](Number factor) {
    return compare(isFloat(element) ? "oeq" : "eq", element, factor, {})
               .integer != 0;
  };
  for (size_t row = 0; row < sum.size(); ++row) {
    if (alpha) {
      Number factor = alpha->scalar();
      sum[row] = isZero(factor) ? Number() : times(element, factor, sum[row]);
    }
    if (!beta)
      continue;
    Number factor = beta->scalar(), old = y->elements[row];
    if (!isZero(factor))
      sum[row] = isFloat(element)
                     ? fused(element, factor, old, sum[row])
                     : plus(element, times(element, factor, old), sum[row]);
  }
}

/// A term of min_plus or max_times on integers, whose fold is `add`.
static Number multiplyTropical(const Combiner &add, Number entry, Number x) {
  __int128 a = entry.integer, b = x.integer;
  __int128 end = __int128{1} << (widthOf(add.element) - 1);
  Number term = add.identity;
  if (a != term.integer && b != term.integer)
    term.integer = static_cast<int64_t>(
        std::clamp(add.name == "min" ? a + b : a * b, -end, end - 1));
  return term;
}

static Value addNamedProduct(Builder &b, const SparseMatrix &matrix, Value x) {
  struct Semiring {
    std::string name, add, multiply;
  };
  Element element = x->type.element;
  Semiring semiring{"", "add", "mul"};
  if (element == I1)
    semiring = {"or_and", "or", "and"};
  else if (b.random.percent(20))
    semiring = b.random.oneOf<Semiring>(
        {{"min_plus", "min", "add"}, {"max_times", "max", "mul"}});

  Type type(element, {matrix.contents.rows});
  Value alpha = nullptr, beta = nullptr, y = nullptr;
  std::string scaling;
  if (semiring.name.empty()) {
    if (b.random.percent(35)) {
      alpha = obtain(b, element);
      scaling = fill(" times $", alpha);
    }
    if (b.random.percent(35)) {
      y = obtain(b, type);
      beta = obtain(b, element);
      scaling += fill(" plus $ times $", y, beta);
    }
  }
  return b.addOp(
      type,
      fill("wf.spmv $ $, $$$ : $, $", semiring.name, matrix.value, x, scaling,
           chooseStrategyAttribute(b), matrix.value->matrixType,
           typesOf(y ? Values{x, y} : Values{x})),
      [=](Elements &result) {
        Combiner multiply = getCombiner(semiring.multiply, element);
        Combiner add = getCombiner(semiring.add, element);
        auto getTerm = [&](const Triplet &entry) {
          Number value =
              toNumber(element, element == I1 ? entry.value != 0 : entry.value);
          if (!isFloat(element) && (add.name == "min" || add.name == "max"))
            return multiplyTropical(add, value, x->elements[entry.column]);
          return (*multiply.operation)(element, value,
                                       x->elements[entry.column]);
        };
        foldRows(matrix, add, getTerm, result);
        if (alpha || beta)
          scale(element, result, alpha, beta, y);
      });
}

Values addSomeSpmv(Builder &b) {
  Value x = pickTensor(b, 1);
  if (x->type.element == Index)
    x = addConversion(b, x, I64);
  SparseMatrix matrix = obtainMatrix(b, x->type);
  return {b.random.percent(25) ? addCustomProduct(b, matrix, x)
                               : addNamedProduct(b, matrix, x)};
}

Values addSomeDiagonal(Builder &b) {
  Value model = pickTensor(b, 1);
  model->isUsed = false;
  Type type = model->type;
  SparseMatrix matrix =
      obtainMatrix(b, type.element == Index ? type.with(I64) : type);
  Element element = matrix.element;
  return {b.addOp(
      Type(element, {std::min(matrix.contents.rows, matrix.contents.columns)}),
      fill("wf.diagonal $ : $", matrix.value, matrix.value->matrixType),
      [=](Elements &result) {
        auto getTerm = [&](const Triplet &entry) {
          return toNumber(element, entry.row == entry.column ? entry.value : 0);
        };
        foldRows(matrix, getCombiner(element == I1 ? "or" : "add", element),
                 getTerm, result);
      })};
}

} // namespace warpfold::test
