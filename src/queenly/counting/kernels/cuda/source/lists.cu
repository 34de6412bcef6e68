// Making the lists. Each is made in two passes: one measures it, and one writes it.

// Visits each way to finish the class from the prefix with this number.
template <class Visit>
__device__ void for_each_placement(const Class& squares, int depth, u32 prefix, int width,
                                   Visit visit) {
  Placement placed;
  if (!place_prefix(squares, depth, prefix, width, placed)) return;
  placed.queens = 0;
  if (depth == squares.queens) return visit(placed);
  u32 open[16];
  int at = depth;
  open[at] = placed.open(squares.rows[at]);
  while (at > depth || open[at]) {
    if (!open[at]) {
      placed = placed.without_latest(squares.rows[--at]);
      continue;
    }
    const Placement next = placed.with(squares.rows[at], __ffs(open[at]) - 1);
    open[at] &= open[at] - 1;
    if (at + 1 == squares.queens) {
      visit(next);
    } else {
      placed = next;
      at++;
      open[at] = placed.open(squares.rows[at]);
    }
  }
}

// A branch is the walked placements of one member that start with one prefix. With no `keys`,
// this writes each branch's length; with them, `places` says where each branch starts.
extern "C" __global__ void list_walked(GridPlace block, const Class* members, int depth,
                                       int prefixes, int width, const u16* grouping, int branches,
                                       u32* places, u64* keys) {
  const int branch = block.x() * blockDim.x + threadIdx.x;
  if (branch >= branches) return;
  u32 place = keys ? places[branch] : 0;
  for_each_placement(members[branch / prefixes], depth, branch % prefixes, width,
                     [&](const Placement& placed) {
                       const u32 group = grouping[placed.columns];
                       if (group == kNoGroup) return;
                       if (keys) keys[place] = key_of(branch, group, placed.queens);
                       place++;
                     });
  if (!keys) places[branch] = place;
}

// Advances `places` by the length of each group. With `taken`, also writes each placement there.
extern "C" __global__ void list_sliced(GridPlace block, const Class* squares, int depth,
                                       int prefixes, int width, const u16* grouping,
                                       int groups_needed, u32* places, u64* taken,
                                       u16* group_of_word) {
  const int prefix = block.x() * blockDim.x + threadIdx.x;
  if (prefix >= prefixes) return;
  for_each_placement(*squares, depth, prefix, width, [&](const Placement& placed) {
    const int group = grouping[placed.columns];
    if (group >= groups_needed) return;
    const u32 place = atomicAdd(&places[group], 1u);
    if (!taken) return;
    taken[place] = u64{placed.falling} << 32 | placed.rising;
    group_of_word[place / 32] = group;
  });
}

// For each square of the walked class, one bit a sliced placement: whether it leaves her free.
// A warp makes 32 words of every square.
extern "C" __global__ void slice_squares(GridPlace block, const u64* taken, int words, int width,
                                         int top_falling, u32* safe) {
  const int word = block.x() * blockDim.x + threadIdx.x, lane = word % 32, row = block.y();
  u32 mine[16] = {};
  for (int i = 0; i < 32 && word - lane + i < words; i++) {
    const u64 diagonals = taken[u64(word - lane + i) * 32 + lane];
    const u32 open = ~u32(diagonals >> row | diagonals >> (32 + top_falling - row));
#pragma unroll
    for (int column = 0; column < 16; column++) {
      const u32 bits = __ballot_sync(kAllLanes, open >> column & 1);
      if (i == lane) mine[column] = bits;
    }
  }
#pragma unroll
  for (int column = 0; column < 16; column++) {
    if (column < width && word < words)
      safe[u64(row * width + column) * words + word] = mine[column];
  }
}
