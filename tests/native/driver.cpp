// Runs one kernel without Python, so that it can be built for a CPU that is only emulated.
//
//   driver blocks      reads blocks, one a line, and prints the count of each row set
//   driver necklaces   reads sizes and halves, and prints the count of each necklace
//   driver guards N    pushes each narrow number to its limit, and prints what happened

#include <iostream>
#include <limits>
#include <numeric>
#include <set>
#include <string>

#if !defined(DRIVE_NEON) && !defined(DRIVE_AVX2) && !defined(DRIVE_AVX512)
#define QUEENLY_PLAIN_LOOPS
#endif

#include "counting/block.cpp"
#include "counting/colour.cpp"
#include "counting/descent.cpp"
#include "counting/families.cpp"
#include "counting/gather.cpp"
#include "counting/lists.cpp"
#include "counting/necklaces.cpp"
#include "counting/plan.cpp"
#include "counting/rehearsal.cpp"
#include "counting/symmetry.cpp"
#include "counting/tails.cpp"

#if defined(DRIVE_NEON)
#include "counting/kernels/neon.cpp"
#define KERNEL kNeon
#elif defined(DRIVE_AVX2)
#include "counting/kernels/avx2.cpp"
#define KERNEL kAvx2
#elif defined(DRIVE_AVX512)
// SIMDe spells out each AVX-512 instruction in plain C, since QEMU has none of them.
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#define __mmask8 simde__mmask8
#define __mmask64 simde__mmask64
#define _tzcnt_u64 std::countr_zero
#include "counting/lanes/avx512.h"
// The join is written over the lanes, so it comes second.
#include "counting/join/join.h"
#define KERNEL avx512::kernel("avx512")
#else
#include "counting/kernels/portable.cpp"
#define KERNEL kPortable
#endif

using namespace queenly;
using namespace queenly::counting;

namespace {

const Kernel kernel = KERNEL;
const Stop stop;

// Each line gets the next of these, so that every loop runs.
Allowance next_allowance() {
  static int turn = 0;
  turn++;
  Allowance allowance;
  allowance.list_bytes = turn % 3 ? 1e8 : 0;
  allowance.method = turn % 2 ? Method::kDense : Method::kSparse;
  allowance.tail = kLongTail - turn / 2 % 5;
  allowance.shares_rows = turn % 7 == 0;
  return allowance;
}

// How many there are, and then those.
std::vector<Half> read_halves() {
  std::size_t count;
  std::cin >> count;
  std::vector<Half> halves(count);
  for (Half& half : halves) std::cin >> half;
  return halves;
}

void print(const std::vector<u64>& counts) {
  for (u64 each : counts) std::cout << each << ' ';
  std::cout << '\n';
}

// A line is: size, weighted, rows, columns, each row's mask, the odd half, and the even halves.
void count_blocks() {
  Puzzle puzzle{};
  bool weighted;
  while (std::cin >> puzzle.size >> weighted >> puzzle.rows >> puzzle.columns) {
    for (int row = 0; row < puzzle.size; row++) std::cin >> puzzle.allowed[row];
    Half odd;
    std::cin >> odd;
    const std::vector<Half> evens = read_halves();
    std::vector<std::size_t> members(evens.size());
    std::iota(members.begin(), members.end(), 0);
    print(
        Block(puzzle, weighted, evens, kernel, next_allowance()).round(odd, members)->count(stop));
  }
}

// A line is: size, the odd half, and the even halves.
void count_necklaces() {
  int size;
  for (Half odd; std::cin >> size >> odd;) {
    Necklaces section(size, std::popcount(odd), true, kernel, next_allowance());
    print(section.round(odd, read_halves())->count(stop));
  }
}

// A join in which every pair fits, and the sliced placements are all of one group.
struct FullJoin {
  FullJoin(int size, Half rows, std::size_t sliced_length, Method how = Method::kDense)
      : method(how),
        squares(empty_board(size), 0, 0, rows),
        groups(squares.rows[0].allowed, subsets(squares.rows[0].allowed, squares.queens)),
        sets(squares.rows[0].allowed, groups, squares.queens),
        tails(squares, sets, kernel.square_bytes, stop),
        pairs(placements(squares, stop).size() * sliced_length),
        joiner(kernel.joiner(size)) {
    sliced.lanes = round_up(sliced_length, kLaneBits) / kLaneBits;
    sliced.reserve(sliced.lanes, Method::kSparse);
    std::ranges::fill(sliced.low, 0);
    std::fill_n(sliced.low.begin(), sliced_length, ~u32{0});
    std::ranges::fill(sliced.high, ~u32{0});
    std::ranges::fill(sliced.groups, 0);
    std::ranges::fill(sliced.lane_groups, 0);
    sliced.lane_groups[sliced.lanes] = kNoGroup;
    sliced.find_paddings();
  }
  Join join() const {
    return {method, false, sliced, prefix, walked, sets, groups.size(), squares};
  }

  Method method;
  Class squares;
  Groups groups;
  TailSets sets;
  Tails tails;
  u64 pairs;
  std::unique_ptr<Joiner> joiner;
  Placement prefix[1];
  Walked walked[1] = {{nullptr, 0, &tails}};
  SlicedList sliced;
};

Weights weights_of(const Tally& tally, std::size_t times, u16 factor, Method method) {
  Weights weights;
  weights.shape(tally.rows, tally.columns, method);
  std::vector<u16> factors(weights.stride);
  factors[0] = factor;
  const std::vector<const Tally*> tallies(times, &tally);
  for (std::size_t row = 0; row < tally.rows; row++) {
    kernel.weigh_row(tallies, factors.data(), row, weights);
  }
  return weights;
}

// What a probe adds for each pair, or 0 if that is no whole number.
u64 probed(const FullJoin& full, const Weights& weights, u64 count = 0) {
  const Weights* const tables[] = {&weights};
  full.joiner->probe(full.join(), tables, {&count, 1}, stop);
  return count % full.pairs ? 0 : count / full.pairs;
}

// Tallies so many fits in each cell, adds up so many such tallies, and finds the weight by a probe.
u64 weighted_cell(int size, std::size_t fits, std::size_t times, u16 factor, Method method) {
  const FullJoin full(size, 1, fits);
  Tally tally;
  tally.shape(full.groups.size(), 1);
  tally.clear();
  Tally* const tallies[] = {&tally};
  full.joiner->tally(full.join(), tallies, stop);
  return probed(FullJoin(size, 1, 3, method), weights_of(tally, times, factor, method));
}

// Fills every lane and two bytes of the weight, over more runs than a 32-bit sum can take.
u64 probed_weight(int size, u64 count) {
  const FullJoin full(size, 0x4111, 1536);
  Tally tally;
  tally.shape(full.groups.size(), 1);
  std::ranges::fill(tally.cells, u16{0xfeff});
  return probed(full, weights_of(tally, 1, 1, Method::kDense), count);
}

// Gathers light cells that all hold this much. Returns each value that a heavy cell then has.
std::string gathered_cells(int size, u16 each) {
  constexpr int kLightQueens = 2;
  const auto light = cells_of(size / 2, kLightQueens, false, Role::kTally);
  const auto heavy = cells_of(size / 2, kLightQueens, false, Role::kProbe);
  Tally tables[4];
  Tally* const places[] = {tables, tables + 1, tables + 2, tables + 3};
  for (int colour : {kWhite, kBlack}) {
    tables[colour].shape(light[colour].x.all.size(), light[colour].y.all.size());
    std::ranges::fill(tables[colour].cells, each);
  }
  auto table = [&](int number) { return std::span(places + number, 1); };
  Gatherer(size / 2, light, heavy).gather(0, {table(0), table(1)}, {table(2), table(3)}, stop);
  std::set<u16> values;
  for (const Tally& sums : std::span(tables + 2, 2)) {
    for (std::size_t row = 0; row < sums.rows; row++) {
      values.insert(sums.row(row), sums.row(row) + sums.columns);
    }
  }
  std::string words;
  for (u16 value : values) words += std::to_string(value) + ' ';
  return words;
}

template <class Compute>
void report(Compute compute) {
  try {
    std::cout << compute() << '\n';
  } catch (const std::overflow_error& error) {
    std::cout << error.what() << '\n';
  }
}

void trip_guards(int size) {
  for (Method method : {Method::kDense, Method::kSparse}) {
    report([&] { return weighted_cell(size, 16383, 1, 4, method); });
    report([&] { return weighted_cell(size, 16384, 1, 4, method); });
    report([&] { return weighted_cell(size, 8192, 8, 1, method); });
    report([&] { return weighted_cell(size, 65534, 32, 4, method); });
    report([&] { return weighted_cell(size, 65535, 1, 1, method); });
    report([&] { return weighted_cell(size, 65536, 1, 1, method); });
  }
  report([&] { return gathered_cells(size, 20000); });
  report([&] { return probed_weight(size, 0); });
  report([&] { return probed_weight(size, std::numeric_limits<u64>::max() - 1); });
  report([] { return check_length(1 << 28), 0; });
}

}  // namespace

int main(int, char** arguments) {
  const std::string mode = arguments[1];
  if (mode == "blocks") count_blocks();
  if (mode == "necklaces") count_necklaces();
  if (mode == "guards") trip_guards(std::stoi(arguments[2]));
}
