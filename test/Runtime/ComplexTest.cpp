// How complex numbers reach a kernel, and how each device has them aligned.

#include "StandInTest.h"

#include <bit>

namespace warpfold::test {
namespace {

const std::string entry =
    R"({"name": "f", "results": [], "setup": [], "scratch": 0, "arguments": [)"
    R"({"name": "a", "kind": "scalar", "type": "complex<f64>", "by_value": false}], )"
    R"("body": [{"op": "launch", "kernel": "k", "grid": 1, "block": 1, )"
    R"("shared": 0, "dependent": false, )"
    R"("parameters": [{"value": 0}, {"imaginary": 0}]}]})";

class Complex : public StandInTest {
protected:
  /// Aligned as a part is, and not as a whole.
  wf_span getShifted() const { return {memory.data<char>() + 8, 16}; }

  Device gpu{WF_GPU};
  Buffer memory{gpu, 64};
  Entry f = Module::loadPtx(gpu, sealed(R"(// warpfold module
// {"version": 2, "arch": 75, "entries": [)" +
                                        entry + R"(]}

.version 7.8
.visible .entry k(.param .b64 real, .param .b64 imaginary) { ret; }
)"))
                .entry("f");
};

TEST_F(Complex, EachPartIsAParameter) {
  f.call({wf_complex_f64({1.5, -2})}, {});
  EXPECT_EQ(driver.launches.back().parameters,
            (std::vector{std::bit_cast<uint64_t>(1.5),
                         std::bit_cast<uint64_t>(-2.0)}));
}

TEST_F(Complex, OnlyAGpuNeedsTheWholeAligned) {
  EXPECT_EQ(
      failure([&] { f.call({wf_scalar(WF_COMPLEX_F64, getShifted())}, {}); }),
      "f: argument 'a' must be aligned to 16 bytes, but its address is "
      "off by 8");
  wf_ell ell{0, WF_COMPLEX_F64, WF_I32, 1, 1, 1, memory, getShifted()};
  EXPECT_EQ(failure([&] { Matrix::wrapEll(gpu, ell); }),
            "ELL matrix: values must be aligned to 16 bytes, but its address "
            "is off by 8");

  alignas(16) double parts[3]{};
  wf_span onHost{parts + 1, 16};
  int32_t offsets[]{0, 1}, column = 0;
  wf_csr csr{0, WF_COMPLEX_F64,  WF_I32,         1,     1,
             1, spanOf(offsets), spanOf(column), onHost};
  EXPECT_NO_THROW(Matrix::pack(gpu, csr));
  EXPECT_NO_THROW(Matrix::wrapCsr(Device(WF_CPU), csr));
  Module cpu = load(entry, {{"k", [](const uint64_t *, wf_cpu_thread *) {}}});
  EXPECT_NO_THROW(cpu.entry("f").call({wf_scalar(WF_COMPLEX_F64, onHost)}, {}));
}

} // namespace
} // namespace warpfold::test
