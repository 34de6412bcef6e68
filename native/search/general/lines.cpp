#include "search/general/lines.h"

#include <algorithm>

namespace queenly::general {

Lines::Lines(int board_size, const std::vector<Partition>& exact,
             const std::vector<Partition>& others, const std::vector<Step>& leaps)
    : size(board_size),
      words((size * size + 63) / 64),
      stride((size + 7) / 8 * 8),
      exact_partitions(static_cast<int>(exact.size())),
      partitions(static_cast<int>(exact.size() + others.size())),
      through_(size * size * partitions),
      first_leap_{0} {
  int first_line = 0;
  for (int k = 0; k < partitions; k++) {
    const bool is_exact = k < exact_partitions;
    const Partition numbers = is_exact ? exact[k] : others[k - exact_partitions];
    const int lines = is_exact ? stride : std::ranges::max(numbers) + 1;
    masks_.resize((first_line + lines) * words);
    for (int square = 0; square < size * size; square++) {
      const int line = first_line + numbers[square];
      through_[square * partitions + k] = static_cast<std::uint16_t>(line);
      masks_[line * words + square / 64] |= Word{1} << square % 64;
    }
    first_line += lines;
  }
  for (int square = 0; square < size * size; square++) {
    for (const auto& [down, across] : leaps) {
      for (const int sign : {1, -1}) {
        const int row = square / size + sign * down, column = square % size + sign * across;
        if (std::min(row, column) >= 0 && std::max(row, column) < size) {
          leaps_.push_back(row * size + column);
        }
      }
    }
    first_leap_.push_back(static_cast<std::int32_t>(leaps_.size()));
  }
}

}  // namespace queenly::general
