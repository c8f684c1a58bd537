#include "lib/Conversion/WfToTeams/Emitters/WarpShare.h"

#include "lib/Conversion/WfToTeams/Cuts.h"
#include "lib/Conversion/WfToTeams/Teams.h"
#include "lib/Support/Geometry.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

WarpShare::WarpShare(KernelBody &body, Folds &folds)
    : body(body), folds(folds),
      entries(body.kernel.getMatrixType() ? std::optional<MatrixEntries>(body)
                                          : std::nullopt),
      members(entries ? entries->getCount() : body.getCount(memberAxis)),
      span(body.function.captureGeometry("span")),
      offsets(entries ? entries->getOffsets()
                      : body.function.captureBuffer(body.kernel.getPattern())),
      chunking(body, memberAxis, body.schedule.getVector()),
      batch(body.schedule.getBatch()), tile(warpSize * batch),
      lane(body.function.getLane()), bounds(findBounds()) {
  // With 64-bit positions, ptxas has no registers to keep a batch in flight.
  if (entries)
    entries->dropFront(bounds.memberBase);
}

Index WarpShare::loadOffset(Index globalGroup) const {
  return Index::fromWord(body.builder, offsets.load({globalGroup.widen()}));
}

Index WarpShare::hold(Index offset) const {
  return offset.unsignedMin(members.saturateLike(offset));
}

/// Counts in the type of `groups`.
Values WarpShare::search(Index groups) {
  DeviceFunction &function = body.function;
  Index quota = function.captureGeometry("quota").castLike(groups),
        cutAt = span.castLike(groups);
  Index begin = function.getGlobalWarp().castLike(groups) * quota,
        end = begin + quota;
  // Held in range, even bad offsets have the shares reach from the first group
  // to the last.
  auto offsetOf = [&](Index group) {
    return hold(loadOffset(group.min(groups))).castLike(groups);
  };
  auto endsBefore = [&](Index step) {
    return [=](Index group) { return offsetOf(group + 1) + group < step; };
  };
  Values ended = findPartitionPoints(function, groups,
                                     {endsBefore(begin), endsBefore(end)});

  struct Border {
    Index group, member, isInside;
  };
  // From within `group`, it moves on to where a span or the next group starts.
  auto findBorder = [&](Index step, Index group) -> Border {
    Index first = offsetOf(group), next = offsetOf(group + 1);
    Index before = (step - group - first).clamp(0, next - first);
    Index member = first + ((before + (cutAt - 1)) & (cutAt * -1));
    Index isPast = (before > 0) & (member >= next);
    return {isPast.select(group + 1, group), isPast.select(next, member),
            (before > 0) & !isPast};
  };
  Border first = findBorder(begin, {body.builder, ended[0]}),
         last = findBorder(end, {body.builder, ended[1]});
  Index endMember =
      last.member.min(first.member + quota + cutAt).max(first.member);
  Index count = last.group - first.group;
  count = (last.isInside & (endMember > first.member)).select(count + 1, count);
  // A quota of less than a span is meant to be read as a single tile.
  Index alignment =
      (quota < cutAt)
          .select(function.index(chunking.getWidth()).castLike(groups),
                  warpSize);
  Index base = first.member & (alignment * -1);
  return {first.group.widen(), base.widen(),
          count.clamp(0, 2 * maxQuota).narrow(), (first.member - base).narrow(),
          (endMember - base).narrow()};
}

/// In 64 bits, the search is a third of what a warp does for a small matrix.
WarpShare::Bounds WarpShare::findBounds() {
  ImplicitLocOpBuilder &b = body.builder;
  Index groups = body.getCount(groupAxis);
  Values found = emitIf(
      groups + members < maxQuota, [&] { return search(groups.narrow()); },
      [&] { return search(groups); });
  return {{b, found[0]},
          {b, found[1]},
          {b, found[2]},
          {b, found[3]},
          {b, found[4]}};
}

WarpShare::Offsets WarpShare::loadOffsets(Index group) const {
  return {loadOffset(getGlobalGroup(group.min(bounds.groups))),
          loadOffset(getGlobalGroup((group + 1).min(bounds.groups)))};
}

Index WarpShare::locate(Index offset) const {
  Index base = bounds.memberBase.castLike(offset);
  return (offset.max(base) - base)
      .min(bounds.endMember.castLike(offset))
      .narrow()
      .max(bounds.firstMember);
}

Index WarpShare::check(const Offsets &own) const {
  return body.faults.checkOffsets(own.begin, own.end, members,
                                  entries ? "entries" : "elements");
}

Index WarpShare::isCut(const Offsets &own) const {
  return hold(own.end) - hold(own.begin) > span.castLike(own.end);
}

/// A group of n pieces has more than n - 1 spans of members, and n is at least
/// 2. So two places for each span of members keep the groups apart.
Index WarpShare::getFirstPiece(Index begin) const {
  return hold(begin).widen() / span.bitCeil() * 2;
}

Index WarpShare::findPiece(const Offsets &own) const {
  Index before =
      bounds.memberBase + bounds.firstMember.widen() - hold(own.begin).widen();
  return getFirstPiece(own.begin) + before.max(0) / span.bitCeil();
}

/// A span is no less than a quota, so only the last group can be that one.
void WarpShare::listCut() const {
  Index group = (bounds.groups - 1).max(0);
  Offsets own = loadOffsets(group);
  Index begin = hold(own.begin).widen(), first = getFirstPiece(own.begin);
  Index starts =
      isCut(own) & (begin >= bounds.memberBase + bounds.firstMember.widen());
  Index pieces = (hold(own.end).widen() - begin).ceilDiv(span.bitCeil());
  storeCut(
      body, body.function.getGlobalWarp(),
      {getGlobalGroup(group), first, starts.select(first + pieces, first)});
}

Values WarpShare::getNoTerms(int64_t copies) const {
  Values terms;
  for (int64_t i = 0; i < copies; ++i)
    terms.append(folds.lower(folds.getNeutral()));
  return terms;
}

Values WarpShare::prefetch(Index start) {
  if (!entries)
    return {};
  auto loadColumns = [&](ArrayRef<Index> places, Access access) {
    return llvm::map_to_vector(places, [&](Index place) -> Value {
      return entries->loadColumn(place, access);
    });
  };
  Type column = body.kernel.getMatrixType().getIndexType();
  Value zero = Index::fromWord(body.builder, emitZero(body.builder, column));
  return usePlaces(start, loadColumns, Values(batch, zero));
}

SmallVector<Values> WarpShare::lift(Index start, ValueRange prefetched) {
  Values lifted = entries ? liftEntries(start, prefetched)
                          : emitIf((start >= bounds.firstMember) &
                                       (start + tile <= bounds.endMember),
                                   [&] { return liftElements(start, true); },
                                   [&] { return liftElements(start, false); });
  // There are none if the only use of the fold has been simplified away.
  SmallVector<Values> terms;
  for (int64_t size = std::ssize(folds.getOperands()), i = 0; i < batch; ++i)
    terms.emplace_back(ArrayRef(lifted).slice(i * size, size));
  return terms;
}

Values WarpShare::liftElements(Index start, bool isWhole) {
  int64_t width = chunking.getWidth();
  Index first = start + lane * width,
        position = bounds.memberBase + first.widen();
  SmallVector<Chunk, 0> chunks;
  for (int64_t i = 0; i < tile; i += warpSize * width)
    chunks.push_back(chunking.getChunk(body.getOrigin(), position + i,
                                       isWhole ? Remaining()
                                               : bounds.endMember - first - i));
  // A vector that the share ends in is loaded whole, if that lies in the input.
  chunking.load(chunks, folds.getOperands(),
                bounds.memberBase + (start + tile).widen() <= members);

  Values lifted;
  for (int64_t i = 0; i < batch; ++i) {
    Point &point = chunks[i / width][i % width];
    if (!isWhole && i < width)
      point.isValid = point.isValid & (first + i >= bounds.firstMember);
    auto evaluate = [&] { return body.evaluate(folds.getOperands(), point); };
    lifted.append(body.canSpeculate(folds.getOperands(), point)
                      ? evaluate()
                      : emitIf(point.isValid, evaluate, getNoTerms()));
  }
  return lifted;
}

/// One test for the batch leaves its gathers free of conditions.
Values WarpShare::liftEntries(Index start, ValueRange columns) {
  Index worst(body.builder, columns.front());
  for (Value column : columns.drop_front())
    worst = worst.unsignedMax(column);
  return emitIf(
      entries->hasColumn(worst),
      [&] { return liftSoundEntries(start, columns); },
      [&] { return liftFaultyEntries(start, columns); });
}

Values WarpShare::liftFaultyEntries(Index start, ValueRange columns) {
  ImplicitLocOpBuilder &b = body.builder;
  Values spoiled = spoilFloats(b, getNoTerms());
  Index isBad = Index::boolean(b, false), firstBad(b, columns.front());
  Values lifted;
  for (int64_t i = 0; i < batch; ++i) {
    Index position = start + lane + i * warpSize, column(b, columns[i]);
    Index isOwn =
        (position >= bounds.firstMember) & (position < bounds.endMember);
    Index isInRange = entries->hasColumn(column);
    firstBad = isBad.select(firstBad, column);
    isBad = isBad | (isOwn & !isInRange);
    auto liftOne = [&] {
      Point entry = loadEntry(position.widen(), column, Access::Cached);
      return body.evaluate(folds.getOperands(), entry);
    };
    lifted.append(emitIf(isOwn & isInRange, liftOne, spoiled));
  }
  emitIf(isBad, [&] { entries->recordBadColumn(firstBad); });
  return lifted;
}

Values WarpShare::liftSoundEntries(Index start, ValueRange columns) {
  auto liftAll = [&](ArrayRef<Index> places, Access access) {
    SmallVector<Chunk, 0> chunks;
    for (auto [place, column] : llvm::zip_equal(places, columns))
      chunks.push_back({loadEntry(place, {body.builder, column}, access)});
    chunking.load(chunks, folds.getOperands());
    Values lifted;
    for (Chunk &chunk : chunks)
      lifted.append(body.evaluate(folds.getOperands(), chunk.front()));
    return lifted;
  };
  return usePlaces(start, liftAll, getNoTerms(batch));
}

Point WarpShare::loadEntry(Index position, Index column, Access access) {
  Index always = Index::boolean(body.builder, true);
  return entries->getEntry(body.getOrigin(), column,
                           entries->loadValue(position, always, access),
                           always);
}

/// Only a small matrix has shares of a single tile.
Values WarpShare::usePlaces(Index start, PlaceUser use, ValueRange otherwise) {
  auto useWith = [&](bool reachesEnd, Access access) {
    return [=, this] { return use(getPlaces(start, reachesEnd), access); };
  };
  auto usePart = [&] {
    return emitIf(bounds.endMember <= tile, useWith(false, Access::Cached),
                  useWith(false, Access::Streamed));
  };
  auto useAny = [&] {
    return emitIf(start + tile <= bounds.endMember,
                  useWith(true, Access::Streamed), usePart);
  };
  return emitIf(start.max(bounds.firstMember) < bounds.endMember, useAny,
                otherwise);
}

/// Lanes outside the share load its nearest entry in vain, which is faster than
/// loading under a condition.
SmallVector<Index> WarpShare::getPlaces(Index start, bool reachesEnd) const {
  Index first = start + lane;
  SmallVector<Index> places;
  for (int64_t i = 0; i < tile; i += warpSize)
    places.push_back(reachesEnd && i > 0
                         ? first.widen() + i
                         : (first + i)
                               .clamp(bounds.firstMember, bounds.endMember - 1)
                               .widen());
  return places;
}

} // namespace warpfold
