// Counting an empty board of even size by necklaces. See docs/counting.md.
//
// A necklace is given by the two halves of the light colour's rows. Each of its turns costs one
// join as white and one as black: tallies if its first row is light, and probes if it is heavy.
#pragma once

#include "counting/gather.h"
#include "counting/rehearsal.h"

namespace queenly::counting {

// The necklaces with so many light queens in each half. Any number of threads may count them.
class Necklaces {
 public:
  // With `weighted` off, every solution weighs 1, and not what it stands for under transposition
  // and the left-right mirror.
  Necklaces(int size, int light_queens, bool weighted, const Kernel& kernel,
            const Allowance& allowance = {});
  Necklaces(const Necklaces&) = delete;

  // It counts, for each even half, the weighted solutions of all turns of the rows, in both
  // colours. No even half may rank below the odd one. Only one part of the light colour's sliced
  // placements counts: more parts keep its cells smaller.
  std::unique_ptr<Round> round(Half odd_half, std::span<const Half> even_halves, Part part = {});

  // The probes' plan, and a timing of it on a small part of such a round.
  const Plan& plan() const { return heavy_[kWhite].plan(); }
  Rehearsal rehearse(Half odd_half, std::span<const Half> even_halves, const Stop& stop);

  std::size_t free_idle_workspaces() { return workspaces_.free_idle(); }

 private:
  class Circle;

  Colour::Design design(int colour, Role role) const;
  void require_round(Half odd_half, std::span<const Half> even_halves) const;

  int width_, light_queens_;
  bool weighted_;
  Puzzle puzzle_;
  const Kernel& kernel_;
  std::array<Cells, 2> light_cells_, heavy_cells_;
  Gatherer gatherer_;
  ListRoom list_room_;
  std::array<Colour, 2> light_, heavy_;
  Workspaces workspaces_;
};

}  // namespace queenly::counting
