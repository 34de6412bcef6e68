// Counting row sets: tally the lighter colour, weigh the tally, and probe it with the heavier.
#pragma once

#include "counting/rehearsal.h"
#include "counting/symmetry.h"

namespace queenly::counting {

// Some even halves of row sets, all of one size, with the walked lists that they need. It counts
// them with any odd half, from any number of threads. Halves that share their central rows should
// be neighbours.
class Block {
 public:
  Block(const Puzzle& puzzle, bool weighted, std::vector<Half> even_halves, const Kernel& kernel,
        const Allowance& allowance = {});
  Block(const Block&) = delete;

  // It counts, for each of these even halves, given by rising number, the solutions whose white
  // queens stand in it and in `odd_half`, each with its weight.
  std::unique_ptr<Round> round(Half odd_half, std::span<const std::size_t> members);

  // The probes' plan, and a timing of it on a small part of such a round.
  const Plan& plan() const { return heavier_.plan(); }
  Rehearsal rehearse(Half odd_half, std::span<const std::size_t> members, const Stop& stop);

  std::size_t free_idle_workspaces() { return workspaces_.free_idle(); }

 private:
  class RowSets;

  void require_round(Half odd_half, std::span<const std::size_t> members) const;
  int lighter_colour() const;
  std::size_t batch_size(const Allowance& allowance) const;
  Colour::Design design(int colour, Role role) const;
  Half own_rows(int colour, int parity, Half white_rows) const;
  std::vector<Half> even_rows(int colour, std::span<const std::size_t> members) const;
  Colour::Meeting meeting(int colour, Half odd_half) const;
  std::size_t first_batch(std::span<const std::size_t> members) const;
  void weigh(const Tally& transposed, Half even_half, Half odd_half,
             const std::array<std::vector<int>, 2>& irregular, Weights& weights) const;

  Puzzle puzzle_;
  std::vector<Half> even_halves_;
  const Kernel& kernel_;
  std::array<int, 2> white_queens_;
  Symmetry symmetry_;
  int light_colour_;
  std::size_t batch_size_;  // The most members whose tables are held at once.
  ListRoom list_room_;
  Colour lighter_, heavier_;
  Workspaces workspaces_;
};

}  // namespace queenly::counting
