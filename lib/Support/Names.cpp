#include "lib/Support/Names.h"

#include "dialect/Dialect.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace warpfold {

std::string getArgumentName(BlockArgument argument) {
  auto entry = cast<func::FuncOp>(argument.getOwner()->getParentOp());
  if (auto name = entry.getArgAttrOfType<StringAttr>(
          argument.getArgNumber(), wf::WfDialect::nameAttrName))
    return name.str();
  return "arg" + std::to_string(argument.getArgNumber());
}

std::string withoutPlaceholders(StringRef text) {
  return llvm::join(llvm::split(text, "{}"), "{ }");
}

std::string describeFilePlace(Location loc) {
  auto place = loc->findInstanceOf<FileLineColLoc>();
  if (!place)
    return "an unknown place";
  return withoutPlaceholders(place.getFilename()) + ":" +
         std::to_string(place.getLine()) + ":" +
         std::to_string(place.getColumn());
}

std::string describePlace(Operation *op) {
  auto place = op->getLoc()->findInstanceOf<FileLineColLoc>();
  return place ? " on line " + std::to_string(place.getLine()) : "";
}

std::string describeOp(Operation *op) {
  return op->getName().getStringRef().str() + describePlace(op);
}

void rememberSource(Operation *op) {
  auto description = StringAttr::get(op->getContext(), describeOp(op));
  op->walk([&](Operation *inner) {
    inner->setLoc(NameLoc::get(description, inner->getLoc()));
  });
}

SmallVector<StringRef> getSources(Operation *op) {
  SetVector<StringRef> sources;
  op->walk([&](Operation *inner) {
    auto source = dyn_cast<NameLoc>(inner->getLoc());
    if (source && inner != op && inner->getNumResults() > 0 &&
        inner->getNumOperands() > 0)
      sources.insert(source.getName());
  });
  return sources.takeVector();
}

std::string getKernelName(Operation *entry, size_t number) {
  return toIdentifier(SymbolTable::getSymbolName(entry)) + "_" +
         std::to_string(number);
}

std::string getImageName(StringRef name) {
  return toIdentifier(name) + "_image";
}

std::string toIdentifier(StringRef name) {
  std::string identifier = name.str();
  std::ranges::replace_if(identifier, std::not_fn(llvm::isAlnum), '_');
  if (identifier.empty() || !llvm::isAlpha(identifier.front()))
    identifier.insert(0, "wf_");
  return identifier;
}

} // namespace warpfold
