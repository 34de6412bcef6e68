// The walk: the inner loop, which counts in each lane the sliced placements that fit a run.
#pragma once

#include "counting/join/slice.h"

namespace queenly::counting::QUEENLY_LANES {

// A tail: where in the tile its queens' squares are.
template <int Tested>
struct Queens {
  QUEENLY_INLINE Queens(const Tile& tile, const u16* tail) {
    for (int i = 0; i < Tested; i++) squares[i] = tile.vectors + tail[i] * kOffsetUnit;
  }

  // The placements of one vector of the tile that leave all those squares free.
  QUEENLY_INLINE Vector fits(int vector) const {
    Vector free = load(squares[0] + vector * kLanes);
    for (int i = 1; i < Tested; i++) free = both(free, load(squares[i] + vector * kLanes));
    return free;
  }

  QUEENLY_INLINE u64 fits_in_word(std::size_t place) const {
    u64 free = ~u64{0};
    for (const u8* square : squares) {
      u64 word;
      std::memcpy(&word, square + place * sizeof word, sizeof word);
      free &= word;
    }
    return free;
  }

  const u8* squares[Tested];
};

// What a walk has found lately: for each run, its group and the count in each lane.
struct Runs {
  static constexpr std::size_t kMost = 64;

  alignas(kCacheLine) u8 counts[kMost + 1][kSquareBytes];  // A gather may read the spare.
  u16 groups[kMost];
  std::size_t size;
};

// The stretch of each row of a table that a tile's lanes belong to.
struct Stretch {
  Stretch(const void* table, std::size_t row_bytes, std::size_t first_byte, std::size_t end_byte)
      : first(static_cast<const u8*>(table) + first_byte / kCacheLine * kCacheLine),
        pitch(row_bytes),
        bytes(end_byte - first_byte / kCacheLine * kCacheLine) {}

  QUEENLY_INLINE void fetch(std::size_t row) const {
    const u8* const start = first + row * pitch;
    for (std::size_t i = 0; i < bytes; i += kCacheLine) {
      prefetch(start + i);
      if (again) prefetch(start + again + i);
    }
  }

  const u8* first;
  std::size_t pitch, bytes;
  std::size_t again = 0;  // If a second stretch is wanted, how much further on it is.
};

// What is left of a branch to walk.
struct Branch {
  const u16* stream;
  std::size_t groups;  // Runs of later groups weigh nothing.
  const u16* segment_end = stream;
  std::size_t run_length = 0;
};

// Walks on until `runs` is full, or until the branch ends and becomes empty. The tables of a family
// are too large for L2, so each run fetches the stretch of its row, to be used afterwards.
template <int Width, int Tested>
struct Walk {
  static void run(const Tile& tile, Branch& branch, const Stretch& rows, Runs& runs) {
    const Stretch stretch = rows;  // Local copies can live in registers.
    const std::size_t groups = branch.groups;
    const u16 *stream = branch.stream, *end = branch.segment_end;
    std::size_t length = branch.run_length, size = 0;
    while (size < Runs::kMost) {
      if (stream == end || *stream >= groups) {
        stream = end;
        if (!(length = *stream++)) break;
        end = stream + 1 + *stream * (1 + length * Tested);
        stream++;
        continue;
      }
      stretch.fetch(runs.groups[size] = *stream++);
      const u16* const run_end = stream + length * Tested;
      Vector counts[Width];
      const Queens<Tested> first(tile, stream);
      for (int i = 0; i < Width; i++) counts[i] = count_bits(first.fits(i));
      while ((stream += Tested) != run_end) {
        const Queens<Tested> queens(tile, stream);
        for (int i = 0; i < Width; i++) counts[i] = add(counts[i], count_bits(queens.fits(i)));
      }
      for (int i = 0; i < Width; i++) store(runs.counts[size] + i * kLanes, counts[i]);
      size++;
    }
    runs.size = size;
    branch = {size < Runs::kMost ? nullptr : stream, groups, end, length};
  }
};

// The copy of `Loop::run` that was unrolled for this tile's vectors and tails.
template <template <int, int> class Loop, int Width = 1>
auto unrolled(const Tile& tile) {
  if constexpr (Width < kMaxWidth) {
    if (tile.width > Width) return unrolled<Loop, Width + 1>(tile);
  }
  return tile.has_long_tails ? &Loop<Width, kLongTail>::run : &Loop<Width, kShortTail>::run;
}

}  // namespace queenly::counting::QUEENLY_LANES
