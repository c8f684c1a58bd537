#include "lib/Pipelines/DialectHint.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace warpfold {

static constexpr StringLiteral scatterAdvice =
    "write 'wf.scatter add %updates by %index into %size', or with another "
    "combiner, and combine those bins with the operand";

/// What to say of `op`, whose dialect is not there.
static std::string advise(StringRef op) {
  std::string quoted = "'" + op.str() + "'";
  if (op == "return")
    return "'return' cannot leave a loop or another region; end the region "
           "with 'scf.yield', or that of a wf op with 'wf.yield'";
  if (op == "call")
    return "inside a loop or another region, write 'func.call' for 'call'";
  if (!op.contains('.'))
    return quoted + " lacks its dialect, such as 'arith.', 'scf.' or 'wf.', "
                    "before its name";
  if (op == "tm_tensor.scatter")
    return quoted + " is not in the language; " + scatterAdvice.str();
  if (op == "tm_tensor.scan")
    return quoted + " is not in the language; write 'wf.scan add %x', or with "
                    "another combiner";
  if (op.starts_with("bufferization."))
    return quoted + " is not in the language, which has only tensors; compile "
                    "the program as it was before bufferization, with "
                    "'wf.scatter' or 'wf.scan' for the ops of 'tm_tensor'";
  return {};
}

static void reword(Diagnostic &diagnostic) {
  std::string message = diagnostic.str(), advice;
  StringRef rest = message;
  if (StringRef named = rest.split("' not found for custom op '").second;
      !named.empty())
    advice = advise(named.split('\'').first);
  // Of an op in the generic form, MLIR does not give the name.
  else if (rest.starts_with("operation being parsed with an unregistered"))
    advice = "this op's dialect is not in the language; lower it to 'linalg'. "
             "No pass does that for 'stablehlo.scatter', so there " +
             scatterAdvice.str();
  if (advice.empty())
    return;
  diagnostic = Diagnostic(diagnostic.getLocation(), DiagnosticSeverity::Error);
  diagnostic << Twine(advice);
}

void registerDialectHint(DialectRegistry &registry) {
  // The dialect is loaded after a tool has set up its own handler. So this one
  // is asked first, and by failing passes the diagnostic on.
  registry.addExtension(+[](MLIRContext *context, func::FuncDialect *) {
    context->getDiagEngine().registerHandler([](Diagnostic &diagnostic) {
      reword(diagnostic);
      return failure();
    });
  });
}

} // namespace warpfold
