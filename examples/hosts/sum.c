#include "stats.h"

#include <stdio.h>

int main(int argc, char **argv) {
  int onCpu = argc > 1 && strcmp(argv[1], "cpu") == 0;
  float numbers[] = {1, 2, 3, 4}, sum;
  wf_device *device;
  wf_module *module;
  wf_span x, result;
  if (wf_device_open(onCpu ? WF_CPU : WF_GPU, &device) ||
      wf_module_load_image(device, &stats_image, &module) ||
      wf_allocate(device, sizeof numbers, &x) ||
      wf_allocate(device, sizeof sum, &result) ||
      wf_upload(device, x, numbers, sizeof numbers) ||
      stats_sum(module, x.data, 4, result.data, NULL) ||
      wf_download(device, &sum, result, sizeof sum)) {
    fprintf(stderr, "%s\n", wf_last_error());
    return 1;
  }
  printf("%g\n", sum);
  return 0;
}
