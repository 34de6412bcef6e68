// The dense probe: join the heavier colour, and multiply each lane's count by its cell of the
// weights.
#pragma once

#include "counting/join/filter.h"
#include "counting/join/walk.h"

namespace queenly::counting::QUEENLY_LANES {

QUEENLY_INLINE u64 total(Sums sums) {
  u32 words[kLanes / 4];
  std::memcpy(words, &sums, sizeof words);
  u64 sum = 0;
  for (u32 word : words) sum += word;
  return sum;
}

// Lays the lanes end to end, so that the weights of each window of lanes lie in one window of
// bytes. A lane whose weight lies beyond gets 0 there, and comes again in the next window.
struct EndToEnd {
  void lay_out(const SlicedList& list) {
    const std::size_t lanes = list.lanes;
    gathers.clear();
    stretches.clear();
    for (u32 lane = 0; lane < lanes;) {
      if (offsets.size() == gathers.size() * kLanes) offsets.resize(offsets.size() + kLanes);
      Shuffle<kLanes, kWindow> shuffle;
      for (int window = 0; window < kLanes / kWindow; window++) {
        const u16* const __restrict groups = &list.lane_groups[lane];
        u32* const __restrict out = &offsets[gathers.size() * kLanes + window * kWindow];
        const u16 start = lane < lanes ? groups[0] : 0;
        shuffle.starts[window] = start;
        u8 taken = 0;
        for (u32 i = 0; i < kWindow; i++) {
          const u16 index = u16(groups[i] - start);
          shuffle.indexes[window * kWindow + i] = index < kWindow ? u8(index) : kNoLane;
          taken += index < kWindow;
          out[i] = (lane + i) * kLaneBytes;
        }
        lane += taken;
      }
      gathers.push_back(Gather{shuffle});
      stretches.push_back({shuffle.starts[0], list.lane_groups[lane - 1]});
    }
  }

  std::vector<u32> offsets;
  std::vector<Gather> gathers;
  std::vector<std::pair<u32, u32>> stretches;  // The first and the last group of each vector.
};

// The sum of each lane's count times so many bytes of its weight, which lie `stride` apart.
template <int Bytes>
u64 weigh_runs(const Runs& runs, const u8* first_row, std::size_t pitch, std::size_t stride,
               std::span<const Gather> gathers) {
  // A run adds four products of a byte and a count to a 32-bit sum, for each vector.
  static_assert(Runs::kMost * 4 * 255 * kMaxLaneCount * kMaxWidth <= 0xffffffff);
  u32 rows[Runs::kMost];
  for (std::size_t run = 0; run < runs.size; run++) rows[run] = u32(runs.groups[run] * pitch);
  Sums sums[Bytes]{};
  for (std::size_t i = 0; i < gathers.size(); i++) {
    const Gather gather = gathers[i];  // A local copy can live in registers.
    const u8* counts = runs.counts[0] + i * kLanes;
#pragma GCC unroll 2
    for (std::size_t run = 0; run < runs.size; run++, counts += kSquareBytes) {
      for (int byte = 0; byte < Bytes; byte++)
        sums[byte] = add_products(sums[byte], gather.from(first_row + byte * stride + rows[run]),
                                  load(counts));
    }
  }
  u64 sum = 0;
  for (int byte = 0; byte < Bytes; byte++) sum += total(sums[byte]) << 8 * byte;
  return sum;
}

// Keeps the runs whose weights use more than so many bytes.
inline void keep_heavy_runs(Runs& runs, const Weights& weights, int bytes) {
  std::size_t kept = 0;
  for (std::size_t run = 0; run < runs.size; run++) {
    if (weights.bytes_used[runs.groups[run]] <= bytes) continue;
    std::memmove(runs.counts[kept], runs.counts[run], kSquareBytes);
    runs.groups[kept++] = runs.groups[run];
  }
  runs.size = kept;
}

// The tile's lanes are of the groups from `left` to `right`. A branch has under 2^20 tails and a
// tile under 2^12 placements, so the sum stays under 2^56.
inline u64 probe_branch(const Tile& tile, Branch branch, const Gather* first_gather,
                        std::size_t left, std::size_t right, const Weights& weights) {
  const auto walk = unrolled<Walk>(tile);
  const std::span gathers(first_gather, tile.width);
  const int usual_bytes = weights.rows_past[1] > weights.rows / 4 ? 2 : 1;
  Stretch stretch(weights.first_row(0), weights.pitch(0), left, right + 1);
  if (usual_bytes == 2) stretch.again = weights.stride;
  u64 sum = 0;
  for (Runs runs; branch.stream;) {
    walk(tile, branch, stretch, runs);
    sum += (usual_bytes == 2 ? weigh_runs<2> : weigh_runs<1>)(runs, weights.first_row(0),
                                                              weights.pitch(0), weights.stride,
                                                              gathers);
    for (int byte = usual_bytes; byte < Weights::kBytes && weights.rows_past[byte]; byte++) {
      keep_heavy_runs(runs, weights, byte);
      sum += weigh_runs<1>(runs, weights.first_row(byte), weights.pitch(byte), 0, gathers)
             << 8 * byte;
    }
  }
  return sum;
}

}  // namespace queenly::counting::QUEENLY_LANES
