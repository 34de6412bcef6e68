// The sparse probe, for a crowded colour, where nearly every pair fails. The survivors lie end to
// end whatever their groups, and each fit looks up its own weight.
#pragma once

#include "counting/join/walk.h"

namespace queenly::counting::QUEENLY_LANES {

// Words of fits that wait to be weighed. Each round takes one fit from every word, so that no
// branch depends on the fits. Words that have more go to a second array: a CPU would wait on stores
// into the one that it reads.
class Fits {
 public:
  static constexpr std::size_t kMost = 256;

  // `groups` has the group of each placement in the tile.
  Fits(const u16* groups, const Weights& weights) : groups_(groups), weights_(weights) {}

  // The fits of a tail in one word of the tile.
  QUEENLY_INLINE void set(std::size_t number, u64 fits, u32 word, u32 walked_group) {
    fits_[0][number] = fits;
    places_[0][number] = walked_group << 16 | 64 * word;
  }

  QUEENLY_NEVER_INLINE u64 weigh(std::size_t count) {
    return weights_.rows_past[2] ? sum_of<true>(count) : sum_of<false>(count);
  }

 private:
  template <bool HasThirds>
  QUEENLY_INLINE u64 sum_of(std::size_t count) {
    const u16 *const pairs = weights_.pairs.data(), *const groups = groups_;
    const std::size_t stride = weights_.stride;
    u64 sum = 0;
    for (int side = 0; count; side ^= 1) {
      std::size_t more = 0;
      u32 cells[kMost];
      for (std::size_t i = 0; i < count; i++) {
        const u64 fits = fits_[side][i], others = fits & (fits - 1);
        const u32 place = places_[side][i];
        cells[i] = u32((place >> 16) * stride + groups[u16(place) + lowest_bit(fits)]);
        prefetch(pairs + cells[i]);
        fits_[side ^ 1][more] = others, places_[side ^ 1][more] = place;
        more += others != 0;
      }
      for (u32 cell : std::span(cells, count)) {
        sum += pairs[cell];
        if (HasThirds && weights_.bytes_used[cell / stride] > 2)
          sum += u64{weights_.thirds[cell]} << 16;
      }
      count = more;
    }
    return sum;
  }

  const u16* groups_;
  const Weights& weights_;
  u64 fits_[2][kMost];
  u32 places_[2][kMost];  // The walked group, and below it where the word starts in the tile.
};

// The sum has the dense probe's bound.
template <int Width, int Tested>
struct SiftBranch {
  static constexpr int kStep = 64;  // Tails, which get a bit each in one word.

  static u64 run(const Tile& tile, Branch branch, const u16* groups, const Weights& weights) {
    Fits fits(groups, weights);
    std::size_t waiting = 0;
    u64 sum = 0;
    for (const u16* stream = branch.stream; *stream < branch.groups;) {
      const u16* const tails = stream;
      u64 words[kStep];  // For each tail, the words of the tile in which something fits it.
      u64 fitting = 0;   // The tails that have any.
      for (int tail = 0; tail < kStep && *stream < branch.groups; tail++, stream += 1 + Tested) {
        const Queens<Tested> queens(tile, stream + 1);
        u64 in_use = 0;
        for (int i = 0; i < Width; i++)
          in_use |= u64{words_in_use(queens.fits(i))} << i * kVectorBits / 64;
        words[tail] = in_use;
        fitting |= u64{in_use != 0} << tail;
      }
      // Each round takes one word from every tail that has one left.
      while (fitting) {
        if (waiting + kStep > Fits::kMost) sum += fits.weigh(std::exchange(waiting, 0));
        for (u64 rest = std::exchange(fitting, 0); rest; rest &= rest - 1) {
          const u32 tail = lowest_bit(rest), word = lowest_bit(words[tail]);
          const u16* const start = tails + tail * (1 + Tested);
          fits.set(waiting++, Queens<Tested>(tile, start + 1).fits_in_word(word), word, *start);
          words[tail] &= words[tail] - 1;
          fitting |= u64{words[tail] != 0} << tail;
        }
      }
    }
    return waiting ? sum + fits.weigh(waiting) : sum;
  }
};

}  // namespace queenly::counting::QUEENLY_LANES
