// Ops on sparse matrices.

#include "CustomCombiner.h"
#include "Layouts.h"
#include "Operands.h"
#include "Ops.h"

#include <algorithm>

namespace warpfold::test {

/// It has fewer entries for more `vectors`.
static Sparse chooseStructure(Builder &b, int64_t rows, int64_t columns,
                              int64_t vectors, bool isPadded) {
  Random &random = b.random;
  Sparse matrix{rows, columns, {}};
  if (rows == 0 || columns == 0)
    return matrix;
  int64_t longest = std::min<int64_t>(random.oneOf({1, 3, 5, 9, 27, 40, 200}),
                                      30000 / rows / (vectors / 4 + 1) + 1);
  bool isBanded = random.percent(35);
  for (int64_t row = 0; row < rows; ++row)
    for (int64_t i = isBanded ? longest : random.between(0, longest); i-- > 0;)
      if (int64_t column =
              isBanded ? row + longest / 2 - i : random.below(columns);
          column >= 0 && column < columns)
        matrix.entries.push_back({row, column});
  for (int i = 0; i < 2 && (!isPadded || rows <= 12) && random.percent(20); ++i)
    for (int64_t row = random.below(rows),
                 length = vectors > 8
                              ? random.oneOf({300, 1025})
                              : random.oneOf({300, 1025, 4097, 9000, 20000});
         length > 0; --length)
      matrix.entries.push_back({row, random.below(columns)});
  return matrix;
}

static SparseMatrix addMatrix(Builder &b, Element element, int64_t rows,
                              int64_t columns, int64_t vectors) {
  Random &random = b.random;
  MatrixType type{random.oneOf({"csr", "ell", "sell", "packed"}),
                  storageOf(element), random.oneOf({WF_I32, WF_I32, WF_I64})};
  Sparse contents =
      chooseStructure(b, rows, columns, vectors, type.layout.ends_with("ell"));
  for (Triplet &entry : contents.entries) {
    Number number = chooseNumber(b, element);
    entry.value = !isInteger(element) ? number.real
                  : element == I1     ? -number.integer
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
  if (isComplex(wide))
    return !isInteger(narrow) && widthOf(narrow) <= widthOf(wide);
  if (isComplex(narrow))
    return false;
  return narrow == wide || wide == I1 ||
         (narrow != I1 && isFloat(narrow) == isFloat(wide) &&
          widthOf(narrow) < widthOf(wide));
}

static SparseMatrix addTranspose(Builder &b, SparseMatrix matrix) {
  Groups columns(matrix.contents.columns);
  for (const Group &row : matrix.rows)
    for (int64_t at : row)
      if (at != padding)
        columns[matrix.contents.entries[at].column].push_back(at);
  const std::string &type = matrix.value->matrixType;
  Value value =
      b.addOp(matrix.element, fill("wf.transpose $ : $", matrix.value, type),
              [](Elements &) {});
  value->matrixType = type;
  return {value, matrix.element, transpose(matrix.contents), columns};
}

/// One with as many columns as `x` has rows, unless it is to be `transposed`.
static SparseMatrix obtainMatrix(Builder &b, const Type &x,
                                 bool transposed = false) {
  int64_t length = x.shape[0], vectors = x.countColumns();
  for (const SparseMatrix &matrix : b.matrices)
    if ((transposed ? matrix.contents.rows : matrix.contents.columns) ==
            length &&
        extendsTo(matrix.element, x.element) && b.random.percent(80))
      return matrix;
  Element element =
      b.random.oneOf({I1, I8, I16, I32, F16, BF16, F32, ComplexF32});
  int64_t other = b.random.percent(70)
                      ? length
                      : std::min(chooseExtent(b), 100000 / (vectors + 1));
  return addMatrix(b, extendsTo(element, x.element) ? element : x.element,
                   transposed ? length : other, transposed ? other : length,
                   vectors);
}

static Number toNumber(Element element, double value) {
  if (isComplex(element))
    return makeComplex(element, value, lift(value).imag());
  return isFloat(element) ? Number{.real = value}
                          : makeInteger(element, static_cast<int64_t>(value));
}

using GetTerm = std::function<Number(const Triplet &, Number x)>;

/// For each entry, what `getTerm` makes of it and each of its elements of `x`.
static Elements getTerms(const SparseMatrix &matrix, Value x,
                         const GetTerm &getTerm) {
  Elements terms;
  int64_t vectors = x->type.countColumns();
  for (const Triplet &entry : matrix.contents.entries)
    for (int64_t i = 0; i < vectors; ++i)
      terms.push_back(getTerm(entry, x->elements[entry.column * vectors + i]));
  return terms;
}

static Value addCustomProduct(Builder &b, const SparseMatrix &matrix, Value x) {
  Element element = chooseElement(b);
  CustomCombiner add(b, {element});
  Values factors = b.makeVariables({matrix.element, x->type.element});
  Block mulRegion = b.nest(factors, [&] {
    Values both{addConversion(b, factors[0], element),
                addConversion(b, factors[1], element)};
    return Values{isInteger(element)
                      ? addOperation(b, "arith.xori", both)
                      : addArithmetic(b, "sub", both[0], both[1])};
  });
  Groups groups = forEachColumn(matrix.rows, x->type.countColumns());
  return b.addOp(
      x->type.with(element).withRows(matrix.contents.rows),
      fill("wf.spmv $, $$ : $, $ identity $ add $ mul $", matrix.value, x,
           chooseStrategyAttribute(b), matrix.value->matrixType, x->type,
           add.literals, add.region.toRegion("wf.yield"),
           mulRegion.toRegion("wf.yield")),
      [=](Elements &result) {
        Elements terms =
            getTerms(matrix, x, [&](const Triplet &entry, Number factor) {
              factors[0]->scalar() = toNumber(matrix.element, entry.value);
              factors[1]->scalar() = factor;
              mulRegion.run();
              return mulRegion.yielded[0]->scalar();
            });
        auto getTerm = [&](int64_t at) { return Elements{terms[at]}; };
        for (size_t i = 0; i < result.size(); ++i)
          result[i] = add.fold(groups[i], getTerm).front();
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
  else if (!isComplex(element) && b.random.percent(20))
    semiring = b.random.oneOf<Semiring>(
        {{"min_plus", "min", "add"}, {"max_times", "max", "mul"}});

  Type type = x->type.withRows(matrix.contents.rows);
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
  Groups groups = forEachColumn(matrix.rows, type.countColumns());
  return b.addOp(
      type,
      fill("wf.spmv $ $, $$$ : $, $", semiring.name, matrix.value, x, scaling,
           chooseStrategyAttribute(b), matrix.value->matrixType,
           typesOf(y ? Values{x, y} : Values{x})),
      [=](Elements &result) {
        Combiner multiply = getCombiner(semiring.multiply, element);
        Combiner add = getCombiner(semiring.add, element);
        Elements terms =
            getTerms(matrix, x, [&](const Triplet &entry, Number factor) {
              if (isComplex(element) && !isComplex(matrix.element))
                return makeComplex(element, entry.value * factor.real,
                                   entry.value * factor.imaginary);
              Number value =
                  toNumber(isComplex(element) ? matrix.element : element,
                           element == I1 ? entry.value != 0 : entry.value);
              if (isInteger(element) &&
                  (add.name == "min" || add.name == "max"))
                return multiplyTropical(add, value, factor);
              return (*multiply.operation)(element, value, factor);
            });
        for (size_t i = 0; i < result.size(); ++i)
          result[i] = add.fold(groups[i], terms);
        if (alpha || beta)
          scale(element, result, alpha, beta, y);
      });
}

Values addSomeSpmv(Builder &b) {
  Value x = pickVectors(b);
  if (x->type.element == Index)
    x = addConversion(b, x, I64);
  bool transposed = b.random.percent(25);
  SparseMatrix matrix = obtainMatrix(b, x->type, transposed);
  if (transposed)
    matrix = addTranspose(b, matrix);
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
  Value operand =
      b.random.percent(20) ? addTranspose(b, matrix).value : matrix.value;
  return {b.addOp(
      Type(element, {std::min(matrix.contents.rows, matrix.contents.columns)}),
      fill("wf.diagonal $ : $", operand, operand->matrixType),
      [=](Elements &result) {
        Elements terms;
        for (auto [row, column, value] : matrix.contents.entries)
          terms.push_back(row == column ? toNumber(element, value) : Number());
        Combiner add = getCombiner(element == I1 ? "or" : "add", element);
        for (size_t row = 0; row < result.size(); ++row)
          result[row] = add.fold(matrix.rows[row], terms);
      })};
}

} // namespace warpfold::test
