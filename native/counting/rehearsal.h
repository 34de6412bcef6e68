// Timing a plan: a small part of a real probe, with made-up weights, so that no tally is needed.
#pragma once

#include "counting/colour.h"

namespace queenly::counting {

struct Rehearsal {
  double seconds;
  u64 checksum;  // The same under every plan.
};

// Probes one step of these classes against the first few sliced groups. What a real count makes
// once and uses many times, the lists, is made before the clock starts.
Rehearsal rehearse(Colour& colour, Colour::Meeting meeting, std::span<const Half> even_rows,
                   const Kernel& kernel, Workspace& workspace, const Stop& stop);

}  // namespace queenly::counting
