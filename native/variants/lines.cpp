#include "variants/lines.h"

#include <algorithm>
#include <utility>

namespace queenly::variants {

Lines::Lines(std::vector<std::vector<int>> through, int families)
    : through_(std::move(through)),
      by_family_(families),
      words_((through_.size() + 63) / 64),
      spared_(through_.size() * words_, ~u64{0}) {
  for (const auto& lines : through_) {
    for (const int line : lines) count_ = std::max(count_, line + 1);
    for (int family = 0; family < families; family++) by_family_[family].push_back(lines[family]);
  }
  std::vector<std::vector<std::size_t>> squares_on(count_);
  for (std::size_t square = 0; square < through_.size(); square++) {
    for (const int line : through_[square]) squares_on[line].push_back(square);
  }
  for (const auto& squares : squares_on) {
    for (const std::size_t queen : squares) {
      for (const std::size_t square : squares) {
        spared_[queen * words_ + square / 64] &= ~(u64{1} << square % 64);
      }
    }
  }
}

}  // namespace queenly::variants
