// The general search: every way to put some queens on open squares, no two of them on one line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "search/general/opening.h"
#include "search/pulse.h"
#include "search/random.h"

namespace queenly::general {

// A depth-first walk that stops one queen short, where each open square completes a solution.
//
// A partition with just as many open lines as there are queens left needs a queen on each. The walk
// branches on the line with the fewest open squares, among those if there are any. Otherwise it
// also tries leaving that line empty. Where a branch has taken long, the squares that are left
// are narrowed, which may refute the rest.
class Tree {
 public:
  struct Way {
    bool in_order = false;      // Row by row, so that solutions come in lexicographic order.
    Random* shuffle = nullptr;  // Tries a line's squares in random order.
    int part = 0, parts = 1;    // The trees of all the parts have each solution once between them.
    std::uint64_t max_nodes = std::numeric_limits<std::uint64_t>::max();
  };

  // At least one queen is to be placed. `lines` must outlive the tree.
  Tree(const Lines& lines, const Opening& start, int queens, Way way);

  // Moves to the next node that lacks one queen, and returns the squares that she can take. Returns
  // null at the end, and when `max_nodes` is reached, which may be raised to go on.
  const Opening* next(Pulse& pulse);

  bool is_done() const { return depth_ < 0; }
  const Numbers& path() const { return path_; }  // The squares of the queens but the last.
  std::uint64_t nodes() const { return nodes_; }
  void allow_nodes(std::uint64_t more) { way_.max_nodes = nodes_ + more; }

  // About how much of the walk is done, from 0 to 1.
  double progress() const { return is_done() ? 1 : progress_; }

 private:
  struct Level {
    Opening open;
    Numbers choices{};  // The open squares of the line to branch on.
    std::size_t tried = 0;
    bool may_stay_empty = true;
    std::uint64_t narrowed_at = 0;                // `nodes` when it was entered, or last narrowed.
    double start = 0, choice_share = 0, end = 1;  // This node's stretch of `progress`.
  };

  bool choose_line(Level& level, int queens_left);
  bool is_refuted(Level& level, int queens_left, Pulse& pulse);
  bool is_worth_entering(int queens_left, Pulse& pulse);

  const Lines& lines_;
  const int queens_;
  Way way_;
  std::vector<Level> levels_;
  Numbers path_;
  Numbers witness_;  // In order: the solution found last by looking ahead.
  int depth_ = 0;
  std::uint64_t nodes_ = 0, ticket_ = 0;
  double progress_ = 0;
};

// The squares of some solution, by ever longer walks in random order, or nothing if there is none.
std::optional<Numbers> find_one(const Lines& lines, const Opening& start, int queens,
                                Random& random, std::uint64_t& nodes, Pulse& pulse);

}  // namespace queenly::general
