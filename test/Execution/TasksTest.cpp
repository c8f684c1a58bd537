// The CPU's own code against the reference fold, on inputs of many tasks: with
// any number of threads, at each width of vectors, and whatever the caller's
// floating-point mode.

#include "Combiners.h"
#include "Program.h"
#include "Structures.h"

#include "lib/Compiler.h"

#include <cfenv>
#include <numeric>

namespace warpfold::test {
namespace {

using format::CpuVectors;

constexpr const char *denseFolds = R"(
func.func @all(%x: tensor<?x?x$T>) -> $T {
  %folded = wf.reduce $NAME %x axes [0, 1] : tensor<?x?x$T> $REGION
  return %folded : $T
}
func.func @rows(%x: tensor<?x?x$T>) -> tensor<?x$T> {
  %folded = wf.reduce $NAME %x axes [1] : tensor<?x?x$T> $REGION
  return %folded : tensor<?x$T>
}
func.func @columns(%x: tensor<?x?x$T>) -> tensor<?x$T> {
  %folded = wf.reduce $NAME %x axes [0] : tensor<?x?x$T> $REGION
  return %folded : tensor<?x$T>
})";

constexpr const char *segmentFolds = R"(
func.func @fold(%x: tensor<?x$T>, %offsets: tensor<?xi64>) -> tensor<?x$T> {
  %folded = wf.segment_reduce $NAME %x by %offsets : tensor<?x$T> by tensor<?xi64> $REGION
  return %folded : tensor<?x$T>
})";

constexpr const char *product = R"(
func.func @fold(%A: $M, %x: tensor<?x$T>) -> tensor<?x$T> {
  %y = wf.spmv %A, %x : $M, tensor<?x$T> $SEMIRING
  return %y : tensor<?x$T>
})";

class Tasks : public testing::TestWithParam<CpuVectors> {
protected:
  void SetUp() override {
    if (GetParam() > format::detectCpuVectors())
      GTEST_SKIP() << "this processor's vectors are narrower";
  }
  void TearDown() override { wf_set_cpu_threads(0); }

  static Module compile(const std::string &source) {
    CompileOptions options;
    options.vectors = GetParam();
    return Module::loadImage(getCpu(),
                             compileForCpu({source, "test"}, options));
  }

  static void expectBits(const Entry &entry,
                         const std::vector<Argument> &arguments,
                         const Array &expected) {
    for (int threads : {1, 2, 3, 16}) {
      wf_set_cpu_threads(threads);
      EXPECT_TRUE(hasBits(callOnCpu(entry, arguments)[0], expected))
          << entry.signature() << " on " << threads << " threads";
    }
  }

  const std::array<Combiner, 2> combiners{sumOf(WF_F32), lopsidedDifference()};
};

std::string getName(const testing::TestParamInfo<CpuVectors> &test) {
  return std::array{"Baseline", "Avx2", "Avx512"}[test.index];
}

INSTANTIATE_TEST_SUITE_P(, Tasks,
                         testing::Values(CpuVectors::Baseline, CpuVectors::Avx2,
                                         CpuVectors::Avx512),
                         getName);

TEST_P(Tasks, FoldTensors) {
  for (const Combiner &combiner : combiners) {
    Module module = compile(combiner.fillIn(denseFolds));
    for (const Shape &shape : {Shape{3, 100003}, {100003, 3}, {701, 601}}) {
      Terms x = combiner.drawTerms(countOf(shape));
      for (const auto &[entry, axes] :
           {std::pair{"all", Shape{0, 1}}, {"rows", {1}}, {"columns", {0}}})
        expectBits(module.entry(entry), {combiner.toArray(x, shape)},
                   combiner.reduce(groupAlong(shape, axes), x));
    }
  }
}

/// A converted integer is known to be no NaN, which has code of its own.
TEST_P(Tasks, PassOverNaNsBesideIntegers) {
  Entry entry = compile(R"(
func.func @f(%x: f32, %i: i32) -> (f32, f32, f32, f32) {
  %y = arith.sitofp %i : i32 to f32
  %a = arith.minnumf %x, %y : f32
  %b = arith.minnumf %y, %x : f32
  %c = arith.maxnumf %x, %y : f32
  %d = arith.maxnumf %y, %x : f32
  return %a, %b, %c, %d : f32, f32, f32, f32
})")
                    .entry("f");
  auto call = [&](float x) {
    return scalarsOf<float>(callOnCpu(entry, {wf_f32(x), wf_i32(3)}));
  };
  EXPECT_THAT(call(std::numeric_limits<float>::quiet_NaN()), testing::Each(3));
  EXPECT_THAT(call(5), testing::ElementsAre(3, 3, 5, 5));
}

TEST_P(Tasks, FoldSegments) {
  Shape offsets{2};
  for (int64_t segment = 0; segment < 3000; ++segment)
    offsets.push_back(offsets.back() + (segment == 77 ? 9001 : segment % 131));
  for (const Combiner &combiner : combiners) {
    Terms x = combiner.drawTerms(offsets.back());
    expectBits(compile(combiner.fillIn(segmentFolds)).entry("fold"),
               {combiner.toArray(x, {std::ssize(x)}), offsets},
               combiner.reduce(groupBetween(offsets), x));
  }
}

TEST_P(Tasks, FoldMatrices) {
  for (const Combiner &combiner : combiners)
    for (const char *layout : {"csr", "ell", "sell", "packed"}) {
      MatrixType type{layout, combiner.type};
      Entry entry =
          compile(combiner.fillIn(type.fillIn(product))).entry("fold");
      for (const Sparse &structure :
           {stencil({40, 150}), scattered(3000, 3000, 20),
            withLengths(900, {5000, 0, 3, 4097, 13000})}) {
        Sparse matrix = combiner.drawValues(structure);
        Terms x = combiner.drawTerms(matrix.columns);
        Argument form = allForms(matrix, type).front().argument;
        expectBits(entry, {form, combiner.toArray(x, {matrix.columns})},
                   combiner.multiply(matrix, getRowOrder(form), x));
      }
    }
}

TEST_P(Tasks, IgnoreTheCallersFloatingPointMode) {
  Combiner sum = sumOf(WF_F32);
  Entry entry = compile(sum.fillIn(denseFolds)).entry("rows");
  Shape shape{300, 1000};
  std::vector<float> x = unevenNumbers<float>(countOf(shape));
  std::fill_n(x.begin(), shape[1], std::numeric_limits<float>::denorm_min());
  Array expected(foldEach(groupAlong(shape, {1}), x, std::plus(), 0.0F));

  std::fesetround(FE_DOWNWARD);
#ifdef __x86_64__
  constexpr unsigned flushesSubnormals = 0x8040;
  __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | flushesSubnormals);
#endif
  expectBits(entry, {Array(x, shape)}, expected);
  EXPECT_EQ(std::fegetround(), FE_DOWNWARD);
  std::fesetenv(FE_DFL_ENV);
}

/// The columns take a frame of several pages, and the scalars many registers
/// before anything is stored there.
TEST(LargeFrame, KeepsWhatWasComputedBeforeIt) {
  Program program(R"(
func.func @f(%x: tensor<?xi32>, %width: index, %k: i32) -> (tensor<?xi32>, i32) {
  %squares = arith.muli %x, %x : tensor<?xi32>
  %rows = tensor.expand_shape %squares [[0, 1]] output_shape [683, %width]
      : tensor<?xi32> into tensor<683x?xi32>
  %ones = arith.constant dense<1> : tensor<683x6xi32>
  %any = tensor.cast %ones : tensor<683x6xi32> to tensor<683x?xi32>
  %odd = arith.ori %any, %rows : tensor<683x?xi32>
  %products = wf.reduce mul %odd axes [0] : tensor<683x?xi32>
  %one = arith.divsi %k, %k : i32
  return %products, %one : tensor<?xi32>, i32
})");
  std::vector<int32_t> x(size_t{683} * 6);
  std::iota(x.begin(), x.begin() + 6, 2);
  Results results = program.call("f", {x, wf_i64(6), wf_i32(5)});
  EXPECT_TRUE(hasBits(results[0], std::vector<int32_t>{5, 9, 17, 25, 37, 49}));
}

#ifdef __x86_64__
TEST(Object, HasCodeForEachWidth) {
  std::string source = sumOf(WF_F32).fillIn(denseFolds);
  std::shared_ptr<const wf_image> image =
      linkObject(compileToObject({source, "test"}, "image", {}), "image");
  for (const wf_cpu_kernel &kernel :
       std::span(image->cpu_kernels, image->cpu_kernel_count))
    EXPECT_TRUE(kernel.run && kernel.run_avx2 && kernel.run_avx512);
}
#endif

} // namespace
} // namespace warpfold::test
