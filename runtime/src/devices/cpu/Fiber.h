// Stacks that take turns on one thread.

#ifndef WARPFOLD_RUNTIME_DEVICES_CPU_FIBER_H
#define WARPFOLD_RUNTIME_DEVICES_CPU_FIBER_H

#include "devices/cpu/FiberAnnotations.h"

#include <boost/context/detail/fcontext.hpp>

namespace warpfold::runtime::cpu {

/// Built on Boost's bare switch and not on its `fiber`, whose destructor throws
/// through the suspended frames, and a kernel's cannot be unwound. This one
/// just drops them.
class Fiber {
public:
  /// Must neither return nor throw.
  using Main = void (*)(void *argument);

  /// Stands for the thread's own stack.
  Fiber() = default;
  /// Calls `main(argument)` when first switched to, in the default
  /// floating-point mode.
  Fiber(Main main, void *argument);
  Fiber(const Fiber &) = delete;
  ~Fiber();

  /// Suspends this fiber, the running one, until another switches back.
  void switchTo(Fiber &next) {
    Handover handover{this, &next};
    annotations.leaveFor(next.annotations);
    arrive(boost::context::detail::jump_fcontext(next.resumePoint, &handover));
  }

private:
  using Transfer = boost::context::detail::transfer_t;

  struct Handover {
    Fiber *from;
    Fiber *to;
  };

  /// Only the fiber that is switched to learns where the other one stopped.
  static Fiber &arrive(Transfer transfer) {
    auto *handover = static_cast<Handover *>(transfer.data);
    handover->to->annotations.arriveFrom(handover->from->annotations);
    handover->from->resumePoint = transfer.fctx;
    return *handover->to;
  }

  static void start(Transfer transfer);

  boost::context::detail::fcontext_t resumePoint = nullptr;
  Main main = nullptr;
  void *argument = nullptr;
  void *mapping = nullptr;
  [[no_unique_address]] FiberAnnotations annotations;
};

} // namespace warpfold::runtime::cpu

#endif // WARPFOLD_RUNTIME_DEVICES_CPU_FIBER_H
