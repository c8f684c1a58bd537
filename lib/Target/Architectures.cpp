#include "lib/Target/Architectures.h"

#include "llvm/ADT/StringExtras.h"

namespace warpfold {

/// Each architecture, in increasing order, with its PTX version times ten.
static constexpr std::array<std::pair<Architecture, unsigned>, 11> known{
    {{75, 78},
     {80, 78},
     {86, 78},
     {87, 78},
     {89, 78},
     {90, 78},
     {100, 86},
     {103, 88},
     {110, 90},
     {120, 87},
     {121, 88}}};

static std::pair<Architecture, unsigned> findNewestFor(Architecture gpu) {
  auto newest = known.front();
  for (auto entry : known)
    if (entry.first <= gpu)
      newest = entry;
  return newest;
}

std::string getArchitectureName(Architecture architecture) {
  return "sm_" + std::to_string(architecture);
}

llvm::Expected<Architecture> parseArchitecture(llvm::StringRef name) {
  for (Architecture architecture : llvm::make_first_range(known))
    if (name == getArchitectureName(architecture))
      return architecture;
  return llvm::createStringError(
      "unknown architecture '" + name + "'; expected one of " +
      llvm::join(
          llvm::map_range(llvm::make_first_range(known), getArchitectureName),
          ", "));
}

Architecture bestArchitectureFor(Architecture gpu) {
  return findNewestFor(gpu).first;
}

std::string getPtxFeature(Architecture architecture, bool hasClusters) {
  constexpr unsigned firstWithAsyncStores = 81;
  return "+ptx" +
         std::to_string(std::max(findNewestFor(architecture).second,
                                 hasClusters ? firstWithAsyncStores : 0));
}

int32_t getMaxBlocksPerSm(Architecture architecture, int32_t threads) {
  if (llvm::is_contained({90U, 100U, 103U}, architecture))
    return std::min(2048 / threads, 32);
  // An sm_80 holds 2048 threads in up to 32 blocks, but a sum would spill from
  // the registers of those threads, and csr from those of the blocks.
  if (architecture == 80)
    return std::min(1536 / threads, 28);
  return std::min((architecture == 75 ? 1024 : 1536) / threads,
                  architecture < 89 ? 16 : 24);
}

} // namespace warpfold
