#include "chance/placement.h"

namespace queenly::chance {

namespace {

// Vector code reads about this many squares of a row in the time of one look-up through the holes.
constexpr std::int64_t kSquaresALookUp = 8;

constexpr std::uint32_t kTriesAJump = 4;

}  // namespace

Placement::Placement(const OpenBoard& board, Random& random)
    : board_(board),
      random_(random),
      rows_(board.free_rows),
      columns_(board.free_columns),
      sums_(board.sums),
      differences_(board.differences),
      empty_columns_(board.column_weights) {}

inline void Placement::toggle(std::uint32_t queen) {
  const std::int32_t row = rows_[queen], column = columns_[queen];
  sums_[board_.sum(row, column)] ^= kFree;
  differences_[board_.difference(row, column)] ^= kFree;
  empty_columns_[column] ^= board_.column_weights[column];
}

inline void Placement::slide(Slide move) {
  Numbers& lines = move.into == Into::kRow ? rows_ : columns_;
  toggle(move.queen);
  std::swap(lines[move.queen], lines[move.hole]);
  toggle(move.queen);
}

template <Placement::Into kInto>
inline void Placement::try_to_slide(Random& random) {
  const std::uint64_t bits = random.next();
  const auto queen = static_cast<std::uint32_t>((bits >> 32) * queens_ >> 32);
  const auto hole = queens_ + static_cast<std::uint32_t>((bits & 0xffffffff) * holes() >> 32);
  const std::int32_t row = rows_[kInto == Into::kRow ? hole : queen];
  const std::int32_t column = columns_[kInto == Into::kRow ? queen : hole];
  // Her own diagonals can't be in the way: they cross her row and column only where she stands.
  if (!is_open(row, column)) return;
  if (board_.is_weighted) {
    const auto weight = [&](std::uint32_t i) -> double {
      if (kInto == Into::kRow) return board_.row_weights[rows_[i]];
      return board_.column_weights[columns_[i]];
    };
    if (fraction(random) * weight(queen) >= weight(hole)) return;
  }
  slide({kInto, queen, hole});
  slides_.push_back({kInto, queen, hole});
}

// A jump is two slides, whose first may pass over a closed square. No slide takes a queen from one
// part of the board to another that shares no row or column with it.
void Placement::try_to_jump(Random& random) {
  const auto row_index = queens_ + static_cast<std::uint32_t>(random.below(holes()));
  const auto column_index = queens_ + static_cast<std::uint32_t>(random.below(holes()));
  const auto queen = static_cast<std::uint32_t>(random.below(queens_));
  const std::int32_t row = rows_[row_index], column = columns_[column_index];
  if (board_.is_blocked(row, column)) return;
  toggle(queen);
  const bool is_free = diagonals(row, column);
  toggle(queen);
  if (!is_free) return;
  const double before = board_.weight(rows_[queen], columns_[queen]);
  if (fraction(random) * before >= board_.weight(row, column)) return;
  for (const Slide move :
       {Slide{Into::kRow, queen, row_index}, {Into::kColumn, queen, column_index}}) {
    slide(move);
    slides_.push_back(move);
  }
}

void Placement::shuffle(std::uint32_t tries, Moves moves) {
  if (queens_ == 0 || holes() == 0) return;
  Random random = random_;  // A copy can stay in a register.
  for (std::uint32_t i = 0; i < tries; i++) {
    try_to_slide<Into::kRow>(random);
    try_to_slide<Into::kColumn>(random);
    if (moves == Moves::kSlidesAndJumps && i % kTriesAJump == 0) try_to_jump(random);
  }
  random_ = random;
}

void Placement::rewind() {
  for (; !slides_.empty(); slides_.pop_back()) slide(slides_.back());
}

std::uint32_t Placement::open_columns_weight(std::int32_t row) const {
  const std::uint16_t* sums = &sums_[board_.sum(row, 0)];
  const std::uint16_t* differences = &differences_[board_.difference(row, 0)];
  const std::span<const std::int32_t> holes_left = std::span(columns_).subspan(queens_);
  std::uint32_t total = 0;
  if (board_.has_blocked(row)) {
    for (const std::int32_t c : holes_left) {
      total += (empty_columns_[c] & sums[c] & differences[c]) * !board_.is_blocked(row, c);
    }
  } else if (kSquaresALookUp * holes() < board_.size) {
    for (const std::int32_t c : holes_left) total += empty_columns_[c] & sums[c] & differences[c];
  } else {
    for (std::int32_t c = 0; c < board_.size; c++) {
      total += static_cast<std::uint16_t>(empty_columns_[c] & sums[c] & differences[c]);
    }
  }
  return total;
}

double Placement::open_weight(std::uint32_t hole) const {
  const std::int32_t row = rows_[queens_ + hole];
  return board_.row_weights[row] * open_columns_weight(row);
}

void Placement::add_in(std::uint32_t hole) {
  const std::int32_t row = rows_[queens_ + hole];
  auto left = static_cast<std::int64_t>(fraction(random_) * open_columns_weight(row));
  for (std::uint32_t i = queens_;; i++) {
    left -= is_open(row, columns_[i]) * empty_columns_[columns_[i]];
    if (left < 0) return add(queens_ + hole, i);
  }
}

void Placement::try_to_add() {
  const auto row_index = queens_ + static_cast<std::uint32_t>(random_.below(holes()));
  const auto column_index = queens_ + static_cast<std::uint32_t>(random_.below(holes()));
  if (is_open(rows_[row_index], columns_[column_index])) add(row_index, column_index);
}

void Placement::add(std::uint32_t row_index, std::uint32_t column_index) {
  std::swap(rows_[queens_], rows_[row_index]);
  std::swap(columns_[queens_], columns_[column_index]);
  toggle(queens_++);
}

void Placement::fill(std::span<const std::int32_t> solution) {
  for (; holes() > 0; toggle(queens_++)) columns_[queens_] = solution[rows_[queens_]];
}

void Placement::remove() {
  if (queens_ == 0) return;
  const std::size_t queen = random_.below(queens_--);
  std::swap(rows_[queen], rows_[queens_]);
  std::swap(columns_[queen], columns_[queens_]);
  toggle(queens_);
}

Numbers Placement::solution() const {
  Numbers columns = board_.given_columns;
  for (std::size_t i = 0; i < rows_.size(); i++) columns[rows_[i]] = columns_[i];
  return columns;
}

}  // namespace queenly::chance
