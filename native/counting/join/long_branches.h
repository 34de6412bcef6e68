// Branches whose tails have a fifth queen, for sliced lists so short that a longer prefix would
// leave most of a vector empty. Such a branch merges those of the longer prefixes.
#pragma once

#include "counting/join/branches.h"

namespace queenly::counting::QUEENLY_LANES {

class LongBrancher {
 public:
  // Writes a branch at this place of a stream, and returns where it ends.
  QUEENLY_NEVER_INLINE std::size_t write(const Tails& tails, const Placement& prefix,
                                         const TailSets& sets, int groups, Method method,
                                         std::vector<u16>& stream, std::size_t place) {
    const std::size_t count = find_tails(tails, prefix, sets, groups);
    const std::size_t most = place + 2 * kMaxRun + 1 + count * (1 + kLongTail);
    if (stream.size() < most) stream.resize(most + most / 2);
    u16* out = stream.data() + place;
    if (method == Method::kSparse) {
      for (const Tail& tail : tails_) out = std::ranges::copy(tail, out).out;
      *out = kNoGroup;
    } else {
      out = write_segments(out);
      *out = 0;
    }
    return out + 1 - stream.data();
  }

 private:
  using Tail = std::array<u16, 1 + kLongTail>;  // Its group, and then its squares.

  // Sorts them into `tails_` by counting those of each group. Returns how many there are.
  std::size_t find_tails(const Tails& tails, const Placement& prefix, const TailSets& sets,
                         int groups) {
    const ClassRow& row = *tails.fifth_row;
    found_.clear();
    ends_.assign(groups, 0);
    for (Half open = row.open(prefix.diagonals) & ~prefix.columns; open; open &= open - 1) {
      const int column = lowest_bit(open);
      const u16 square = u16((kMaxHalf * row.index + column) * kSquareBytes / kOffsetUnit);
      const Placement longer{prefix.diagonals | row.diagonals(column), 0,
                             prefix.columns | 1u << column};
      brancher_.write(tails, longer, sets, groups, Method::kSparse, short_tails_, 0);
      for (const u16* tail = short_tails_.data(); *tail != kNoGroup; tail += 1 + kShortTail) {
        found_.push_back({tail[0], tail[1], tail[2], tail[3], tail[4], square});
        ends_[*tail]++;
      }
    }
    u32 count = 0;
    for (u32& end : ends_) count += std::exchange(end, count);
    tails_.resize(count);
    for (const Tail& tail : found_) tails_[ends_[tail[0]]++] = tail;
    return count;
  }

  // A segment has at most 65,520 runs: 15 for each way to choose 5 of 16 columns.
  u16* write_segments(u16* out) {
    for (std::vector<u32>& starts : runs_) starts.clear();
    u32 first = 0;
    for (u32 end : ends_) {
      for (; end - first > kMaxRun; first += kMaxRun) runs_[kMaxRun].push_back(first);
      runs_[end - first].push_back(first);
      first = end;
    }
    for (u16 length = 1; length <= kMaxRun; length++) {
      if (runs_[length].empty()) continue;
      *out++ = length, *out++ = u16(runs_[length].size());
      for (u32 start : runs_[length]) {
        *out++ = tails_[start][0];
        for (const Tail& tail : std::span(&tails_[start], length))
          out = std::copy_n(&tail[1], kLongTail, out);
      }
    }
    return out;
  }

  Brancher brancher_;
  std::vector<u16> short_tails_;
  std::vector<Tail> found_, tails_;
  std::vector<u32> ends_;               // In `tails_`, by group.
  std::vector<u32> runs_[kMaxRun + 1];  // Their starts in `tails_`, by length.
};

}  // namespace queenly::counting::QUEENLY_LANES
