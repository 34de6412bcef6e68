// The filtered join, written once over a vector of byte lanes. Each file in kernels/ includes one
// header of lanes/ and then this one, and so gets a copy in a namespace of its own.
#pragma once

#include "counting/join/long_branches.h"
#include "counting/join/probe.h"
#include "counting/join/sparse.h"
#include "counting/join/tally.h"
#include "counting/join/weigh.h"

namespace queenly::counting::QUEENLY_LANES {

// The tiles of several prefixes are sliced before any is walked, up to so many bytes. Each member
// then walks them all, and so finds more rows of its table still in the cache. That is worth more
// to a tally, which writes them.
constexpr std::size_t kTallyTileBytes = 100'000, kProbeTileBytes = 16'000;

class LanesJoiner final : public Joiner {
 public:
  explicit LanesJoiner(int size) : slicer_(size) {}

  void narrow(const SlicedList& list, u64 diagonals, Method method, SlicedList& narrowed) override {
    if (method == Method::kSparse) return narrow_end_to_end(list, diagonals, narrowed);
    narrow_by_groups(list, diagonals, narrowed);
    narrowed.find_paddings();
  }

  void list(const Tails& tails, std::span<const Placement> prefixes, const TailSets& sets,
            Method method, WalkedList& walked, const Stop& stop) override {
    std::size_t end = 0;
    for (const Placement& prefix : prefixes) {
      stop.poll();
      end = write_branch(tails, prefix, sets, sets.groups(), method, end);
      check_length(end);
      walked.starts.push_back(u32(end));
    }
    walked.stream.assign(stream_.data(), stream_.data() + end);
  }

  void tally(const Join& join, std::span<Tally* const> tallies, const Stop& stop) override {
    for (std::size_t prefix = 0; prefix < join.prefixes.size();) {
      for (start_tiles(); wants_tiles(join, prefix, kTallyTileBytes, stop); prefix++)
        slice_in_layers(join, prefix);
      for (std::size_t member = 0; member < tallies.size(); member++) {
        for (std::size_t i = 0; i < tile_count_; i++) {
          const Waiting& tile = *tiles_[i];
          tally_branch(tile, branch(join, member, i, stop), tile.stacks, *tallies[member]);
        }
      }
    }
  }

  void probe(const Join& join, std::span<const Weights* const> weights, std::span<u64> counts,
             const Stop& stop) override {
    const bool is_sparse = join.method == Method::kSparse;
    for (std::size_t prefix = 0; prefix < join.prefixes.size();) {
      for (start_tiles(); wants_tiles(join, prefix, kProbeTileBytes, stop); prefix++) {
        is_sparse ? slice_with_no_padding(join, prefix) : slice_end_to_end(join, prefix);
      }
      for (std::size_t member = 0; member < weights.size(); member++) {
        for (std::size_t i = 0; i < tile_count_; i++) {
          const Waiting& tile = *tiles_[i];
          const Branch runs = branch(join, member, i, stop);
          const Weights& table = *weights[member];
          add_checked(counts[member],
                      is_sparse
                          ? unrolled<SiftBranch>(tile)(tile, runs, tile.groups, table)
                          : probe_branch(tile, runs, tile.gathers, tile.left, tile.right, table));
        }
      }
    }
  }

 private:
  // A tile, with what says where its lanes belong in a table.
  struct Waiting : Tile {
    std::vector<Stack> stacks;  // For a tally.
    Gather gathers[kMaxWidth];  // For a dense probe, with its first and last group.
    std::size_t left, right;
    u16 groups[kMaxWidth * kVectorBits];  // For a sparse one.
  };

  void start_tiles() { tile_count_ = tile_bytes_ = 0; }

  bool wants_tiles(const Join& join, std::size_t prefix, std::size_t bytes,
                   const Stop& stop) const {
    constexpr std::size_t kMostTiles = 64;
    stop.poll();
    return prefix < join.prefixes.size() && tile_bytes_ < bytes && tile_count_ < kMostTiles;
  }

  // Slices the next few of a prefix's vectors, from number `first` on.
  Waiting& add_tile(const Join& join, std::size_t prefix, std::size_t first, std::size_t vectors,
                    const u32* offsets) {
    if (tile_count_ == tiles_.size()) tiles_.emplace_back(new Waiting);
    Waiting& tile = *tiles_[tile_count_++];
    tile.prefix = prefix;
    tile.has_long_tails = join.has_long_tails;
    tile.width = next_width(vectors - first);
    if (first == 0) slicer_.open(join.tested_rows, join.prefixes[prefix]);
    tile_bytes_ += slicer_.slice(survivors_, offsets, tile);
    return tile;
  }

  void slice_in_layers(const Join& join, std::size_t prefix) {
    narrow_by_groups(join.sliced, join.prefixes[prefix].diagonals, survivors_);
    layers_.lay_out(survivors_);
    auto stack = layers_.stacks.cbegin();
    for (std::size_t first = 0; first < layers_.vectors;) {
      Waiting& tile =
          add_tile(join, prefix, first, layers_.vectors, &layers_.offsets[first * kLanes]);
      tile.stacks.clear();
      for (; stack != layers_.stacks.cend() && stack->tile == first; ++stack)
        tile.stacks.push_back(*stack);
      first += tile.width;
    }
  }

  void slice_end_to_end(const Join& join, std::size_t prefix) {
    narrow_by_groups(join.sliced, join.prefixes[prefix].diagonals, survivors_);
    layout_.lay_out(survivors_);
    for (std::size_t first = 0, vectors = layout_.gathers.size(); first < vectors;) {
      Waiting& tile = add_tile(join, prefix, first, vectors, &layout_.offsets[first * kLanes]);
      std::copy_n(&layout_.gathers[first], tile.width, tile.gathers);
      tile.left = layout_.stretches[first].first;
      tile.right = layout_.stretches[first + tile.width - 1].second;
      first += tile.width;
    }
  }

  void slice_with_no_padding(const Join& join, std::size_t prefix) {
    narrow_end_to_end(join.sliced, join.prefixes[prefix].diagonals, survivors_);
    const std::size_t vectors = round_up(survivors_.lanes, kLanes) / kLanes;
    std::fill(&survivors_.low[survivors_.lanes * kLaneBits], &survivors_.low[vectors * kVectorBits],
              0);
    for (std::size_t first = 0; first < vectors;) {
      u32 offsets[kMaxWidth * kLanes];
      for (u32 i = 0; i < std::size(offsets); i++)
        offsets[i] = u32(first * kLanes + i) * kLaneBytes;
      Waiting& tile = add_tile(join, prefix, first, vectors, offsets);
      std::copy_n(&survivors_.groups[first * kVectorBits], tile.width * kVectorBits, tile.groups);
      first += tile.width;
    }
  }

  std::size_t write_branch(const Tails& tails, const Placement& prefix, const TailSets& sets,
                           int groups, Method method, std::size_t place) {
    return tails.fifth_row
               ? long_brancher_.write(tails, prefix, sets, groups, method, stream_, place)
               : brancher_.write(tails, prefix, sets, groups, method, stream_, place);
  }

  // Branches are too short for the CPU to see the next one coming.
  void fetch_branches(const Join& join, std::size_t member) const {
    constexpr std::size_t kMost = 512;  // Items. The CPU follows a longer stream by itself.
    const std::size_t first = tiles_[0]->prefix, end = tiles_[tile_count_ - 1]->prefix + 1;
    if (member + 1 < join.walked.size() && join.walked[member + 1].list) {
      const Walked& later = join.walked[member + 1];
      prefetch(&later.list->starts[later.first_prefix + first]);
    }
    if (member == join.walked.size() || !join.walked[member].list) return;
    const Walked& next = join.walked[member];
    const auto stream = next.list->branches(next.first_prefix + first, next.first_prefix + end);
    for (std::size_t i = 0; i < std::min(stream.size(), kMost); i += kCacheLine / sizeof(u16))
      prefetch(&stream[i]);
  }

  // A member's branch for a tile. The tiles must be asked for in their order.
  Branch branch(const Join& join, std::size_t member, std::size_t number, const Stop& stop) {
    stop.poll();
    const Waiting& tile = *tiles_[number];
    const Walked& walked = join.walked[member];
    const std::size_t groups = join.groups;
    if (walked.list) {
      if (number == 0) fetch_branches(join, member + 1);
      return {walked.list->branch(walked.first_prefix + tile.prefix), groups};
    }
    if (number == 0 || tiles_[number - 1]->prefix != tile.prefix) {
      write_branch(*walked.tails, join.prefixes[tile.prefix], join.tail_sets, join.groups,
                   join.method, 0);
    }
    return {stream_.data(), groups};
  }

  Layers layers_;
  EndToEnd layout_;
  SlicedList survivors_;
  Slicer slicer_;
  std::vector<std::unique_ptr<Waiting>> tiles_;
  std::size_t tile_count_ = 0, tile_bytes_ = 0;
  Brancher brancher_;
  LongBrancher long_brancher_;
  std::vector<u16> stream_;
};

inline std::unique_ptr<Joiner> joiner(int size) {
  return std::unique_ptr<Joiner>(new LanesJoiner(size));
}

constexpr Kernel kernel(std::string_view name) {
  return {name, kLanes, kSquareBytes, joiner, transpose_tally, weigh_row};
}

}  // namespace queenly::counting::QUEENLY_LANES
