// Slicing: one bit a placement, and for each square a vector of the placements that leave it free.
#pragma once

#include "counting/join/transpose.h"

namespace queenly::counting::QUEENLY_LANES {

constexpr int kVectorBits = kLanes * kLaneBits;
constexpr int kSquareBytes = kMaxWidth * kLanes;

// Slices the lanes that start at these byte offsets in a list, into a vector a diagonal.
inline void slice_diagonals(int size, const SlicedList& list, const u32* offsets,
                            Vector (&free)[64]) {
  Vector bytes[2][16];  // For each four placements of a lane, their bytes in one half of the word.
  for (int byte = 0; 8 * byte < 2 * size; byte++) {
    for (int four = 0; byte % 4 == 0 && four < 2; four++) {
      const u32* const half = (byte ? list.high : list.low).data();
      transpose_bytes(reinterpret_cast<const u8*>(half + 4 * four), offsets, bytes[four]);
    }
    Vector rows[8];
    for (int i = 0; i < 8; i++) rows[i] = bytes[i / 4][i % 4 * 4 + byte % 4];
    transpose_bits(rows);
    for (int i = 0; i < 8; i++) free[8 * byte + i] = rows[i];
  }
}

// Up to `kMaxWidth` vectors of lanes for each square that a tail can use: what one walk tests
// against. Those squares fit in L1.
struct Tile {
  alignas(kCacheLine) u8 vectors[kMaxHalf * kMaxHalf * kSquareBytes];  // By 16 × row + column.
  int width;
  bool has_long_tails;
  std::size_t prefix;
};

class Slicer {
 public:
  explicit Slicer(int size) : size_(size) {}

  // Finds the squares of these rows that the prefix leaves open.
  void open(const Class& rows, const Placement& prefix) {
    is_tail_empty_ = rows.queens == 0;
    Square* out = open_;
    for (int i = 0; i < rows.queens; i++) {
      const ClassRow row = rows.rows[i];
      for (Half rest = row.open(prefix.diagonals) & ~prefix.columns; rest; rest &= rest - 1) {
        const int column = std::countr_zero(rest);
        *out++ = {u8(kMaxHalf * row.index + column), u8(row.rising + column),
                  u8(row.falling + column)};
      }
    }
    open_count_ = out - open_;
  }

  // A square is free where both of its diagonals are. Returns the bytes written.
  std::size_t slice(const SlicedList& list, const u32* offsets, Tile& tile) const {
    for (int i = 0; i < tile.width; i++) {
      Vector free[64];
      slice_diagonals(size_, list, offsets + i * kLanes, free);
      u8* const vectors = tile.vectors + i * kLanes;
      for (const Square each : std::span(open_, open_count_)) {
        store(vectors + each.number * kSquareBytes, both(free[each.rising], free[each.falling]));
      }
      if (is_tail_empty_) store(vectors, present(free));
    }
    return open_count_ * tile.width * kLanes;
  }

 private:
  // A class has too few queens to take every rising diagonal, and padding leaves none free.
  Vector present(const Vector (&free)[64]) const {
    Vector any = splat(0);
    for (int diagonal = 0; diagonal < size_; diagonal++) any = either(any, free[diagonal]);
    return any;
  }

  struct alignas(4) Square {
    u8 number, rising, falling;
  };
  Square open_[kMaxHalf * kMaxHalf];
  std::size_t open_count_ = 0;
  int size_;
  bool is_tail_empty_ = false;
};

// The width of the next tile. Tiles are kept even, since a narrow one has much overhead.
inline int next_width(std::size_t vectors_left) {
  const std::size_t tiles = (vectors_left + kMaxWidth - 1) / kMaxWidth;
  return int((vectors_left + tiles - 1) / tiles);
}

}  // namespace queenly::counting::QUEENLY_LANES
