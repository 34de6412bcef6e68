// The tally: join the lighter colour, and add each lane's count to its group's cell.
//
// A band is `kLanes` neighbouring groups, and its layer j is the j-th lane of each of them that
// has one. With the lanes laid out layer by layer, one gather spreads a layer over its band.
#pragma once

#include "counting/join/filter.h"
#include "counting/join/walk.h"

namespace queenly::counting::QUEENLY_LANES {

// Layers of one band, as many as can be added up within a byte.
constexpr int kMaxLayers = 255 / kMaxLaneCount;
struct Stack {
  Gather layers[kMaxLayers];
  int count;
  u32 band;
  std::size_t tile;
};

class Layers {
 public:
  // Lays a list's lanes out in `offsets`, and says in `stacks` where their counts go.
  void lay_out(const SlicedList& list) {
    const std::size_t lanes = list.lanes, groups = lanes ? list.lane_groups[lanes - 1] + 1 : 0;
    first_lane_.assign(round_up(groups, kLanes), 0);
    lane_count_.assign(first_lane_.size(), 0);
    for (std::size_t lane = lanes; lane--;) {
      first_lane_[list.lane_groups[lane]] = u32(lane);
      lane_count_[list.lane_groups[lane]]++;
    }
    vectors = round_up(lanes, kLanes) / kLanes;
    offsets.assign(vectors * kLanes + 1, 0);
    stacks.clear();
    placed_ = tile_start_ = tile_end_ = 0;
    for (u32 band = 0; band < first_lane_.size(); band += kLanes) {
      const u32 layers = *std::max_element(&lane_count_[band], &lane_count_[band] + kLanes);
      for (u32 layer = 0; layer < layers; layer++) {
        for (int done = 0; done < kLanes;) done = lay_layer(band, layer, done);
      }
    }
  }

  std::size_t vectors = 0;
  std::vector<u32> offsets;
  std::vector<Stack> stacks;

 private:
  // Lays a layer from its group `from` on, until the tile is full. Returns where it stopped.
  int lay_layer(u32 band, u32 layer, int from) {
    if (placed_ == tile_end_) {
      tile_start_ = tile_end_;
      tile_end_ += next_width(vectors - tile_start_ / kLanes) * kLanes;
    }
    Shuffle<kLanes, kWindow> shuffle;
    std::fill_n(shuffle.indexes, kLanes, kNoLane);
    const u32* const lane_count = &lane_count_[band];
    const u32* const first_lane = &first_lane_[band];
    u32* const out = offsets.data();
    std::size_t placed = placed_;
    const std::size_t tile_end = tile_end_;
    int stopped = kLanes;
    for (int window = 0; window < kLanes / kWindow; window++) {
      const std::size_t start = placed;
      shuffle.starts[window] = u32(start - tile_start_);
      for (int i = std::max(from, window * kWindow); i < (window + 1) * kWindow; i++) {
        const bool is_in_layer = lane_count[i] > layer;
        if (placed == tile_end) {
          if (is_in_layer) stopped = std::min(stopped, i);
          continue;
        }
        out[placed] = (first_lane[i] + layer) * kLaneBytes * is_in_layer;
        shuffle.indexes[i] = is_in_layer ? u8(placed - start) : kNoLane;
        placed += is_in_layer;
      }
    }
    placed_ = placed;
    new_layer(band) = Gather{shuffle};
    return stopped;
  }

  Gather& new_layer(u32 band) {
    const std::size_t tile = tile_start_ / kLanes;
    if (stacks.empty() || stacks.back().band != band || stacks.back().tile != tile ||
        stacks.back().count == kMaxLayers) {
      stacks.push_back({{}, 0, band, tile});
    }
    return stacks.back().layers[stacks.back().count++];
  }

  std::vector<u32> first_lane_, lane_count_;
  std::size_t placed_ = 0, tile_start_ = 0, tile_end_ = 0;
};

// Adds the counts of some layers to their cells.
template <int Count = 1>
QUEENLY_INLINE void add_stack(const Stack& stack, const Runs& runs, Tally& tally) {
  if constexpr (Count < kMaxLayers) {
    if (stack.count > Count) return add_stack<Count + 1>(stack, runs, tally);
  }
  Gather layers[Count];  // Local copies can live in registers.
  for (int i = 0; i < Count; i++) layers[i] = stack.layers[i];
  u16* const band = tally.row(0) + stack.band;
  for (std::size_t run = 0, end = runs.size, stride = tally.stride; run < end; run++) {
    Vector sum = splat(0);
    for (const Gather& layer : layers) sum = add(sum, layer.from(runs.counts[run]));
    add_to_cells(band + runs.groups[run] * stride, sum);
  }
}

inline void tally_branch(const Tile& tile, Branch branch, std::span<const Stack> stacks,
                         Tally& tally) {
  const auto walk = unrolled<Walk>(tile);
  const Stretch stretch(tally.row(0), tally.stride * sizeof(u16), stacks[0].band * sizeof(u16),
                        (stacks.back().band + kLanes) * sizeof(u16));
  for (Runs runs; branch.stream;) {
    walk(tile, branch, stretch, runs);
    for (const Stack& stack : stacks) add_stack(stack, runs, tally);
  }
}

}  // namespace queenly::counting::QUEENLY_LANES
