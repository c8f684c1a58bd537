// Groups that are too long for one warp. A first kernel stores a partial for
// each piece of one, and lists the group. A second folds the pieces.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_CUTS_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_CUTS_H

#include "lib/Conversion/WfToTeams/Folds.h"

namespace warpfold {

/// A group, and where its pieces lie among all. It has none where the list has
/// room to spare.
struct Cut {
  Index group, begin, end;
};

/// Stores a term for each operand of the folds over the members, of that
/// `vector` if there are several.
void storePiece(KernelBody &body, Index position, mlir::ValueRange terms,
                mlir::ValueRange vector = {});
void storeCut(KernelBody &body, Index number, const Cut &cut);

/// In the second kernel.
Cut loadCut(KernelBody &body, Index number);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_CUTS_H
