// A compiled kernel's own loop gives the CPU device the chance to stop it.

#include "Program.h"

namespace warpfold::test {
namespace {

TEST(Interruption, EndsALoopInsideOneKernel) {
  if (getGpu())
    GTEST_SKIP() << "nothing interrupts a GPU";
  Program program(R"(
    func.func @count_to(%goal: f64) -> f64 {
      %zero = arith.constant 0.0 : f64
      %one = arith.constant 1.0 : f64
      %last = scf.while (%count = %zero) : (f64) -> f64 {
        %differs = arith.cmpf one, %count, %goal : f64
        scf.condition(%differs) %count : f64
      } do {
      ^bb0(%count: f64):
        %next = arith.addf %count, %one : f64
        scf.yield %next : f64
      }
      return %last : f64
    })");
  double last = 0;
  wf_value result = wf_scalar(WF_F64, wf_span_of(&last, sizeof last));
  wf_call_options options{};
  options.should_stop = [](void *) { return 1; };
  for (const Entry &countTo :
       {program.getEntry("count_to"), program.getTaskEntry("count_to")}) {
    EXPECT_THAT([&] { countTo.call({wf_f64(-1)}, {result}, options); },
                testing::Throws<Error>(
                    testing::Property(&Error::status, WF_ERROR_INTERRUPTED)));
    countTo.call({wf_f64(5000)}, {result});
    EXPECT_EQ(last, 5000);
  }
}

} // namespace
} // namespace warpfold::test
