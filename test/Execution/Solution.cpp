#include "Solution.h"

#include <cmath>
#include <fstream>
#include <map>
#include <regex>
#include <utility>

namespace warpfold::test {
namespace {

double dot(const Numbers &x, const Numbers &y) {
  return std::inner_product(x.begin(), x.end(), y.begin(), 0.0L);
}

/// They count iterations, and so need no x. Vectors are rounded to `type`,
/// since rounding delays convergence.
struct HostMethods {
  int64_t cg(bool isPreconditioned) const {
    Numbers divisors(system.b.size(), 1);
    for (auto [row, column, value] : system.matrix.entries)
      if (isPreconditioned && row == column)
        divisors[row] = value;
    auto precondition = [&](Numbers r) {
      std::ranges::transform(r, divisors, r.begin(), std::divides());
      return rounded(r, type);
    };

    Numbers r = axpy(-1, times(system.x0), system.b), p = precondition(r);
    double rz = dot(r, p);
    int64_t k = 0;
    for (; goesOn(r, k); ++k) {
      Numbers q = times(p);
      r = axpy(-rz / dot(p, q), q, r);
      Numbers z = precondition(r);
      double previous = std::exchange(rz, dot(r, z));
      p = axpy(rz / previous, p, z);
    }
    return k;
  }

  int64_t bicgstab() const {
    Numbers r = axpy(-1, times(system.x0), system.b), shadow = r, p = r;
    double rho = dot(shadow, r);
    int64_t k = 0;
    for (; goesOn(r, k); ++k) {
      Numbers v = times(p);
      double alpha = rho / dot(shadow, v);
      Numbers s = axpy(-alpha, v, r), t = times(s);
      double omega = dot(t, s) / dot(t, t);
      r = axpy(-omega, t, s);
      double previous = std::exchange(rho, dot(shadow, r));
      p = axpy(rho / previous * alpha / omega, axpy(-omega, v, p), r);
    }
    return k;
  }

  bool goesOn(const Numbers &r, int64_t k) const {
    return norm(r) > rtolFor(type) * norm(system.b) && k < enoughIterations;
  }

  Numbers times(const Numbers &x) const {
    return rounded(product(system.matrix, x), type);
  }

  Numbers axpy(double a, const Numbers &x, Numbers y) const {
    for (size_t i = 0; i < y.size(); ++i)
      y[i] += a * x[i];
    return rounded(y, type);
  }

  const System &system;
  wf_type type;
};

std::string getFileOf(const std::string &entry) {
  if (entry.ends_with("_c128"))
    return "complex_solvers";
  std::string method = entry.substr(0, entry.find('_'));
  return method.ends_with("cg") || method == "bicgstab" ? "solvers" : method;
}

} // namespace

const Program &solverProgram(const std::string &entry,
                             const std::string &layout) {
  // Never destroyed, since the driver may be gone by then.
  static auto &programs = *new std::map<std::string, Program>;
  if (auto found = programs.find(entry + layout); found != programs.end())
    return found->second;
  std::ifstream file("kernels/" + getFileOf(entry) + ".mlir");
  std::string source(std::istreambuf_iterator<char>(file), {});
  source = std::regex_replace(source, std::regex("= !wf.matrix<packed"),
                              "= !wf.matrix<" + layout);
  // What is private and never called takes no time to compile.
  source = std::regex_replace(source, std::regex("func @(?!" + entry + ")"),
                              "func private @");
  return programs.try_emplace(entry + layout, source).first->second;
}

double norm(const Numbers &x) { return std::sqrt(dot(x, x)); }

double rtolFor(wf_type type) { return type == WF_F32 ? 0x1p-13 : 0x1p-33; }

std::vector<Argument> argumentsFor(const System &system, const MatrixType &type,
                                   int64_t maxIterations) {
  double rtol = rtolFor(type.value);
  return {layOut(system.matrix, type), toArray(system.b, type.value),
          toArray(system.x0, type.value),
          type.value == WF_F32 ? wf_f32(static_cast<float>(rtol))
                               : wf_f64(rtol),
          wf_i64(maxIterations)};
}

void expectHonest(const Solution &solution, const System &system,
                  wf_type type) {
  ASSERT_EQ(solution.x.size(), system.b.size());
  EXPECT_TRUE(std::ranges::all_of(solution.x,
                                  [](double x) { return std::isfinite(x); }));
  // Only a long double has the range for these at every scale.
  long double bb = 0;
  for (long double element : system.b)
    bb += element * element;
  long double scale = 1 / std::sqrt(bb);
  std::vector<ExactSum> rows = multiply(system.matrix, solution.x, -scale);
  double residual = 0, rounding = 0;
  for (size_t i = 0; i < rows.size(); ++i) {
    rows[i].add(scale * system.b[i]);
    residual = std::hypot(residual, rows[i].get());
    rounding = std::hypot(rounding, rows[i].tolerance<double>());
  }
  EXPECT_NEAR(solution.residual, residual,
              rounding + (type == WF_F32 ? 0x1p-24 * residual : 0));
}

void expectSolved(const Solution &solution, const System &system,
                  wf_type type) {
  EXPECT_LE(solution.residual, rtolFor(type));
  expectHonest(solution, system, type);
}

int64_t iterationsOnHost(const std::string &method, const System &system,
                         wf_type type) {
  if (method != "bicgstab")
    return HostMethods{system, type}.cg(method == "pcg");
  // Its count swings with the rounding, which is all that a scale changes.
  std::vector<int64_t> counts;
  for (double scale : {1, 3, 5, 7, 9, 11, 13}) {
    System scaled = system;
    for (Numbers *vector : {&scaled.b, &scaled.x0})
      for (double &element : *vector)
        element *= scale;
    counts.push_back(HostMethods{scaled, type}.bicgstab());
  }
  std::ranges::sort(counts);
  return counts[counts.size() / 2];
}

} // namespace warpfold::test
