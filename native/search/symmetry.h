// Picking one solution from each class under rotation and reflection.
#pragma once

#include <cstdint>
#include <span>

namespace queenly {

// Whether no rotation or reflection of a solution comes before it. It is given as each row's column
// and as each column's row, with the board's size where there is no queen.
inline bool is_first_of_class(std::span<const std::int32_t> columns,
                              std::span<const std::int32_t> rows) {
  const int last = static_cast<int>(columns.size()) - 1;
  for (int symmetry = 1; symmetry < 8; symmetry++) {
    const auto source = symmetry & 4 ? rows : columns;
    for (int row = 0; row <= last; row++) {
      const int column = source[symmetry & 2 ? last - row : row];
      const int image = symmetry & 1 && column <= last ? last - column : column;
      if (image < columns[row]) return false;
      if (image > columns[row]) break;
    }
  }
  return true;
}

}  // namespace queenly
