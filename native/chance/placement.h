// Some queens that don't attack each other, and the random moves between such placements.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "chance/open_board.h"
#include "search/random.h"

namespace queenly::chance {

enum class Moves { kSlides, kSlidesAndJumps };

// Queen i stands on (rows_[i], columns_[i]). Past the last queen, the two arrays hold the holes:
// the rows and the columns that are still empty. So every move is a swap within one array.
// A placement's weight is the product of the weights of its queens' rows and columns.
class Placement {
 public:
  // With no queens but the given ones.
  Placement(const OpenBoard& board, Random& random);

  std::uint32_t queens() const { return queens_; }
  std::uint32_t holes() const { return static_cast<std::uint32_t>(rows_.size()) - queens_; }

  // So many times, tries to slide a random queen along her column into an empty row, and another
  // along her row into an empty column. These and jumps are Metropolis steps: they keep placements
  // in proportion to their weights.
  void shuffle(std::uint32_t tries, Moves moves);

  // `rewind` takes back every slide since the last `mark`.
  void mark() { slides_.clear(); }
  void rewind();

  // The total weight of the open squares in the empty row with this number, from 0 to holes() - 1.
  double open_weight(std::uint32_t hole) const;

  // Places a queen on one of those squares, chosen by weight. There must be one.
  void add_in(std::uint32_t hole);

  // Places a queen where a random empty row and column cross, if that square is open.
  void try_to_add();

  // Places the queens of a solution, on a board that has only the given ones.
  void fill(std::span<const std::int32_t> solution);

  // Removes a random queen, if there is one. Her row becomes the first empty one.
  void remove();

  // The column of every row's queen. There must be no holes.
  Numbers solution() const;

 private:
  enum class Into { kRow, kColumn };
  struct Slide {
    Into into;
    std::uint32_t queen, hole;
  };

  template <Into kInto>
  void try_to_slide(Random& random);
  void try_to_jump(Random& random);
  void slide(Slide move);
  void add(std::uint32_t row_index, std::uint32_t column_index);
  void toggle(std::uint32_t queen);
  std::uint32_t open_columns_weight(std::int32_t row) const;

  std::uint16_t diagonals(std::int32_t row, std::int32_t column) const {
    return sums_[board_.sum(row, column)] & differences_[board_.difference(row, column)];
  }
  bool is_open(std::int32_t row, std::int32_t column) const {
    return diagonals(row, column) && !board_.is_blocked(row, column);
  }

  const OpenBoard& board_;
  Random& random_;
  Numbers rows_, columns_;
  std::uint32_t queens_ = 0;
  Masks sums_, differences_;
  Masks empty_columns_;  // The weight of each column that has no queen, and 0 for the rest.
  std::vector<Slide> slides_;
};

// A number from 0 up to 1.
inline double fraction(Random& random) {
  return static_cast<double>(random.next() >> 11) * 0x1p-53;
}

}  // namespace queenly::chance
