// A module's PTX, compiled by the driver and ready to launch.

#ifndef WARPFOLD_RUNTIME_DEVICES_CUDA_CUDAEXECUTABLE_H
#define WARPFOLD_RUNTIME_DEVICES_CUDA_CUDAEXECUTABLE_H

#include "devices/Device.h"
#include "devices/cuda/Context.h"

namespace warpfold::runtime::cuda {

class CudaExecutable final : public Executable {
public:
  /// `plan` is the one that leads `ptx`.
  static std::unique_ptr<Executable>
  load(std::shared_ptr<const Context> context, Plan plan,
       const std::string &ptx);

  ~CudaExecutable() override;

  void run(Work &work, void *stream) const override;

private:
  CudaExecutable(std::shared_ptr<const Context> context, Plan plan);

  void compile(const std::string &ptx);
  FunctionHandle findFunction(const Kernel &kernel) const;
  void launch(const Work &work, Stream stream) const;
  void launchWithPooledScratch(Work &work, Stream stream) const;

  std::shared_ptr<const Context> context;
  const Driver &driver;
  ModuleHandle module = nullptr;
  /// One for each of the plan's kernels.
  std::vector<FunctionHandle> functions;
};

} // namespace warpfold::runtime::cuda

#endif // WARPFOLD_RUNTIME_DEVICES_CUDA_CUDAEXECUTABLE_H
