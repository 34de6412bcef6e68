// The branch of a prefix: the tails that go with it, in runs. lists.h describes its stream.
#pragma once

#include "counting/join/slice.h"

namespace queenly::counting::QUEENLY_LANES {

class Brancher {
 public:
  // Writes a branch at this place of a stream, and returns where it ends.
  QUEENLY_NEVER_INLINE std::size_t write(const Tails& tails, const Placement& prefix,
                                         const TailSets& all_sets, int groups, Method method,
                                         std::vector<u16>& stream, std::size_t place) {
    const auto sets = all_sets.after(prefix.columns, groups);
    const std::size_t most = place + 2 * kMaxRun + 1 + sets.size() * kOrderCount * (1 + kShortTail);
    if (stream.size() < most) stream.resize(most + most / 2);
    open(tails, prefix.diagonals);
    u16* end = stream.data() + place;
    if (method == Method::kSparse) {
      end = write_tails(tails, sets, end);
      *end = kNoGroup;
    } else {
      sort_runs(tails, sets);
      end = write_segments<1>(tails, sets.data(), end);
      *end = 0;
    }
    return end + 1 - stream.data();
  }

 private:
  static constexpr int kRunsOfASet = kOrderCount / kMaxRun;
  struct Run {
    Orders orders;
    u32 set;
  };

  void open(const Tails& tails, u64 diagonals) {
    // For each column, the tail's rows that the prefix leaves open there, at four bits a column.
    u64 open_rows = 0;
    for (int row = 0; row < kShortTail; row++) {
      open_rows |= spread(row < tails.rows.queens ? tails.rows.rows[row].open(diagonals) : 0xffff)
                   << row;
    }
    for (int column = 0; column < kMaxHalf; column++)
      open_[column] = kOrdersWithin[open_rows >> 4 * column & 15];
  }

  // Those in which a set of columns is a tail of the prefix.
  QUEENLY_INLINE Orders orders_of(const Tails& tails, const TailSets::Set& set) const {
    Orders orders = tails.peaceful[set.number];
    for (int place = 0; place < kShortTail; place++) orders &= open_[set.columns[place]][place];
    return orders;
  }

  // A tail's four offsets are added as one word.
  QUEENLY_INLINE static void write_tail(const Tails& tails, Quad columns, u32 order, u16* out) {
    const u64 squares = std::bit_cast<u64>(columns) * (kSquareBytes / kOffsetUnit) +
                        std::bit_cast<u64>(tails.row_offsets[order]);
    std::memcpy(out, &squares, sizeof squares);
  }

  // Writing a few too many for each set costs less than a mispredicted branch.
  u16* write_tails(const Tails& tails, std::span<const TailSets::Set> sets, u16* end) const {
    constexpr int kStep = 3;
    for (const TailSets::Set set : sets) {
      Orders orders = orders_of(tails, set);
      u16* out = end;
      end += std::popcount(orders) * (1 + kShortTail);
      do {
        for (int i = 0; i < kStep; i++, orders &= orders - 1, out += 1 + kShortTail) {
          *out = set.group;
          write_tail(tails, set.columns, lowest_bit(orders | 1u << (kOrderCount - 1)), out + 1);
        }
      } while (orders);
    }
    return end;
  }

  void sort_runs(const Tails& tails, std::span<const TailSets::Set> sets) {
    room_ = sets.size() * kRunsOfASet;
    make_room(runs_, (kMaxRun + 1) * room_);
    for (int length = 0; length <= kMaxRun; length++) ends_[length] = runs_.data() + length * room_;
    for (u32 i = 0; i < sets.size(); i++) {
      Orders orders = orders_of(tails, sets[i]);
      while (std::popcount(orders) > kMaxRun) {
        *ends_[kMaxRun]++ = {orders, i};
        for (int tail = 0; tail < kMaxRun; tail++) orders &= orders - 1;
      }
      *ends_[std::popcount(orders)]++ = {orders, i};
    }
  }

  // Moves bit i to bit 4 i.
  static u64 spread(u64 bits) {
    bits = (bits | bits << 24) & 0x000000ff000000ff;
    bits = (bits | bits << 12) & 0x000f000f000f000f;
    bits = (bits | bits << 6) & 0x0303030303030303;
    return (bits | bits << 3) & 0x1111111111111111;
  }

  // Those of this run length and of all longer ones.
  template <int Length>
  QUEENLY_INLINE u16* write_segments(const Tails& tails, const TailSets::Set* sets,
                                     u16* out) const {
    const std::span<const Run> runs(runs_.data() + Length * room_, ends_[Length]);
    out[0] = Length, out[1] = u16(runs.size());
    out += runs.empty() ? 0 : 2;
    for (Run run : runs) {
      const TailSets::Set set = sets[run.set];
      *out++ = set.group;
      for (int i = 0; i < Length; i++, run.orders &= run.orders - 1, out += kShortTail)
        write_tail(tails, set.columns, lowest_bit(run.orders), out);
    }
    if constexpr (Length < kMaxRun) return write_segments<Length + 1>(tails, sets, out);
    return out;
  }

  std::array<Orders, kShortTail> open_[kMaxHalf];  // By column, and by its place in a set.
  std::size_t room_ = 0;
  Buffer<Run> runs_;  // `room_` for each length.
  Run* ends_[kMaxRun + 1];
};

}  // namespace queenly::counting::QUEENLY_LANES
