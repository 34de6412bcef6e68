#include "counting/turns.h"

namespace queenly::counting {
namespace {

// The lines that hold a queen. ClassRow r's square c is on rising r + c and falling last − r + c.
struct Taken {
  u64 rows = 0, columns = 0, rising = 0, falling = 0;

  u64 attacked(int last, int row) const {
    return columns | rising >> row | falling >> (last - row);
  }
  void place(int last, int row, int column) {
    rows |= u64{1} << row;
    columns |= u64{1} << column;
    rising |= u64{1} << (row + column);
    falling |= u64{1} << (last - row + column);
  }
};

// Fills the rows from the centre upwards. Each queen brings her images under the turn.
template <int Images>
u64 count_from(int last, int row, const Taken& taken, u64 choices, const Stop& stop) {
  while (row >= 0 && taken.rows >> row & 1) row--;
  if (row < 0) return 1;
  if (row > 4) stop.poll();
  // A queen on a long diagonal would attack her image under the half turn.
  const u64 long_diagonals = u64{1} << row | u64{1} << (last - row);
  u64 count = 0;
  for (u64 open = choices & ~(taken.attacked(last, row) | long_diagonals); open; open &= open - 1) {
    const int column = std::countr_zero(open);
    Taken next = taken;
    next.place(last, row, column);
    next.place(last, last - row, last - column);
    if constexpr (Images == 4) {
      if (next.rows >> column & 1 || next.attacked(last, column) >> (last - row) & 1) continue;
      next.place(last, column, last - row);
      next.place(last, last - column, row);
    }
    count += count_from<Images>(last, row - 1, next, (u64{2} << last) - 1, stop);
  }
  return count;
}

template <int Images>
u64 count_turn(int size, const Stop& stop) {
  Taken taken;
  if (size % 2) taken.place(size - 1, size / 2, size / 2);
  // The left-right mirror pairs these solutions up, so the first queen keeps to the left.
  return 2 * count_from<Images>(size - 1, size / 2 - 1, taken, (u64{1} << size / 2) - 1, stop);
}

}  // namespace

u64 count_half_turn(int size, const Stop& stop) { return count_turn<2>(size, stop); }
u64 count_quarter_turn(int size, const Stop& stop) { return count_turn<4>(size, stop); }

}  // namespace queenly::counting
