// Solutions of huge boards in linear time. No method here can prove that there is none.
#pragma once

#include <cstdint>

#include "search/position.h"
#include "search/pulse.h"
#include "search/random.h"

namespace queenly {

// A solution of the empty board, for any size but 2 and 3.
Numbers closed_form(std::int32_t size, Pulse& pulse);

// The full board on which row r has its queen in column (slope * r + start) modulo the size.
Numbers linear_form(std::int32_t size, std::int32_t slope, std::int32_t start, Pulse& pulse);

// Tries to fill a legal position's free rows at random, going on from any queens that they have.
// On failure they are all left empty.
bool fill_by_local_search(Position& position, Random& random, Pulse& pulse);

}  // namespace queenly
