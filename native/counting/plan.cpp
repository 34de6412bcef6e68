#include "counting/plan.h"

#include <algorithm>
#include <cmath>

#include "counting/lists.h"

namespace queenly::counting {
namespace {

// A colour with this share of the queens is so crowded that nearly every pair fails.
constexpr double kSparseFrom = 0.605;
// If a prefix would leave less than this share of a vector, its last queen joins the tail.
constexpr double kLongTailBelow = 0.8;
// With so many rows to fill, few members fit in memory, and few of their walked lists.
constexpr int kSharesRowsFrom = 27;

}  // namespace

double Side::placements(int size) const {
  // Fitted to lists of sizes 20 to 24: the chance that two queens share no diagonal.
  const double peace = std::max(0.3, 1 - 3.1 / size);
  double count = groups;
  for (int i = 0; i < squares.queens; i++) {
    const double open = std::popcount(squares.rows[i].allowed) / double(columns);
    count *= (i + 1) * open * std::pow(peace, i);
  }
  return count;
}

Plan usual_plan(const Puzzle& puzzle, int lanes, Role role, const Side& walked, const Side& sliced,
                const Allowance& allowance) {
  const int queens = walked.squares.queens, free_rows = std::popcount(puzzle.rows);
  // A walked queen leaves about this share of the sliced placements.
  const double spared = std::exp(-4.5 * sliced.squares.queens / puzzle.size);
  const double length = sliced.placements(puzzle.size);
  Plan plan{Method::kDense, 0, 0, 0, free_rows >= kSharesRowsFrom};
  int tail = kShortTail;
  if (role == Role::kProbe) {
    const bool is_crowded = queens + sliced.squares.queens >= kSparseFrom * free_rows;
    plan.method = allowance.method.value_or(is_crowded ? Method::kSparse : Method::kDense);
    plan.shares_rows = allowance.shares_rows.value_or(plan.shares_rows);
    const double survivors = length * std::pow(spared, queens - kShortTail);
    if (survivors < kLongTailBelow * lanes * kLaneBits) tail = kLongTail;
    tail = std::clamp(allowance.tail.value_or(tail), 1, kLongTail);
  }
  while (plan.root < queens - 2 && length * std::pow(spared, plan.root) > allowance.longest_list)
    plan.root++;
  plan.depth = std::max(queens - tail, plan.root ? plan.root + 1 : 0);
  plan.tail = queens - plan.depth;
  return plan;
}

}  // namespace queenly::counting
