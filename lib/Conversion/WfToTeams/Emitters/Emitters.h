// An emitter for each schedule of dialect/Schedules.td. It gives the code for
// a kernel's domain, once what is uniform is known.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_EMITTERS_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_EMITTERS_H

#include "lib/Conversion/WfToTeams/KernelBody.h"

namespace warpfold {

inline void emit(wf::ScalarsAttr, KernelBody &) {}
void emit(wf::GridStrideAttr, KernelBody &body);
void emit(wf::AtomicAttr, KernelBody &body);
void emit(wf::StripsAttr, KernelBody &body);
void emit(wf::SubtreesAttr, KernelBody &body);
void emit(wf::OneBatchAttr, KernelBody &body);
void emit(wf::OnChipAttr, KernelBody &body);
void emit(wf::PrefixesAttr, KernelBody &body);
void emit(wf::SlotsAttr, KernelBody &body);
void emit(wf::EvenSplitAttr, KernelBody &body);
void emit(wf::TilesAttr, KernelBody &body);
void emit(wf::HotTilesAttr, KernelBody &body);
void emit(wf::RowsAcrossAttr, KernelBody &body);
void emit(wf::TilesAcrossAttr, KernelBody &body);
void emit(wf::CutGroupsAttr, KernelBody &body);
void emit(wf::CountKeysAttr, KernelBody &body);
void emit(wf::SumCountsAttr, KernelBody &body);
void emit(wf::MoveKeysAttr, KernelBody &body);
void emit(wf::TallyKeysAttr, KernelBody &body);
void emit(wf::TasksAttr, KernelBody &body);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_EMITTERS_H
