// Closes squares that no solution can use, by the reasoning with which a person solves a level.
#pragma once

#include "search/general/opening.h"
#include "search/pulse.h"

namespace queenly::general {

// Goes on until nothing more follows, and returns false if the `queens` can't all be placed.
bool narrow(const Lines& lines, Opening& open, int queens, Pulse& pulse);

}  // namespace queenly::general
