#include "lib/Pipelines/Source.h"

#include "dialect/Dialect.h"
#include "lib/Pipelines/TextLimits.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;

namespace warpfold {

static void keepArgumentNames(func::FuncOp function,
                              const AsmParserState &state) {
  if (function.isExternal())
    return;
  for (auto [number, argument] :
       llvm::enumerate(state.getBlockDef(&function.front())->arguments)) {
    StringRef name(argument.loc.Start.getPointer(),
                   argument.loc.End.getPointer() -
                       argument.loc.Start.getPointer());
    if (!function.getArgAttr(number, wf::WfDialect::nameAttrName))
      function.setArgAttr(
          number, wf::WfDialect::nameAttrName,
          StringAttr::get(function.getContext(), name.ltrim('%')));
  }
}

LogicalResult addSource(llvm::MemoryBufferRef source, llvm::SourceMgr &files,
                        MLIRContext &context) {
  StringRef text = source.getBuffer();
  text.consume_front("\xEF\xBB\xBF");
  files.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBufferCopy(text, source.getBufferIdentifier()),
      SMLoc());
  return isBytecode(source) ? success() : checkTextLimits(files, context);
}

OwningOpRef<ModuleOp> parseSource(llvm::MemoryBufferRef source,
                                  llvm::SourceMgr &files,
                                  MLIRContext &context) {
  Block block;
  AsmParserState state;
  if (failed(addSource(source, files, context)) ||
      failed(parseAsmSourceFile(files, &block, ParserConfig(&context), &state)))
    return nullptr;
  block.walk(
      [&](func::FuncOp function) { keepArgumentNames(function, state); });
  return detail::constructContainerOpForParserIfNecessary<ModuleOp>(
      &block, &context,
      FileLineColLoc::get(&context, source.getBufferIdentifier(), 1, 1));
}

} // namespace warpfold
