// The filter: of a sliced list, keep the placements that a prefix's queens don't attack. No branch
// depends on the placements.
#pragma once

namespace queenly::counting::QUEENLY_LANES {

// For a dense join: each group of the survivors starts a lane.
inline void narrow_by_groups(const SlicedList& list, u64 diagonals, SlicedList& narrowed) {
  constexpr std::size_t kStep = 32;  // Lanes. As many are cleared ahead, to be the padding.
  const std::size_t lanes = list.lanes;
  const u32 *const all_low = list.low.data(), *const all_high = list.high.data();
  narrowed.reserve(lanes, Method::kDense);
  u32 *const low = narrowed.low.data(), *const high = narrowed.high.data();
  const u16* const all_groups = list.lane_groups.data();
  const u8* const paddings = list.paddings.data();
  u16* const groups = narrowed.lane_groups.data();
  std::size_t length = 0, cleared = 0;
  for (std::size_t lane = 0; lane < lanes;) {
    const std::size_t end = std::min(lane + kStep, lanes);
    const std::size_t most = round_up(length, kLaneBits) + (end - lane) * kLaneBits;
    std::fill(low + cleared, low + std::max(cleared, most), 0);
    cleared = std::max(cleared, most);
    for (; lane < end; lane++) {
      const std::size_t place = lane * kLaneBits, padding = paddings[lane];
      const u32 twice = all_groups[lane] * 0x10001u;  // The survivors may reach into a second lane.
      const std::size_t count = keep<false>({all_low + place, all_high + place}, diagonals,
                                            {low + length, high + length});
      std::memcpy(groups + length / kLaneBits, &twice, sizeof twice);
      length = (length + (count + padding)) & ~padding;
    }
  }
  narrowed.lanes = round_up(length, kLaneBits) / kLaneBits;
  std::fill_n(groups + narrowed.lanes, kWindow + 1, kNoGroup);
}

// For a sparse join: the survivors lie end to end, each with its group.
inline void narrow_end_to_end(const SlicedList& list, u64 diagonals, SlicedList& narrowed) {
  const std::size_t lanes = list.lanes;
  const u32 *const all_low = list.low.data(), *const all_high = list.high.data();
  narrowed.reserve(lanes, Method::kSparse);
  u32 *const low = narrowed.low.data(), *const high = narrowed.high.data();
  const u32* const all_groups = list.groups.data();
  u32* const groups = narrowed.groups.data();
  std::size_t length = 0;
  for (std::size_t place = 0; place < lanes * kLaneBits; place += kLaneBits) {
    length += keep<true>({all_low + place, all_high + place, all_groups + place}, diagonals,
                         {low + length, high + length, groups + length});
  }
  narrowed.lanes = round_up(length, kLaneBits) / kLaneBits;
  std::memset(low + length, 0, kLaneBytes);
}

}  // namespace queenly::counting::QUEENLY_LANES
