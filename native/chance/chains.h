// The two random processes: a climb, which counts, and a walk, which draws a solution.
// They use only +, -, * and /, which every machine rounds alike.
#pragma once

#include <cstdint>
#include <span>

#include "chance/open_board.h"
#include "common/stop.h"
#include "search/random.h"

namespace queenly::chance {

// mantissa * 2^exponent, as a large board's count is past the range of a double.
struct Value {
  double mantissa = 1;
  std::int64_t exponent = 0;
};

// A climb that came to a dead end has the value 0, and no solution.
struct Climb {
  Value value;
  Numbers solution;
};

// Adds one queen at a time. On any board and at any effort, each solution's chance of being the one
// reached, times the mean value of the climbs that reach it, is 1. So the mean value is the number
// of solutions. More effort makes the values more alike.
Climb climb(const OpenBoard& board, std::uint32_t effort, Random& random, const Stop& stop);

// A climb run backwards from a solution: about the value that a climb has if it ends there. One far
// above the mean shows a solution that climbs reach far too seldom.
Value descend(const OpenBoard& board, std::span<const std::int32_t> solution, std::uint32_t effort,
              Random& random, const Stop& stop);

// Fills a roomy, unweighted board. Then so many times, removes a queen and wanders until the board
// is full again. The more trips, the nearer all solutions come to being equally likely.
Numbers walk(const OpenBoard& board, std::uint64_t trips, Random& random, const Stop& stop);

// The generator for one climb or walk. Each has its own, so threads can take them in any order.
inline Random stream(std::uint64_t seed, std::uint64_t index) {
  return Random(Random(Random(seed).next() + index).next());
}

}  // namespace queenly::chance
