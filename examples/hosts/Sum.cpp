#include "stats.h"

#include <iostream>
#include <warpfold/warpfold.hpp>

int main(int argc, char **argv) try {
  bool onCpu = argc > 1 && argv[1] == std::string_view("cpu");
  warpfold::Device device(onCpu ? WF_CPU : WF_GPU);
  auto module = warpfold::Module::loadImage(device, stats_image);
  warpfold::Buffer x(device, std::vector<float>{1, 2, 3, 4});
  warpfold::Buffer sum(device, sizeof(float));
  warpfold::throwIfFailed(
      stats_sum(module.get(), x.data<float>(), 4, sum.data<float>(), nullptr));
  std::cout << sum.download<float>()[0] << '\n';
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
