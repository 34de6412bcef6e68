// Enumerating the placements of one class.
#pragma once

#include <vector>

#include "common/stop.h"
#include "counting/puzzle.h"

namespace queenly::counting {

// Queens on the first rows of a class, no two attacking each other.
struct Placement {
  u64 diagonals = 0;
  u64 queens = 0;  // Four bits a row: her column within the half.
  Half columns = 0;

  int column(int depth) const { return queens >> 4 * depth & 15; }
};

// Visits each way to continue `placed` from row `depth` to the last row of the class.
template <class Visit>
void for_each_placement(const Class& squares, int depth, const Placement& placed, const Stop& stop,
                        Visit&& visit) {
  if (depth == squares.queens) return visit(placed);
  if (squares.queens - depth > 4) stop.poll();
  const ClassRow& row = squares.rows[depth];
  for (Half open = row.open(placed.diagonals) & ~placed.columns; open; open &= open - 1) {
    const int column = std::countr_zero(open);
    const Placement next{placed.diagonals | row.diagonals(column),
                         placed.queens | u64(column) << 4 * depth, placed.columns | 1u << column};
    if (depth + 1 == squares.queens) {
      visit(next);
    } else {
      for_each_placement(squares, depth + 1, next, stop, visit);
    }
  }
}

inline std::vector<Placement> placements(const Class& squares, const Stop& stop) {
  std::vector<Placement> all;
  for_each_placement(squares, 0, {}, stop, [&](const Placement& each) { all.push_back(each); });
  return all;
}

}  // namespace queenly::counting
