// Programs that the compiler treats in a way of their own, to keep its work or
// their memory in proportion.

#include "Layouts.h"
#include "Program.h"
#include "Structures.h"

#include "lib/Target/Backend.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/FormatVariadic.h"

namespace warpfold::test {
namespace {

/// Unsigned, so that it wraps as the device's do.
using Words = std::vector<uint64_t>;

TEST(Growth, SlicesOfSlicesKeepTheirPlacesAndStrides) {
  Program program(R"(
!m = tensor<?x?xi64>
!v = tensor<?xi64>
func.func @f(%a: !m, %n: index, %step: index) -> (!m, !v, !v, tensor<2xi64>) {
  %inner = tensor.extract_slice %a[1, 2] [8, 12] [1, 1] : !m to tensor<8x12xi64>
  %cast = tensor.cast %inner : tensor<8x12xi64> to !m
  %back = tensor.extract_slice %cast[7, 1] [4, 5] [-1, 2] : !m to tensor<4x5xi64>
  %corner = tensor.extract_slice %back[1, 0] [%n, %n] [1, %step] : tensor<4x5xi64> to !m
  %row = tensor.extract_slice %back[2, 1] [1, %n] [1, 1] : tensor<4x5xi64> to !v
  %column = tensor.extract_slice %cast[0, 3] [%n, 1] [1, 1] : !m to !v
  %some = tensor.extract_slice %column[0] [2] [%step] : !v to tensor<2xi64>
  return %corner, %row, %column, %some : !m, !v, !v, tensor<2xi64>
})");
  Words places;
  for (uint64_t row = 0; row < 10; ++row)
    for (uint64_t column = 0; column < 15; ++column)
      places.push_back(100 * row + column);
  Results results = program.callEverywhere(
      "f",
      {Array(places, {10, 15}), immediate(int64_t{3}), immediate(int64_t{2})});
  EXPECT_EQ(results[0].as<uint64_t>(),
            Words({703, 707, 711, 603, 607, 611, 503, 507, 511}));
  EXPECT_EQ(results[1].as<uint64_t>(), Words({605, 607, 609}));
  EXPECT_EQ(results[2].as<uint64_t>(), Words({105, 205, 305}));
  EXPECT_EQ(results[3].as<uint64_t>(), Words({105, 305}));
}

/// LLVM does not optimize a kernel of so many blocks.
TEST(Growth, AMapOfManyLoopsRuns) {
  constexpr int loops = 1500;
  std::string source = R"(
func.func @f(%x: tensor<?xi64>, %turns: index) -> tensor<?xi64> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %y = wf.map %x : tensor<?xi64> -> tensor<?xi64> {
  ^bb0(%s0: i64):)";
  for (int loop = 0; loop < loops; ++loop)
    source += llvm::formatv(R"(
    %s{1} = scf.for %i = %c0 to %turns step %c1 iter_args(%s = %s{0}) -> i64 {{
      %next = arith.addi %s, %s0 : i64
      scf.yield %next : i64
    })",
                            loop, loop + 1);
  source += llvm::formatv(R"(
    wf.yield %s{0} : i64
  }
  return %y : tensor<?xi64>
})",
                          loops);
  Words x = randomVector<uint64_t>(300), expected = x;
  for (uint64_t &element : expected)
    element *= 1 + 2 * loops;
  EXPECT_EQ(
      Program(source).call("f", {x, immediate(int64_t{2})})[0].as<uint64_t>(),
      expected);
}

/// A source would need a combiner of tens of thousands of ops for this.
TEST(Growth, AFrameThatWouldOverrunAFiberIsRefused) {
  auto compileWithFrame = [](uint64_t bytes) {
    llvm::LLVMContext context;
    llvm::Module module("frames", context);
    llvm::IRBuilder<> builder(context);
    auto *kernel = llvm::Function::Create(
        llvm::FunctionType::get(builder.getVoidTy(), /*isVarArg=*/false),
        llvm::Function::ExternalLinkage, "f_0", module);
    builder.SetInsertPoint(llvm::BasicBlock::Create(context, "", kernel));
    builder.CreateStore(
        builder.getInt8(0),
        builder.CreateAlloca(llvm::ArrayType::get(builder.getInt8Ty(), bytes)),
        /*isVolatile=*/true);
    builder.CreateRetVoid();
    return llvm::toString(generateEmulatedObject(module).takeError());
  };
  EXPECT_EQ(compileWithFrame(800 << 10), "");
  EXPECT_THAT(
      compileWithFrame(1 << 20),
      testing::ContainsRegex("kernel 'f_0' needs [0-9]+ bytes of stack"));
}

using Bystanders = LayoutTest;
INSTANTIATE_FOR_EACH_LAYOUT(Bystanders);

/// `x` alternates between two buffers, while `y` and `z` stay in theirs.
TEST_P(Bystanders, AreUpdatedInPlaceByBothSteps) {
  MatrixType type{GetParam(), WF_I64};
  Program program(type.fillIn(R"(
!v = tensor<?xi64>
func.func @f(%A: $M, %x0: !v, %y0: !v, %turns: index) -> (!v, !v, !v) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %three = arith.constant 3 : i64
  %last:3 = scf.for %i = %c0 to %turns step %c1 iter_args(%x = %x0, %y = %y0, %z = %y0) -> (!v, !v, !v) {
    %product = wf.spmv %A, %x : $M, !v
    %sum = wf.spmv %A, %x plus %y times %three : $M, !v, !v
    %isFirst = arith.cmpi eq, %i, %c0 : index
    %grown = scf.if %isFirst -> !v {
      scf.yield %z : !v
    } else {
      %more = arith.addi %z, %sum : !v
      scf.yield %more : !v
    }
    scf.yield %product, %sum, %grown : !v, !v, !v
  }
  return %last#0, %last#1, %last#2 : !v, !v, !v
})"));
  for (const auto &[name, structure] : someStructures()) {
    Sparse matrix = withRandomValues(structure, WF_I64);
    Argument laidOut = layOut(matrix, type);
    Words x0 = randomVector<uint64_t>(matrix.rows), x = x0,
          y0 = randomVector<uint64_t>(matrix.rows, 2), y = y0, z = y0;
    for (int64_t turns = 1; turns <= 3; ++turns) {
      Words product(matrix.rows);
      for (auto [row, column, value] : matrix.entries)
        product[row] += static_cast<int64_t>(value) * x[column];
      x = product;
      for (int64_t row = 0; row < matrix.rows; ++row) {
        y[row] = x[row] + 3 * y[row];
        z[row] += turns == 1 ? 0 : y[row];
      }
      Results results = program.call("f", {laidOut, x0, y0, immediate(turns)});
      EXPECT_EQ(results[0].as<uint64_t>(), x) << name << ", " << turns;
      EXPECT_EQ(results[1].as<uint64_t>(), y) << name << ", " << turns;
      EXPECT_EQ(results[2].as<uint64_t>(), z) << name << ", " << turns;
    }
  }
}

} // namespace
} // namespace warpfold::test
