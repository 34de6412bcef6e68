// The filtered join. Compiled once for each choice of:
//   MODE    kTally, kProbe or kSparse
//   DEPTH   the queens of a prefix, which filter
//   TESTED  the other queens of a walked placement: 1 to 6
//   WORDS   the words of a tile that each lane holds: 4, or 2 where shared memory is short
//   THREADS of a block
//   CELL    u16 or, for a probe with cells up to 2^20, u32

// kTally adds each run's fits to a cell. kProbe multiplies them by a cell. Both give a group whole
// words. kSparse is a probe for rare fits: it packs the groups tightly and looks up each fit.
enum Mode { kTally, kProbe, kSparse };

constexpr int kWarps = THREADS / 32, kTileWords = 32 * WORDS, kTileBits = 32 * kTileWords;
constexpr u32 kNobody = 0xffffffff;

// One lane's share of a square's vector: words lane, lane + 32, and so on, of the tile.
struct alignas(4 * WORDS) Share {
  u32 words[WORDS];
};

// One spare share a square puts the squares in different banks while they are written.
constexpr int kSharesPerSquare = 33;

// The sliced list, in stretches: its groups or, for kSparse, equal lengths.
struct Sliced {
  const u64* taken;
  const u16* group_of_word;
  const u32* safe;
  const u32* stretch_starts;
  u64 words, stretches, groups;
};

// The walked lists of a block, and one family of them.
struct Walked {
  const Class* classes;
  const u64* keys;
  const u32* branch_starts;
  u64 width, prefixes, groups;
  u64 tile_rows, squares;    // Four bits a row, the first lowest.
  const u32* members;        // Those to count, and for each:
  const u64* first_squares;  // a byte for each tested row: its first square in the tile.
  u64 first, end, bundle;
};

// The sliced placements that a prefix does not attack.
struct Filter {
  const u32* safe[DEPTH + 1];

  __device__ bool set_up(const Sliced& sliced, const Walked& walked, u32 prefix) {
    const Class& squares = walked.classes[walked.members[walked.first]];
    Placement placed;
    if (!place_prefix(squares, DEPTH, prefix, walked.width, placed)) return false;
#pragma unroll
    for (int i = 0; i < DEPTH; i++) {
      const int column = placed.queens >> 4 * (DEPTH - 1 - i) & 15;
      safe[i] = sliced.safe + (squares.rows[i].rising * walked.width + column) * sliced.words;
    }
    return true;
  }

  __device__ u32 survivors(u32 word) const {
    u32 bits = ~0u;
#pragma unroll
    for (int i = 0; i < DEPTH; i++) bits &= safe[i][word];
    return bits;
  }
};

// A block finds, for one prefix, the bit at which each stretch's survivors start, and their end.
extern "C" __global__ void __launch_bounds__(THREADS)
    place_survivors(GridPlace block, Sliced sliced, Walked walked, int first_prefix,
                    u32* all_starts) {
  Filter filter;
  if (!filter.set_up(sliced, walked, first_prefix + block.x())) return;
  u32* const starts = all_starts + block.x() * (sliced.stretches + 1);
  const u32 lane = threadIdx.x % 32, stretches = sliced.stretches;
  // A thread a stretch would read with a stride, and a warp a stretch would mostly idle.
  for (u32 first = threadIdx.x / 32 * 4; first < stretches; first += THREADS / 8) {
    const u32 stretch = first + lane / 8;
    u32 count = 0;
    if (stretch < stretches) {
      const u32 end = sliced.stretch_starts[stretch + 1];
      for (u32 word = sliced.stretch_starts[stretch] + lane % 8; word < end; word += 8) {
        count += __popc(filter.survivors(word));
      }
    }
    for (int step = 4; step; step /= 2) count += __shfl_xor_sync(kAllLanes, count, step);
    if (stretch < stretches && lane % 8 == 0) {
      starts[stretch + 1] = MODE == kSparse ? count : (count + 31) / 32 * 32;
    }
  }
  __syncthreads();
  if (threadIdx.x >= 32) return;
  u32 before = 0;
  for (u32 first = 0; first <= stretches; first += 32) {
    const u32 i = first + lane;
    const u32 start = before + warp_running_sum(0 < i && i <= stretches ? starts[i] : 0);
    if (i <= stretches) starts[i] = start;
    before = __shfl_sync(kAllLanes, start, 31);
  }
}

// The last stretch that starts at or before this bit. The whole warp searches together.
__device__ inline u32 stretch_at(const u32* starts, u32 stretches, u32 bit) {
  u32 found = 0;
  for (u32 step = stretches > 32768 ? 32768 : stretches > 1024 ? 1024 : 32; step; step /= 32) {
    const u32 tried = found + step * (threadIdx.x % 32);
    found +=
        step * (__popc(__ballot_sync(kAllLanes, tried < stretches && starts[tried] <= bit)) - 1);
  }
  return found;
}

// Writes, for each bit of the tile, which sliced placement it stands for.
__device__ inline void gather_survivors(const Sliced& sliced, const Filter& filter,
                                        const u32* starts, u32 first_bit, u32* survivors) {
  const u32 stretches = sliced.stretches;
  for (u32 stretch = stretch_at(starts, stretches, first_bit) + threadIdx.x / 32;
       stretch < stretches && starts[stretch] < first_bit + kTileBits; stretch += kWarps) {
    u32 next = starts[stretch] - first_bit;  // Wraps round for bits before the tile.
    const u32 end = sliced.stretch_starts[stretch + 1];
    for (u32 first = sliced.stretch_starts[stretch]; first < end; first += 32) {
      const u32 word = first + threadIdx.x % 32;
      u32 bits = word < end ? filter.survivors(word) : 0;
      const u32 after = next + warp_running_sum(__popc(bits));
      for (u32 place = after - __popc(bits); bits; bits &= bits - 1, place++) {
        if (place < kTileBits) survivors[place] = 32 * word + __ffs(bits) - 1;
      }
      next = __shfl_sync(kAllLanes, after, 31);
    }
  }
}

// Bit j of lane i becomes bit i of lane j.
__device__ inline u32 transposed(u32 mine) {
  u32 low = 0x0000ffff;
#pragma unroll
  for (int step = 16; step; step /= 2, low ^= low << step) {
    const u32 other = __shfl_xor_sync(kAllLanes, mine, step);
    mine = threadIdx.x & step ? (mine & ~low) | (other >> step & low)
                              : (mine & low) | (other << step & ~low);
  }
  return mine;
}

// Makes each square's vector, and replaces each survivor by its group.
__device__ inline void slice_tile(const Sliced& sliced, const Walked& walked, u32* survivors,
                                  Share* tile) {
  const int lane = threadIdx.x % 32, width = walked.width, squares = walked.squares;
  const ClassRow& any_row = walked.classes[0].rows[0];
  const int top_falling = any_row.rising + any_row.falling;
  for (int share = threadIdx.x / 32; share < 32; share += kWarps) {
    u32 free_rising[WORDS], free_falling[WORDS];
#pragma unroll
    for (int i = 0; i < WORDS; i++) {
      u32& survivor = survivors[32 * (32 * i + share) + lane];
      const u64 free = survivor == kNobody ? 0 : ~sliced.taken[survivor];
      survivor = survivor == kNobody ? 0 : sliced.group_of_word[survivor / 32];
      free_rising[i] = transposed(free);
      free_falling[i] = transposed(free >> 32);
    }
    for (int square = lane; square - lane < squares; square += 32) {
      const int row = walked.tile_rows >> 4 * (square / width % 16) & 15, column = square % width;
      Share safe;
#pragma unroll
      for (int i = 0; i < WORDS; i++) {
        safe.words[i] = __shfl_sync(kAllLanes, free_rising[i], row + column) &
                        __shfl_sync(kAllLanes, free_falling[i], top_falling - row + column);
      }
      if (square < squares) tile[square * kSharesPerSquare + share] = safe;
    }
  }
}

// A byte for each tested queen: her square in the tile.
__device__ inline u64 squares_of(u64 key, u64 first_squares) {
#pragma unroll
  for (int i = 0; i < TESTED; i++) first_squares += (key >> 4 * (TESTED - 1 - i) & 15) << 8 * i;
  return first_squares;
}

__device__ inline u64 from_lane(u64 squares, int lane) {
  if (TESTED <= 4) return __shfl_sync(kAllLanes, u32(squares), lane);
  return __shfl_sync(kAllLanes, squares, lane);
}

// Those of `bits` that none of the tested queens from First to before End attacks.
template <int First, int End>
__device__ Share fitting(const Share* shares, u64 squares, Share bits) {
#pragma unroll
  for (int queen = First; queen < End; queen++) {
    const u32 square = __byte_perm(u32(squares >> (queen & 4) * 8), 0, 0x4440 + queen % 4);
    const Share safe = shares[square * kSharesPerSquare];
#pragma unroll
    for (int i = 0; i < WORDS; i++) bits.words[i] &= safe.words[i];
  }
  return bits;
}

__device__ inline Share everyone() {
  Share bits;
#pragma unroll
  for (int i = 0; i < WORDS; i++) bits.words[i] = ~0u;
  return bits;
}

// The warp walks up to 32 placements, one from each lane, in runs of one group. Returns this lane's
// part of the fits (kTally) or of the weighted sum (kProbe), below 2^12 × 2^20.
__device__ inline u32 walk_runs(const Share* shares, const u32 (&columns)[WORDS], u64 my_squares,
                                u32 my_group, u32 wanted, CELL* cells, u32 pitch) {
  const u32 following = __shfl_down_sync(kAllLanes, my_group, 1);
  u32 run_ends = (__ballot_sync(kAllLanes, my_group != following) | 1u << 31) & wanted;
  u32 sum = 0;
  for (int step = 0; run_ends; run_ends &= run_ends - 1) {
    const u32 row = __shfl_sync(kAllLanes, my_group, step) * pitch;
    u32 fits[WORDS] = {}, weights[WORDS];
#pragma unroll
    for (int i = 0; i < WORDS; i++)
      weights[i] = MODE == kProbe ? __ldg(&cells[row + columns[i]]) : 1;
#pragma unroll 1
    for (const int end = __ffs(run_ends); step < end; step++) {
      const Share bits = fitting<0, TESTED>(shares, from_lane(my_squares, step), everyone());
#pragma unroll
      for (int i = 0; i < WORDS; i++) fits[i] += __popc(bits.words[i]);
    }
#pragma unroll
    for (int i = 0; i < WORDS; i++) {
      sum += fits[i] * weights[i];
      if (MODE == kTally && fits[i]) {
        atomicAdd(reinterpret_cast<u32*>(cells) + (row + columns[i]) / 2,
                  fits[i] << columns[i] % 2 * 16);
      }
    }
  }
  return sum;
}

// The same for kSparse. The placements come in the order of the search that made them, so
// neighbours differ in their last queens only, and the AND of the others is kept.
__device__ inline u32 walk_sparse(const Share* shares, const u32* groups, u64 my_squares,
                                  u32 my_group, u32 wanted, const CELL* cells, u32 pitch) {
  constexpr int kLast = TESTED - 1, kMiddle = kLast > 0 ? kLast - 1 : 0;
  constexpr u64 kBeforeLast = (u64{1} << 8 * kLast) - 1,
                kBeforeMiddle = (u64{1} << 8 * kMiddle) - 1;
  Share before_middle = everyone(), before_last = everyone();
  u32 sum = 0, fetched[WORDS] = {};
  for (u64 previous = ~u64{0}; wanted; wanted &= wanted - 1) {
    const int step = __ffs(wanted) - 1;
    const u64 squares = from_lane(my_squares, step), changed = squares ^ previous;
    previous = squares;
    if (changed & kBeforeLast) {
      if (changed & kBeforeMiddle) before_middle = fitting<0, kMiddle>(shares, squares, everyone());
      before_last = fitting<kMiddle, kLast>(shares, squares, before_middle);
    }
    Share bits = fitting<kLast, TESTED>(shares, squares, before_last);
    const auto any_left = [&] {
      u32 any = 0;
#pragma unroll
      for (int i = 0; i < WORDS; i++) any |= bits.words[i];
      return __any_sync(kAllLanes, any);
    };
    if (!any_left()) continue;
    const u32 row = __shfl_sync(kAllLanes, my_group, step) * pitch;
    do {
#pragma unroll
      for (int i = 0; i < WORDS; i++) {
        if (!bits.words[i]) continue;
        const int bit = 31 - __clz(bits.words[i]);
        bits.words[i] ^= 1u << bit;
        sum += fetched[i];  // Adding a cell only when the next is fetched hides the wait for it.
        fetched[i] = __ldg(&cells[row + groups[32 * 32 * i + bit]]);
      }
    } while (any_left());
  }
#pragma unroll
  for (int i = 0; i < WORDS; i++) sum += fetched[i];
  return sum;
}

// No sum can overflow. A list has under 2^31 placements, so a member has under 2^62 fits, and that
// is all that a tally adds up. A probe weighs its fits, so its sum has two words, the low one
// first. A warp's `part` adds under 2^32 numbers of 32 bits, so one word holds it.
__device__ inline void add_to_sum(u64* sums, u32 slot, u64 part) {
  if (MODE == kTally) {
    atomicAdd(&sums[slot], part);
  } else if (atomicAdd(&sums[2 * slot], part) + part < part) {
    atomicAdd(&sums[2 * slot + 1], u64{1});
  }
}

// Walks one prefix's branch of each member of the bundle. Warps take 32 placements in turn.
__device__ inline void walk_bundle(const Sliced& sliced, const Walked& walked, u32 prefix,
                                   u32 bundle, const Share* tile, const u32* groups, CELL* tables,
                                   u64* sums) {
  const u32 lane = threadIdx.x % 32, pitch = pitch_of(sliced.groups), needed = walked.groups;
  u32 columns[WORDS], turn = threadIdx.x / 32;
#pragma unroll
  for (int i = 0; i < WORDS; i++) columns[i] = groups[32 * (32 * i + lane)];
  const u32 first = walked.first + bundle * walked.bundle;
  for (u32 slot = first; slot < first + walked.bundle && slot < walked.end; slot++) {
    const u32* const branch =
        walked.branch_starts + walked.members[slot] * walked.prefixes + prefix;
    const u32 start = branch[0], end = branch[1];
    CELL* const cells = tables + u64{slot} * needed * pitch;
    u64 sum = 0;
    for (u32 place = start + 32 * (turn % kWarps); place < end; place += THREADS) {
      const u64 key = place + lane < end ? walked.keys[place + lane] : ~u64{0};
      const u32 group = group_of(key), wanted = __ballot_sync(kAllLanes, group < needed);
      const u64 squares = squares_of(key, walked.first_squares[slot]);
      if (MODE == kSparse) {
        sum += walk_sparse(tile + lane, groups + 32 * lane, squares, group, wanted, cells, pitch);
      } else {
        if (!wanted) break;
        sum += walk_runs(tile + lane, columns, squares, group, wanted, cells, pitch);
      }
    }
    turn -= (end - start + 31) / 32;
    if (!__any_sync(kAllLanes, sum != 0)) continue;
    sum = warp_sum(sum);
    if (lane == 0) add_to_sum(sums, slot, sum);
  }
}

// A block takes one prefix (x), one in every `tiles` of its tiles (y), and one bundle of members
// (z). Blocks that run together have neighbouring prefixes, so they meet the same cells in the L2
// cache.
extern "C" __global__ void __launch_bounds__(THREADS, 1024 / THREADS)
    join(GridPlace block, Sliced sliced, Walked walked, int first_prefix, const u32* all_starts,
         int tiles, CELL* tables, u64* sums) {
  DYNAMIC_SHARED(Share, tile);
  __shared__ u32 survivors[kTileBits];
  const u32 prefix = first_prefix + block.x();
  Filter filter;
  if (!filter.set_up(sliced, walked, prefix)) return;
  const u32* const starts = all_starts + block.x() * (sliced.stretches + 1);
  const u32 bits = starts[sliced.stretches];
  for (u32 first_bit = block.y() * kTileBits; first_bit < bits; first_bit += tiles * kTileBits) {
    for (int i = threadIdx.x; i < kTileBits; i += THREADS) survivors[i] = kNobody;
    __syncthreads();
    gather_survivors(sliced, filter, starts, first_bit, survivors);
    __syncthreads();
    slice_tile(sliced, walked, survivors, tile);
    __syncthreads();
    walk_bundle(sliced, walked, prefix, block.z(), tile, survivors, tables, sums);
    __syncthreads();
  }
}
