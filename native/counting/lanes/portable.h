// Sixteen lanes for any CPU, with no instruction that not all of them have.
// This file also defines what each operation means, for the other instruction sets.
#pragma once

#include "counting/lanes/pack.h"

#define QUEENLY_LANES portable
namespace queenly::counting::portable {

constexpr int kLanes = 16;    // Bytes in a vector. Each 16 of them are a part.
constexpr int kWindow = 8;    // Lanes that a `Gather` fills from one stretch of as many bytes.
constexpr int kMaxWidth = 4;  // Vectors in a tile: as many as the registers can count in.

using Vector = Words;

QUEENLY_INLINE Vector load(const u8* from) {
  Vector vector;
  std::memcpy(&vector, from, kLanes);
  return vector;
}
QUEENLY_INLINE void store(u8* to, Vector vector) { std::memcpy(to, &vector, kLanes); }
// Part i comes from `base + offsets[16 * i]`.
QUEENLY_INLINE Vector load_parts(const u8* base, const u32* offsets) {
  return load(base + offsets[0]);
}
QUEENLY_INLINE Vector splat(u8 byte) {
  return Vector{byte * 0x0101010101010101u, byte * 0x0101010101010101u};
}

QUEENLY_INLINE Vector both(Vector a, Vector b) { return a & b; }
QUEENLY_INLINE Vector either(Vector a, Vector b) { return a | b; }
QUEENLY_INLINE Vector differ(Vector a, Vector b) { return a ^ b; }
// Bits may cross between lanes, so callers mask them.
template <int Bits>
QUEENLY_INLINE Vector shift_up(Vector a) {
  return a << Bits;
}
template <int Bits>
QUEENLY_INLINE Vector shift_down(Vector a) {
  return a >> Bits;
}
// No lane may pass 255.
QUEENLY_INLINE Vector add(Vector a, Vector b) { return a + b; }
// The number of ones in each lane.
QUEENLY_INLINE Vector count_bits(Vector a) {
  a = a - (a >> 1 & splat(0x55));
  a = (a & splat(0x33)) + (a >> 2 & splat(0x33));
  return (a + (a >> 4)) & splat(0x0f);
}

// Within each part, the lanes of a and b in turn: first their lower eight, then their upper eight.
QUEENLY_INLINE void interleave(Vector a, Vector b, Vector& lower, Vector& upper) {
  const auto x = std::bit_cast<Bytes>(a), y = std::bit_cast<Bytes>(b);
  lower = std::bit_cast<Vector>(zip<0>(x, y));
  upper = std::bit_cast<Vector>(zip<8>(x, y));
}

// The same for cells of two bytes.
QUEENLY_INLINE void interleave_cells(Vector a, Vector b, Vector& lower, Vector& upper) {
  const auto x = std::bit_cast<Pairs>(a), y = std::bit_cast<Pairs>(b);
  lower = std::bit_cast<Vector>(zip<0>(x, y));
  upper = std::bit_cast<Vector>(zip<4>(x, y));
}

// A bit for each 64-bit word that is not 0.
QUEENLY_INLINE u32 words_in_use(Vector a) { return u32{a[0] != 0} | u32{a[1] != 0} << 1; }

// A bit for each of a lane's placements that leaves these diagonals free.
QUEENLY_INLINE u32 leaving_free(Cursor<const u32> from, u64 diagonals) {
  auto four_times = [](u32 item) {
    return Vector{item * u64{0x100000001}, item * u64{0x100000001}};
  };
  auto lacking = [&](const u32* items, u32 wanted) {
    return (load(reinterpret_cast<const u8*>(items)) & four_times(wanted)) ^ four_times(wanted);
  };
  const Vector below_top = four_times(0x7fffffff);
  Vector bits = splat(0);
  for (int first = 0; first < kLaneBits; first += 4) {
    const Vector any = lacking(from.low + first, u32(diagonals)) |
                       lacking(from.high + first, u32(diagonals >> 32));
    bits = bits | ((((any & below_top) + below_top) | any) >> 31 & four_times(1)) << first;
  }
  const u64 pairs = bits[0] | bits[1] << 2;
  return u8(~(pairs | pairs >> 31));
}

// Copies those of a lane's placements that leave these diagonals free, and returns how many. It may
// write up to a whole lane, but the low halves after theirs are zeros.
template <bool HasGroups>
QUEENLY_INLINE std::size_t keep(Cursor<const u32> from, u64 diagonals, Cursor<u32> to) {
  const u32 kept = leaving_free(from, diagonals), count = kOnesIn[kept];
  u32 done = 0;
  do {
    for (int i = 0; i < 4; i++, done++) {
      const u32 place = kOnesFirst[kept][done];
      to.low[done] = from.low[place] & (0 - u32{done < count});
      to.high[done] = from.high[place];
      if (HasGroups) to.groups[done] = from.groups[place];
    }
  } while (done < count);
  return count;
}

// Carries out a `Shuffle`. With no instruction for that, a window is one word: three shifts close
// the gaps between the bytes that are wanted, and three more spread them over the lanes.
class Gather {
 public:
  Gather() = default;
  explicit Gather(const Shuffle<kLanes, kWindow>& shuffle)
      : starts_{shuffle.starts[0], shuffle.starts[1]} {
    const u8* indexes = shuffle.indexes;
    for (int window = 0; window < 2; window++, indexes += kWindow) {
      auto mark = [&](Vector& mask, int lane, int moves) {
        mask[window] |= u64(moves ? 0xff : 0) << 8 * lane;
      };
      for (int lane = 0, last = -1, packed = -1; lane < kWindow; lane++) {
        if (indexes[lane] == kNoLane) continue;
        packed += std::exchange(last, indexes[lane]) != indexes[lane];
        const int down = last - packed, up = lane - packed;
        for (int step = 0; step < 3; step++) {
          const int distance = 1 << step;
          mark(closes_[step], last - down % (2 * distance), down & distance);
          mark(spreads_[step], lane - up % distance, up & distance);
        }
        mark(wanted_, lane, true);
      }
    }
  }

  QUEENLY_INLINE Vector from(const u8* base) const {
    u64 words[2];
    for (int i = 0; i < 2; i++) std::memcpy(&words[i], base + starts_[i], kWindow);
    Vector bytes{words[0], words[1]};
    for (int i = 0; i < 3; i++) bytes = bytes ^ ((bytes ^ bytes >> (8 << i)) & closes_[i]);
    for (int i = 3; i--;) bytes = bytes ^ ((bytes ^ bytes << (8 << i)) & spreads_[i]);
    return bytes & wanted_;
  }

 private:
  Vector closes_[3]{}, spreads_[3]{}, wanted_{};
  u32 starts_[2]{};
};

// Adds each lane to its cell. A cell sticks at 65,535.
QUEENLY_INLINE void add_to_cells(u16* cells, Vector counts) {
  Vector halves[2];
  interleave(counts, splat(0), halves[0], halves[1]);
  for (int i = 0; i < 2; i++) {
    u8* const place = reinterpret_cast<u8*>(cells) + i * kLanes;
    const auto before = std::bit_cast<Pairs>(load(place));
    const Pairs after = before + std::bit_cast<Pairs>(halves[i]);
    store(place, std::bit_cast<Vector>(after) | std::bit_cast<Vector>(after < before));
  }
}

// The place of the lowest 1, with no branch. For 0 it may be anything up to 64.
QUEENLY_INLINE u32 lowest_bit(u64 word) { return u32(std::countr_zero(word | u64{1} << 63)); }

// Sums of 32 bits, one for every four lanes.
using Sums = Vector;
// Adds to each sum four products of a weight and a count, which is at most 64.
QUEENLY_INLINE Sums add_products(Sums sums, Vector weights, Vector counts) {
  const auto x = std::bit_cast<Pairs>(weights), y = std::bit_cast<Pairs>(counts);
  const Pairs byte = std::bit_cast<Pairs>(splat(0xff)) >> 8;
  const auto pairs = std::bit_cast<Vector>((x & byte) * (y & byte) + (x >> 8) * (y >> 8));
  const Vector lower{0x0000ffff0000ffff, 0x0000ffff0000ffff};
  return sums + (pairs & lower) + (pairs >> 16 & lower);
}

}  // namespace queenly::counting::portable
