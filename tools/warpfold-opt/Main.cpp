// mlir-opt with Warpfold's dialect, passes and pipelines.

#include "lib/Pipelines/Pipelines.h"
#include "tools/CommandLine.h"

#include "mlir/Tools/mlir-opt/MlirOptMain.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  warpfold::registerDialects(registry);
  warpfold::registerPipelines();
  warpfold::setUpCommandLine("warpfold-opt");
  return mlir::asMainReturnCode(
      mlir::MlirOptMain(argc, argv, "Warpfold's pass driver\n", registry));
}
