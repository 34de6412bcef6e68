#include "chance/chains.h"

#include <algorithm>
#include <cmath>

#include "chance/placement.h"

namespace queenly::chance {

namespace {

// Pairs of slides tried between two looks, on an empty board. About one slide in seven succeeds
// when it is nearly full. Each so many queens on the board add one more pair.
constexpr double kTriesALook = 4;
constexpr double kQueensATry = 25;

// Fewer slides succeed where fewer squares are open, so up to this many times more are tried.
constexpr double kMaxCrowding = 16;

// A look is noisier the fewer the holes, so the last rungs get more: up to half this many times.
constexpr std::uint64_t kLastRungs = 40;

// With so few holes, slides alone now and then get stuck, which gives a climb a freak value.
constexpr std::uint64_t kJumpingRungs = 3;

// A walk's step tries so many pairs of slides, and then to add a queen, or once in kRemoveOneIn
// steps removes one. About one try in seven adds a queen, so the board stays nearly full.
constexpr std::uint32_t kTriesAStep = 8;
constexpr std::size_t kRemoveOneIn = 20;

// The looks at one rung: at the open squares of one empty row after another, with shuffles between.
struct Survey {
  double open_weight = 0;  // Of the whole board, on average.
  std::uint32_t hole = 0;  // The row of one look, chosen by weight. The placement is marked there.
};

Survey survey(const OpenBoard& board, Placement& placement, std::uint32_t hole,
              std::uint64_t effort, Random& random, const Stop& stop) {
  const std::uint32_t holes = placement.holes();
  const std::uint64_t looks = effort * (holes + kLastRungs) / (holes + 1);
  const double crowding = std::min(1 / board.open_share, kMaxCrowding);
  const auto tries =
      static_cast<std::uint32_t>((kTriesALook + placement.queens() / kQueensATry) * crowding);
  const bool may_be_stuck = board.is_weighted || holes <= kJumpingRungs;
  double total = 0;
  std::uint32_t chosen = 0;
  for (std::uint64_t look = 0; look < looks; look++) {
    stop.poll();
    const double weight = placement.open_weight(hole);
    total += weight;
    if (fraction(random) * total < weight) {
      chosen = hole;
      placement.mark();
    }
    placement.shuffle(tries, may_be_stuck ? Moves::kSlidesAndJumps : Moves::kSlides);
    if (++hole == holes) hole = 0;
  }
  return {total / static_cast<double>(looks) * holes, chosen};
}

// A placement of k + 1 queens grows from k + 1 smaller ones. And each rung divides out one row's
// and one column's share of the weight that every solution has.
void multiply(Value& value, const OpenBoard& board, std::uint32_t rung, double open_weight) {
  const double share = board.weight(board.free_rows[rung], board.free_columns[rung]);
  int exponent = 0;
  value.mantissa = std::frexp(value.mantissa * open_weight / (rung + 1) / share, &exponent);
  value.exponent += exponent;
}

void wander_until_full(Placement& placement, Random& random, const Stop& stop) {
  while (placement.holes() > 0) {
    stop.poll();
    placement.shuffle(kTriesAStep, Moves::kSlides);
    placement.mark();
    if (random.below(kRemoveOneIn) == 0) {
      placement.remove();
    } else {
      placement.try_to_add();
    }
  }
}

}  // namespace

Climb climb(const OpenBoard& board, std::uint32_t effort, Random& random, const Stop& stop) {
  Placement placement(board, random);
  Value value;
  while (placement.holes() > 0) {
    const auto first = static_cast<std::uint32_t>(random.below(placement.holes()));
    const Survey seen = survey(board, placement, first, effort, random, stop);
    if (seen.open_weight == 0) return {{0, 0}, {}};
    multiply(value, board, placement.queens(), seen.open_weight);
    placement.rewind();  // Going on from the chosen look is what leaves the product without bias.
    placement.add_in(seen.hole);
  }
  return {value, placement.solution()};
}

Value descend(const OpenBoard& board, std::span<const std::int32_t> solution, std::uint32_t effort,
              Random& random, const Stop& stop) {
  Placement placement(board, random);
  placement.fill(solution);
  Value value;
  while (placement.queens() > 0) {
    placement.remove();
    const Survey seen = survey(board, placement, 0, effort, random, stop);
    multiply(value, board, placement.queens(), seen.open_weight);
  }
  return value;
}

Numbers walk(const OpenBoard& board, std::uint64_t trips, Random& random, const Stop& stop) {
  Placement placement(board, random);
  wander_until_full(placement, random, stop);
  for (std::uint64_t trip = 0; trip < trips; trip++) {
    placement.remove();
    wander_until_full(placement, random, stop);
  }
  return placement.solution();
}

}  // namespace queenly::chance
