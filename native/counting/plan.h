// How a colour is joined. A plan changes the speed and never the count.
#pragma once

#include <optional>

#include "counting/tables.h"

namespace queenly::counting {

struct Plan {
  Method method;
  int depth;         // The queens of a prefix. Each in turn narrows the sliced list.
  int tail;          // The queens after them.
  int root;          // The first so many are placed before that list is made, to keep it short.
  bool shares_rows;  // Whether prefixes may leave the central rows: see families.h.
};

// What a count may use. The defaults suit a few row sets on any machine.
struct Allowance {
  double list_bytes = 0;      // For the walked lists that threads share.
  double table_bytes = 1e8;   // For each thread's tallies and weights.
  double longest_list = 8e6;  // Of sliced placements.
  // For the tuner and for tests: what the probes' plan must be, where it can. A tail is the queens
  // that come after a prefix.
  std::optional<Method> method;
  std::optional<int> tail;
  std::optional<bool> shares_rows;
};

enum class Role { kTally, kProbe };

// A typical class of a colour.
struct Side {
  // About how many placements it has on a board of this size, in the groups that symmetry leaves.
  double placements(int size) const;

  Class squares;
  int columns;  // That are free in its half.
  int groups;
};

// The plan that a simple rule gives, unless the allowance names another. A long count times a few
// others against it: see src/queenly/counting/kernels/plans.py.
Plan usual_plan(const Puzzle& puzzle, int lanes, Role role, const Side& walked, const Side& sliced,
                const Allowance& allowance);

}  // namespace queenly::counting
