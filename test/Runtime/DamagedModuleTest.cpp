// A module that was cut or edited is refused before the driver sees it.

#include "StandInTest.h"

namespace warpfold::test {
namespace {

class DamagedModule : public StandInTest {
protected:
  std::string refusal(std::string_view damaged,
                      wf_status status = WF_ERROR_INVALID_MODULE) {
    size_t callsBefore = driver.callCount;
    std::string message =
        failure([&] { Module::loadPtx(gpu, damaged); }, status);
    EXPECT_EQ(driver.callCount, callsBefore);
    return message;
  }

  /// With the first `from` replaced.
  std::string edited(std::string_view from, std::string_view to) const {
    return std::string(text).replace(text.find(from), from.size(), to);
  }

  Device gpu{WF_GPU};
  const std::string text = R"(// warpfold module
// {"version": 1, "arch": 90, "entries": [{"name": "f", "arguments": [],
//  "results": [], "setup": [], "scratch": 0, "body": [
//  {"op": "require", "condition": 1, "values": [], "message": ".entry b() {"},
//  {"op": "launch", "kernel": "a", "grid": 1, "block": 32, "shared": 0,
//   "dependent": true, "parameters": [{"integer": 1}]},
//  {"op": "launch", "kernel": "b", "grid": 1, "block": 1, "shared": 0,
//   "dependent": false, "parameters": []}]}]}

.version 7.8
.target sm_90
.address_size 64
.extern .shared .align 16 .b8 shared[];
.visible .entry a(.param .align 2 .b8 n[2]) .maxntid 32, 1, 1
{
  griddepcontrol.wait; // }
  { .pragma "}"; /* } */ }
}
.visible .entry b() { ret; })";
};

TEST_F(DamagedModule, IsCutAnywhere) {
  size_t planEnd = text.find("\n\n") + 2;
  EXPECT_EQ(refusal(""), "the module is empty");
  for (size_t cut = 1; cut < planEnd; ++cut)
    EXPECT_EQ(refusal(text.substr(0, cut)),
              "the module is cut off inside its plan")
        << cut;
  for (size_t cut = planEnd; cut < text.size(); ++cut)
    EXPECT_TRUE(
        refusal(text.substr(0, cut)).starts_with("the module is cut off"))
        << cut;
}

TEST_F(DamagedModule, SaysWhereItsPtxIsCut) {
  auto cutAt = [&](const char *rest) {
    return refusal(text.substr(0, text.find(rest)));
  };
  EXPECT_EQ(cutAt("_size"),
            "the module is cut off inside its PTX, in the header");
  EXPECT_EQ(cutAt("/* }"),
            "the module is cut off inside its PTX, in the kernel 'a'");
  EXPECT_EQ(cutAt(".visible .entry b"),
            "the module is cut off or edited: its PTX lacks the kernel 'b'");
}

TEST_F(DamagedModule, IsCutInCompiledPtx) {
  std::string compiled = fixtureText(1);
  for (size_t cut = compiled.rfind('}'); cut > 10000; cut -= 9973)
    EXPECT_TRUE(
        refusal(compiled.substr(0, cut)).starts_with("the module is cut off"))
        << cut;
}

TEST_F(DamagedModule, EndsAtANull) {
  EXPECT_EQ(Module::loadPtx(gpu, text + '\0').entries().size(), 1u);
  EXPECT_EQ(refusal(edited("ret", {"\0\0\0", 3})),
            "the module is cut off inside its PTX, in the kernel 'b'");
}

TEST_F(DamagedModule, HasAPlanAndPtxThatDisagree) {
  const char *const cases[][3] = {
      {R"([{"integer": 1}])", "[]",
       "the kernel 'a' gets 0 parameters, but declares 1"},
      {".b8 n[2]", ".b32 n[3]",
       "the kernel 'a' has a parameter of more than 8 bytes"},
      {R"("block": 32)", R"("block": 64)",
       "the kernel 'a' gets blocks of 64 threads, but allows 32"},
      {"false", "true",
       "the kernel 'b' is marked dependent, but does not wait"},
      {"griddep", "// griddep",
       "the kernel 'a' is marked dependent, but does not wait"},
      {R"("arch": 90)", R"("arch": 80)",
       "the plan is for sm_80, but the PTX for sm_90"}};
  for (auto [from, to, cause] : cases)
    EXPECT_EQ(refusal(edited(from, to)),
              std::string("the plan and the PTX disagree: ") + cause +
                  "; compile the module again");
  EXPECT_EQ(refusal(edited(".entry a", ".entry c")),
            "the module is cut off or edited: its PTX lacks the kernel 'a'");
}

TEST_F(DamagedModule, HasAMalformedPlan) {
  EXPECT_TRUE(
      refusal(edited("[],", "[,")).starts_with("the plan is not valid JSON: "));
  EXPECT_EQ(refusal(edited(R"("grid": 1, )", "")),
            "plan.entries[0].body[1] lacks the key 'grid'");
  EXPECT_EQ(refusal(edited(R"(//  "results")", R"("results")")),
            "line 3 is part of the plan, but does not start with '// '");
}

TEST_F(DamagedModule, HasAPlanFromTheFuture) {
  EXPECT_TRUE(refusal(edited(R"("version": 1, "arch": 90)", R"("version": 99)"),
                      WF_ERROR_UNSUPPORTED)
                  .starts_with("the plan has version 99, but runtime"));
}

} // namespace
} // namespace warpfold::test
