// Counts the ways to put so many queens on open squares, with at most one on any line.
#pragma once

#include <random>
#include <span>
#include <vector>

#include "common/stop.h"
#include "variants/endgame.h"
#include "variants/lines.h"

namespace queenly::variants {

// One case of a count: so many queens are still to be put on these squares.
struct Case {
  Squares open;
  int queens;
  std::size_t origin = 0;  // Which of the caller's cases this was divided from.
};

// One thread's search.
class Search {
 public:
  Search(const Lines& lines, const Stop& stop);

  // The number of ways, or if that is at least `enough`, any number that is too.
  u64 count(Squares open, int queens, u64 enough);

  // About `wanted` cases, the largest first, whose counts add up to those of the given ones.
  std::vector<Case> divide(std::vector<Case> cases, std::size_t wanted);

  // About how much work a count of these cases is, or any number past `most`. A queen placed in an
  // endgame is one step, and one placed before it is a step for each open square.
  double estimate_steps(std::span<const Case> cases, double most);

 private:
  // The open squares of the line to branch on, and whether one of them must have a queen.
  struct Choice {
    std::vector<int> squares;
    bool needs_queen = true, suits_endgame = false;
    int family = 0, open_lines = 0, open_squares = 0;
  };

  Choice choose(const Squares& open, int queens);
  std::span<const int> find_open_lines(int family);
  double probe(Squares open, int queens, std::mt19937_64& random);
  Squares after(const Squares& open, int square) const;

  const Lines& lines_;
  const Stop& stop_;
  Endgame endgame_;
  // What the last choice saw: the open squares, their number on each line, and by family, the lines
  // that have any.
  std::vector<int> squares_, sizes_;
  std::vector<std::vector<int>> open_lines_;
};

}  // namespace queenly::variants
