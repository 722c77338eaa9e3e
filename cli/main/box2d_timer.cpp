// Box2D reads the wall clock over a dozen times a step, for a profile that nothing here uses, and
// that is more than half of the step. This replaces its timer with the one that Box2D has on
// platforms without a clock. Only our own programs link it: a user's may want the profile.
#include <box2d/b2_timer.h>

b2Timer::b2Timer() = default;  // NOLINT(performance-trivially-destructible)
void b2Timer::Reset() {}
float b2Timer::GetMilliseconds() const { return 0; }  // NOLINT(*-to-static)
