// Public structs from callers with an earlier header, or a later one.

#include "Support.h"

#include "support/SizedStruct.h"

namespace warpfold::test {
namespace {

/// A struct that two releases have each added a member to.
struct Grown {
  size_t size;
  int64_t first, second, third;
};

constexpr runtime::ReleasedStruct released(const Grown *) {
  return {"Grown", 16};
}

using Words = std::vector<int64_t>;

/// The members of a struct whose bytes end where `words` do.
Words read(const Words &words) {
  Grown grown = runtime::readSized(
      reinterpret_cast<const Grown *>(words.data()), words[0]);
  return {grown.first, grown.second, grown.third};
}

TEST(SizedStruct, HasZerosForWhatTheCallerLacks) {
  EXPECT_EQ(read({16, 1}), (Words{1, 0, 0}));
  EXPECT_EQ(read({16, 1, -1, -1}), (Words{1, 0, 0}));
  EXPECT_EQ(read({24, 1, 2}), (Words{1, 2, 0}));
  EXPECT_EQ(read({32, 1, 2, 3}), (Words{1, 2, 3}));
  EXPECT_EQ(read({40, 1, 2, 3, 0}), (Words{1, 2, 3}));
}

TEST(SizedStruct, HasNoSizeThatNoHeaderGives) {
  for (const Words &words :
       {Words{0}, Words{8}, Words{20, 1, 2}, Words{40, 1, 2, 3, 4}})
    EXPECT_THROW(read(words), runtime::Failure) << words[0];
}

struct Image : testing::Test {
  /// The result of a launch of the image's second kernel.
  int32_t call() const {
    int32_t result = 0;
    Module::loadImage(Device(WF_CPU), image)
        .entry("f")
        .call({}, {wf_scalar(WF_I32, spanOf(result))});
    return result;
  }

  template <int32_t Value>
  static void store(const uint64_t *slots, wf_cpu_thread *) {
    *pointer<int32_t>(slots[0]) = Value;
  }

  static constexpr const char *plan = R"({"version": 1, "arch": 0, "entries": [
    {"name": "f", "arguments": [], "setup": [], "scratch": 0,
     "results": [{"kind": "scalar", "type": "i32"}],
     "body": [{"op": "launch", "kernel": "two", "grid": 1, "block": 1,
       "shared": 0, "dependent": false, "parameters": [{"address": 0}]}]}]})";
  wf_cpu_kernel kernels[2] = {{"one", store<1>, nullptr, nullptr},
                              {"two", store<2>, nullptr, nullptr}};
  wf_image image{sizeof image,    0, nullptr, plan, 2, kernels,
                 sizeof *kernels, 0, 0};
};

TEST_F(Image, MayEndBeforeTheSizeOfItsKernels) {
  HostKernel first[] = {{"one", store<1>}, {"two", store<2>}};
  image.cpu_kernels = reinterpret_cast<const wf_cpu_kernel *>(first);
  image.struct_size = offsetof(wf_image, cpu_kernel_size);
  image.cpu_kernel_size = SIZE_MAX;
  EXPECT_EQ(call(), 2);
}

TEST_F(Image, MayNotExpectLongerThreads) {
  image.cpu_thread_size = sizeof(wf_cpu_thread) + 8;
  EXPECT_EQ(failure([&] { call(); }, WF_ERROR_UNSUPPORTED),
            "the image's code for the CPU device needs a later runtime "
            "than " WF_VERSION);
}

TEST_F(Image, MayHaveLongerKernels) {
  struct Later {
    wf_cpu_kernel kernel;
    uint64_t addition;
  } later[] = {{kernels[0], 0}, {kernels[1], 0}};
  image.cpu_kernels = &later[0].kernel;
  image.cpu_kernel_size = sizeof(Later);
  EXPECT_EQ(call(), 2);
  later[1].addition = 1;
  EXPECT_EQ(failure([&] { call(); }, WF_ERROR_UNSUPPORTED),
            "a wf_cpu_kernel sets a member that runtime " WF_VERSION
            " does not know");
}

} // namespace
} // namespace warpfold::test
