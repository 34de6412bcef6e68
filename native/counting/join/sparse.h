// The sparse probe, for a crowded colour, where nearly every pair fails. The survivors lie end to
// end whatever their groups, and each fit looks up its own weight.
#pragma once

#include "counting/join/walk.h"

namespace queenly::counting::QUEENLY_LANES {

// Each round of these loops takes one bit from every item, so that no branch depends on the fits.
// Items that have more go to a second array: a CPU would wait on stores into the one that it reads.
class Fits {
 public:
  // A tail's place in its branch, and above it a bit for each word of the tile in which it fits.
  using Found = u64;
  static constexpr int kPlaceBits = 20;
  static_assert(kPlaceBits + kMaxWidth * kVectorBits / 64 <= 64);
  static constexpr std::size_t kEnough = 256;

  // `groups` has the group of each placement in the tile.
  Fits(const Tile& tile, const u16* branch, const u16* groups, const Weights& weights)
      : tile_(tile), branch_(branch), groups_(groups), weights_(weights) {}

  Found* found() { return found_[0]; }

  QUEENLY_NEVER_INLINE u64 weigh(std::size_t count) {
    u64 sum = 0;
    std::size_t words = 0;
    const std::size_t stride = weights_.stride;
    for (int side = 0; count; side ^= 1) {
      Found* more = found_[side ^ 1];
      for (Found each : std::span(found_[side], count)) {
        const u64 unseen = each >> kPlaceBits, later = unseen & (unseen - 1);
        const u32 word = lowest_bit(unseen), place = each % (1 << kPlaceBits);
        words_[0][words++] = {Queens(tile_, branch_ + place + 1).fits_in_word(word), 64 * word,
                              u32(branch_[place] * stride)};
        *more = later << kPlaceBits | place;
        more += later != 0;
      }
      count = more - found_[side ^ 1];
      if (count && words < kEnough) continue;
      sum += weights_.rows_past[2] ? weigh_words<true>(words) : weigh_words<false>(words);
      words = 0;
    }
    return sum;
  }

 private:
  struct Word {
    u64 fits;
    u32 first, row;  // Where it starts in the tile, and its tail's row among the weights.
  };

  template <bool HasThirds>
  QUEENLY_INLINE u64 weigh_words(std::size_t count) {
    const u16 *const pairs = weights_.pairs.data(), *const groups = groups_;
    const std::size_t stride = weights_.stride;
    u64 sum = 0;
    for (int side = 0; count; side ^= 1) {
      Word* more = words_[side ^ 1];
      for (Word word : std::span(words_[side], count)) {
        const std::size_t cell = word.row + groups[word.first + lowest_bit(word.fits)];
        sum += pairs[cell];
        if (HasThirds && weights_.bytes_used[word.row / stride] > 2)
          sum += u64{weights_.thirds[cell]} << 16;
        word.fits &= word.fits - 1;
        *more = word;
        more += word.fits != 0;
      }
      count = more - words_[side ^ 1];
    }
    return sum;
  }

  const Tile& tile_;
  const u16 *branch_, *groups_;
  const Weights& weights_;
  Found found_[2][kEnough];
  Word words_[2][2 * kEnough];
};

// The sum has the dense probe's bound.
template <int Width>
struct SiftBranch {
  static u64 run(const Tile& tile, Branch branch, const u16* groups, const Weights& weights) {
    Fits fits(tile, branch.stream, groups, weights);
    auto *const first = fits.found(), *found = first;
    u64 sum = 0;
    for (std::size_t place = 0; branch.stream[place] < branch.groups; place += 1 + kTested) {
      const Queens queens(tile, branch.stream + place + 1);
      u64 words = 0;
      for (int i = 0; i < Width; i++)
        words |= u64{words_in_use(queens.fits(i))} << i * kVectorBits / 64;
      *found = words << Fits::kPlaceBits | place;
      found += words != 0;
      if (found == first + Fits::kEnough) sum += fits.weigh(std::exchange(found, first) - first);
    }
    return found == first ? sum : sum + fits.weigh(found - first);
  }
};

}  // namespace queenly::counting::QUEENLY_LANES
