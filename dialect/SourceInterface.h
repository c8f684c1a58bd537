// The interface of the ops of the language, which SourceInterface.td describes.

#ifndef WARPFOLD_DIALECT_SOURCEINTERFACE_H
#define WARPFOLD_DIALECT_SOURCEINTERFACE_H

#include "mlir/IR/OpDefinition.h"

#include "dialect/SourceInterface.h.inc"

#endif // WARPFOLD_DIALECT_SOURCEINTERFACE_H
