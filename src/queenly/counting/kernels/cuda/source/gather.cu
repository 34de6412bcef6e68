// What a necklace's probe multiplies by. One heavy cell stands for every turn of the columns, and
// of the rows, that only slides the heavy queens. So it gets the light cells of all those turns.

struct ColumnHalf {
  u32 set, rank, handedness;  // The set is the light colour's.
};

// The light colour's tallies as white (x is the even half), and as black (y is).
struct Tallies {
  struct {
    const u16 *cells, *x_grouping, *y_grouping;
    u64 rows, columns;
  } as[2];
};

// The heavy cells to fill: a table for each slot, with a row for each y and a column for each x.
struct Probed {
  const ColumnHalf *xs, *ys;
  const u32 *row_ranks, *source_starts, *sources;  // A source is one of the tallies.
  u64 x_count, y_count, x_is_even, width;
};

__device__ inline u32 turned(u32 half, int by, int width) {
  return (half | half << width) >> by & ((1u << width) - 1);
}

// At most 17 turns of the columns in each of 17 tallies, so it is below 2^25.
__device__ inline u32 sum_of_turns(const Tallies& tallies, const Probed& probed, u32 slot, u32 x,
                                   u32 y) {
  const int width = probed.width, x_is_even = probed.x_is_even;
  const auto is_light = [&](int column) {
    return (column % 2 == x_is_even ? y : x) >> column / 2 & 1;
  };
  const auto cells_from = [&](int column) {
    const int is_black = column % 2 == x_is_even;
    const auto tally = is_black ? tallies.as[1] : tallies.as[0];
    const u32 row = tally.x_grouping[turned(x, (column + x_is_even) / 2, width)];
    const u32 place = tally.y_grouping[turned(y, (column + !x_is_even) / 2, width)];
    const u32 pitch = pitch_of(tally.columns);
    u32 sum = 0;
    for (u32 i = probed.source_starts[slot]; i < probed.source_starts[slot + 1]; i++) {
      sum += tally.cells[(probed.sources[i] * tally.rows + row) * pitch + place];
    }
    return sum;
  };
  int next = 1;  // Column 0 is heavy.
  while (!is_light(next)) next++;
  u32 sum = cells_from(next);
  for (int column = 2 * width - 1; is_light(column); column--) sum += cells_from(column);
  return sum;
}

// A block of 32 × 8 threads does 32 × 32 cells of one slot. A probe takes weights below 2^20, so
// `overflowed` marks each slot that has a larger one.
extern "C" __global__ void gather(GridPlace block, Tallies tallies, Probed probed, u32* weights,
                                  u64* overflowed) {
  __shared__ u32 tile[32][33];
  const u32 lane = threadIdx.x % 32, first_x = block.y() * 32, first_y = block.x() * 32;
  for (u32 i = threadIdx.x / 32; i < 32; i += 8) {
    if (first_x + i >= probed.x_count || first_y + lane >= probed.y_count) continue;
    const ColumnHalf x = probed.xs[first_x + i], y = probed.ys[first_y + lane];
    const u32 rank = x.rank < y.rank ? x.rank << 16 | y.rank : y.rank << 16 | x.rank;
    const u32 row_rank = probed.row_ranks[block.z()];
    const u32 weight = ((rank > row_rank) + (rank >= row_rank)) * x.handedness;
    tile[lane][i] = weight * sum_of_turns(tallies, probed, block.z(), x.set, y.set);
    if (tile[lane][i] >> 20) overflowed[block.z()] = 1;
  }
  __syncthreads();
  for (u32 i = threadIdx.x / 32; i < 32; i += 8) {
    if (first_x + lane >= probed.x_count || first_y + i >= probed.y_count) continue;
    const u64 row = block.z() * probed.y_count + first_y + i;
    weights[row * pitch_of(probed.x_count) + first_x + lane] = tile[i][lane];
  }
}
