// Multiplying the tallies by the weights of symmetry, as `Symmetry::weight` does, and transposing.

struct ColumnHalf {
  u32 set, rank, is_palindrome;
};

// `size` is 0 on a board with no symmetry.
__device__ inline u32 weight_of(int size, u32 row_rank, ColumnHalf even, ColumnHalf odd) {
  if (!size) return 1;
  const bool stands_for_mirror = size % 2 && !odd.is_palindrome;
  const u32 high = odd.rank, low = stands_for_mirror ? even.set : even.rank;
  const u32 column_rank = size % 2 == 0 && high > low ? low << 16 | high : high << 16 | low;
  return ((column_rank > row_rank) + (column_rank >= row_rank)) << stands_for_mirror;
}

// A block of 32 × 8 threads does 32 × 32 cells of one member.
//
// It also takes the cells off `fits`, the number that the tally added. A cell that passed 16 bits,
// before or after weighing, leaves a remainder there, so no overflow is silent.
extern "C" __global__ void weigh(GridPlace block, const u16* tallies, int rows, int columns,
                                 int rows_are_even, int size, const u32* row_ranks,
                                 const ColumnHalf* evens, const ColumnHalf* odds, u16* weights,
                                 u64* fits) {
  __shared__ u16 turned[32][34];
  const u64 member = block.z();
  const int lane = threadIdx.x % 32, top = block.y() * 32, left = block.x() * 32;
  u32 seen = 0;
  for (int i = threadIdx.x / 32; i < 32; i += 8) {
    const int row = top + i, column = left + lane;
    if (row >= rows || column >= columns) continue;
    const u32 cell = tallies[(member * rows + row) * pitch_of(columns) + column];
    const u32 weighed =
        cell * weight_of(size, row_ranks[member], evens[rows_are_even ? row : column],
                         odds[rows_are_even ? column : row]);
    if (weighed <= 0xffff) seen += cell;
    turned[lane][i] = weighed;
  }
  seen = warp_sum(seen);
  if (lane == 0 && seen) atomicAdd(&fits[member], -u64{seen});
  __syncthreads();
  for (int i = threadIdx.x / 32; i < 32; i += 8) {
    const int column = left + i, row = top + lane;
    if (row >= rows || column >= columns) continue;
    weights[(member * columns + column) * pitch_of(rows) + row] = turned[i][lane];
  }
}
