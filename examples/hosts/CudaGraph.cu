// A CUDA program that keeps its own memory and stream, and captures a call in
// its graph, between a kernel and a copy of its own.

#include "stats.h"

#include <iostream>
#include <warpfold/warpfold.hpp>

constexpr int blocks = 4096, threads = 256, length = blocks * threads;

static void check(cudaError_t error) {
  if (error != cudaSuccess)
    throw std::runtime_error(cudaGetErrorString(error));
}

__global__ void addOne(float *x) { x[blockIdx.x * threads + threadIdx.x] += 1; }

int main() try {
  cudaStream_t stream;
  float *x, *sum, *sumOnHost;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  check(cudaMalloc(&x, length * sizeof(float)));
  check(cudaMalloc(&sum, sizeof(float)));
  check(cudaMallocHost(&sumOnHost, sizeof(float)));
  check(cudaMemsetAsync(x, 0, length * sizeof(float), stream));

  // The device shares the context that the calls above made current.
  warpfold::Device gpu(WF_GPU);
  auto module = warpfold::Module::loadImage(gpu, stats_image);

  // With scratch of the caller's, the graph allocates nothing.
  wf_call_options options{};
  options.struct_size = sizeof options;
  options.stream = stream;
  options.scratch.bytes =
      module.entry("sum").scratchBytes({wf_vector(WF_F32, {}, length)});
  check(cudaMalloc(&options.scratch.data, options.scratch.bytes));

  cudaGraph_t graph;
  check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  addOne<<<blocks, threads, 0, stream>>>(x);
  warpfold::throwIfFailed(stats_sum(module.get(), x, length, sum, &options));
  check(cudaMemcpyAsync(sumOnHost, sum, sizeof(float), cudaMemcpyDeviceToHost,
                        stream));
  check(cudaStreamEndCapture(stream, &graph));

  cudaGraphExec_t executable;
  check(cudaGraphInstantiate(&executable, graph));
  for (int step = 0; step < 3; ++step) {
    check(cudaGraphLaunch(executable, stream));
    check(cudaStreamSynchronize(stream));
    std::cout << "mean " << *sumOnHost / length << '\n';
  }

  // A graph must go before the module whose kernels it holds.
  check(cudaGraphExecDestroy(executable));
  check(cudaGraphDestroy(graph));
  check(cudaFree(options.scratch.data));
  check(cudaFreeHost(sumOnHost));
  check(cudaFree(sum));
  check(cudaFree(x));
  check(cudaStreamDestroy(stream));
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
