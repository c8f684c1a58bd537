// Threads stride over strips, which are one member wide and `unroll` high.

#include "lib/Conversion/WfToTeams/Emitters/Emitters.h"
#include "lib/Conversion/WfToTeams/Groups.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static State foldStrips(GroupTeams &teams, Stage &members, const Point &group) {
  KernelBody &body = teams.body;
  Folds &folds = members.folds;
  ArrayRef<int32_t> axes = body.kernel.getMemberAxes();
  int64_t height = body.schedule.getUnroll();
  size_t rowAxis = axes.size() - 2;
  Values strips = body.getExtents(axes);
  Index rows(body.builder, strips[rowAxis]);
  strips[rowAxis] = rows.ceilDiv(height);
  Index count = productOf(body.builder, strips, firstAxes(axes.size()));

  Chunking points(body, axes, 1);
  auto runStrip = [&](Index strip, const State &state) {
    Values coordinates = delinearize(strip, strips);
    Index top = Index(body.builder, coordinates[rowAxis]) * height;
    auto run = [&](bool isWhole) {
      SmallVector<Chunk, 0> chunks(height, Chunk{group});
      for (int64_t i = 0; i < height; ++i) {
        Point &point = chunks[i].front();
        coordinates[rowAxis] = top + i;
        body.place(point, axes, coordinates);
        point.isValid =
            isWhole ? Index::boolean(body.builder, true) : top + i < rows;
      }
      return folds.combine(state,
                           folds.combineAll(members.foldEach(points, chunks)));
    };
    return emitIf(
        top + height <= rows, [&] { return run(true); },
        [&] { return run(false); });
  };
  return emitFor(teams.part * teams.lanes + teams.lane,
                 group.isValid.select(count, 0), teams.parts * teams.lanes,
                 folds.getNeutral(), runStrip);
}

void emit(StripsAttr, KernelBody &body) {
  GroupTeams teams(body);
  teams.emit([&](Stage &members, const Chunk &groups) {
    return foldStrips(teams, members, groups.front());
  });
}

} // namespace warpfold
