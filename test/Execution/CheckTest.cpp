// The CPU device's checks find the faults that are planted in a lowered kernel.

#include "Program.h"
#include "ReferenceFold.h"

#include "lib/Pipelines/Pipelines.h"
#include "lib/Pipelines/Source.h"
#include "lib/Target/Image.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace warpfold::test {
namespace {

using testing::HasSubstr;

constexpr const char *source = R"(
func.func @sum(%x: tensor<?xi32>) -> i32 {
  %sum = wf.reduce add %x : tensor<?xi32>
  return %sum : i32
})";

/// The sum, in the gpu dialect.
class Check : public testing::Test {
protected:
  void lower(const std::string &strategy) {
    DialectRegistry registry;
    registerDialects(registry);
    context.appendDialectRegistry(registry);
    files = llvm::SourceMgr();
    lowered = parseSource({source, "sum.mlir"}, files, context);
    PassManager passes(&context);
    addFusionStage(passes);
    addScheduleStage(passes, llvm::cantFail(parseStrategy(strategy)),
                     firstWithClusters);
    addGpuStage(passes);
    ASSERT_TRUE(succeeded(passes.run(*lowered)));
  }

  template <typename OpT>
  static SmallVector<OpT> findAll(ModuleOp program) {
    SmallVector<OpT> found;
    program.walk([&](OpT op) { found.push_back(op); });
    return found;
  }

  /// What goes wrong in sums by one block, by several and by many, once `plant`
  /// has changed the kernels.
  std::string findFault(function_ref<void(ModuleOp)> plant) {
    OwningOpRef<ModuleOp> program = lowered->clone();
    plant(*program);
    PassManager passes(&context);
    passes.addPass(createCheckAccessesPass());
    passes.addPass(createConvertKernelsToCpuPass());
    EXPECT_TRUE(succeeded(passes.run(*program)));

    Device cpu(WF_CPU);
    Entry sum =
        Module::loadImage(
            cpu,
            llvm::cantFail(loadImageObject(
                writeImageObject(*program, "image", {}, {}).value(), "image")))
            .entry("sum");
    // Each call has another order, and a race between two threads shows in half
    // of them.
    constexpr int repeats = 20;
    for (int call = 0; call < 3 * repeats; ++call) {
      int32_t length = std::array{40001, 255, 140001}[call % 3];
      Buffer x(cpu, std::vector<int32_t>(length, 1)),
          result(cpu, sizeof(int32_t));
      try {
        sum.call({wf_vector(WF_I32, x, length)}, {wf_scalar(WF_I32, result)});
      } catch (const Error &error) {
        return error.what();
      }
      if (result.download<int32_t>()[0] != length)
        return "a wrong sum";
    }
    return "none";
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  llvm::SourceMgr files;
  OwningOpRef<ModuleOp> lowered;
};

TEST_F(Check, FindsEachMissingBarrier) {
  for (std::string block : {"shuffle", "tree", "tree_shuffle"}) {
    lower("threads=64 vector=1 unroll=4 max_blocks=1024 block=" + block);
    EXPECT_EQ(findFault([](ModuleOp) {}), "none");
    size_t count = findAll<gpu::BarrierOp>(*lowered).size();
    ASSERT_GT(count, 0U);
    for (size_t i = 0; i < count; ++i)
      EXPECT_EQ(findFault([&](ModuleOp program) {
                  findAll<gpu::BarrierOp>(program)[i].erase();
                }),
                "a wrong sum")
          << block << ", barrier " << i;
  }
}

TEST_F(Check, FindsAMissingBoundsGuard) {
  lower("threads=64");
  EXPECT_THAT(
      findFault([](ModuleOp program) {
        for (memref::LoadOp load : findAll<memref::LoadOp>(program))
          if (auto guard = dyn_cast<scf::IfOp>(load->getParentOp());
              guard && !load.getMemRefType().getMemorySpace()) {
            OpBuilder builder(guard);
            guard.getConditionMutable().set(
                arith::ConstantIntOp::create(builder, guard.getLoc(), 1, 1));
          }
      }),
      testing::ContainsRegex(
          "sum.mlir:3:10: error: reads element 40[0-9]+ of 40001"));
}

TEST_F(Check, FindsABarrierThatOnlySomeThreadsReach) {
  lower("threads=64");
  auto addBarriers = [](ModuleOp program, bool toSharedStores) {
    for (memref::StoreOp store : findAll<memref::StoreOp>(program))
      if (static_cast<bool>(store.getMemRefType().getMemorySpace()) ==
          toSharedStores) {
        OpBuilder builder(store);
        gpu::BarrierOp::create(builder, store.getLoc());
      }
  };
  EXPECT_THAT(
      findFault([&](ModuleOp program) { addBarriers(program, false); }),
      HasSubstr("a barrier is divergent: only 1 of 64 threads reach it"));
  EXPECT_THAT(findFault([&](ModuleOp program) { addBarriers(program, true); }),
              HasSubstr("threads wait at another"));
}

TEST_F(Check, FindsScratchThatIsNeverWritten) {
  lower("threads=64");
  EXPECT_EQ(findFault([](ModuleOp program) {
              auto kernels = findAll<gpu::GPUFuncOp>(program);
              kernels[1].walk([](memref::StoreOp store) {
                if (!store.getMemRefType().getMemorySpace())
                  store.erase();
              });
            }),
            "a wrong sum");
}

TEST(CheckedView, MayRunBackwards) {
  Program program = Program::checked(R"(
func.func @flip(%x: tensor<3x4xi32>, %step: index) -> tensor<3x4xi32> {
  %flipped = tensor.extract_slice %x[2, 0] [3, 4] [%step, 1] : tensor<3x4xi32> to tensor<3x4xi32>
  return %flipped : tensor<3x4xi32>
})");
  std::vector<int32_t> x{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11},
      flipped{8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3};
  EXPECT_TRUE(hasBits(program.call("flip", {Array(x, {3, 4}), wf_i64(-1)})[0],
                      Array(flipped, {3, 4})));
}

} // namespace
} // namespace warpfold::test
