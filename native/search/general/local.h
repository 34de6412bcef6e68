// Local search under any rules whose lines are straight or leaps, for boards of any size.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "search/general/lines.h"
#include "search/pulse.h"

namespace queenly::general {

// A square is on line a * row + b * column + c, and modulo the size if the fourth number is 1.
using Straight = std::array<std::int32_t, 4>;

// Drops queens on random safe squares. When those run out, a new queen may take the place of the
// only one that attacks her, until a safe square comes up. The given queens break no rule, and
// stay.
//
// Returns each row's column, with `size` for an empty row, or nothing if it gives up.
Numbers place_by_local_search(int size, const std::vector<Straight>& straights,
                              const std::vector<Step>& leaps, Squares given, Squares blocked,
                              int more_queens, std::uint64_t seed, std::uint64_t& moves,
                              Pulse& pulse);

}  // namespace queenly::general
