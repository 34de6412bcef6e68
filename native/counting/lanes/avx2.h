// 32 lanes on AVX2. lanes/portable.h says what each operation means.
#pragma once

#define QUEENLY_LANES avx2
namespace queenly::counting::avx2 {

constexpr int kLanes = 32;
constexpr int kWindow = 16;
constexpr int kMaxWidth = 6;

using Vector = __m256i;

QUEENLY_INLINE Vector load(const u8* from) {
  return _mm256_loadu_si256(reinterpret_cast<const Vector*>(from));
}
QUEENLY_INLINE void store(u8* to, Vector vector) {
  _mm256_storeu_si256(reinterpret_cast<Vector*>(to), vector);
}
QUEENLY_INLINE Vector load_two(const u8* lower, const u8* upper) {
  return _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(upper),
                             reinterpret_cast<const __m128i*>(lower));
}
QUEENLY_INLINE Vector load_parts(const u8* base, const u32* offsets) {
  return load_two(base + offsets[0], base + offsets[16]);
}
QUEENLY_INLINE Vector splat(u8 byte) { return _mm256_set1_epi8(char(byte)); }

QUEENLY_INLINE Vector both(Vector a, Vector b) { return _mm256_and_si256(a, b); }
QUEENLY_INLINE Vector either(Vector a, Vector b) { return _mm256_or_si256(a, b); }
QUEENLY_INLINE Vector differ(Vector a, Vector b) { return _mm256_xor_si256(a, b); }
template <int Bits>
QUEENLY_INLINE Vector shift_up(Vector a) {
  return _mm256_slli_epi16(a, Bits);
}
template <int Bits>
QUEENLY_INLINE Vector shift_down(Vector a) {
  return _mm256_srli_epi16(a, Bits);
}
QUEENLY_INLINE Vector add(Vector a, Vector b) { return _mm256_add_epi8(a, b); }
QUEENLY_INLINE Vector count_bits(Vector a) {
  const Vector ones_in = _mm256_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,  //
                                          0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
  return add(_mm256_shuffle_epi8(ones_in, both(a, splat(15))),
             _mm256_shuffle_epi8(ones_in, both(shift_down<4>(a), splat(15))));
}

QUEENLY_INLINE void interleave(Vector a, Vector b, Vector& lower, Vector& upper) {
  lower = _mm256_unpacklo_epi8(a, b);
  upper = _mm256_unpackhi_epi8(a, b);
}

QUEENLY_INLINE void interleave_cells(Vector a, Vector b, Vector& lower, Vector& upper) {
  lower = _mm256_unpacklo_epi16(a, b);
  upper = _mm256_unpackhi_epi16(a, b);
}

QUEENLY_INLINE u32 words_in_use(Vector a) {
  const Vector is_empty = _mm256_cmpeq_epi64(a, _mm256_setzero_si256());
  return u32(_mm256_movemask_pd(_mm256_castsi256_pd(is_empty))) ^ 15;
}

QUEENLY_INLINE Vector load_eight(const u32* from) {
  return load(reinterpret_cast<const u8*>(from));
}
QUEENLY_INLINE void store_eight(u32* to, Vector items, Vector order) {
  store(reinterpret_cast<u8*>(to), _mm256_permutevar8x32_epi32(items, order));
}

template <bool HasGroups>
QUEENLY_INLINE std::size_t keep(Cursor<const u32> from, u64 diagonals, Cursor<u32> to) {
  const Vector low = load_eight(from.low), high = load_eight(from.high);
  const Vector lacking = either(_mm256_andnot_si256(low, _mm256_set1_epi32(int(diagonals))),
                                _mm256_andnot_si256(high, _mm256_set1_epi32(int(diagonals >> 32))));
  const Vector is_kept = _mm256_cmpeq_epi32(lacking, _mm256_setzero_si256());
  const u64 kept = u32(_mm256_movemask_ps(_mm256_castsi256_ps(is_kept)));
  const Vector order = load_eight(kOnesFirst[kept].data());
  store_eight(to.low, both(low, is_kept), order);
  store_eight(to.high, high, order);
  if (HasGroups) store_eight(to.groups, load_eight(from.groups), order);
  return _mm_popcnt_u64(kept);
}

struct Gather : Shuffle<kLanes, kWindow> {
  QUEENLY_INLINE Vector from(const u8* base) const {
    return _mm256_shuffle_epi8(load_two(base + starts[0], base + starts[1]), load(indexes));
  }
};

QUEENLY_INLINE void add_to_cells(u16* cells, Vector counts) {
  u8* const bytes = reinterpret_cast<u8*>(cells);
  const Vector lower = _mm256_cvtepu8_epi16(_mm256_castsi256_si128(counts));
  const Vector upper = _mm256_cvtepu8_epi16(_mm256_extracti128_si256(counts, 1));
  store(bytes, _mm256_adds_epu16(load(bytes), lower));
  store(bytes + kLanes, _mm256_adds_epu16(load(bytes + kLanes), upper));
}

QUEENLY_INLINE u32 lowest_bit(u64 word) { return u32(_tzcnt_u64(word)); }

using Sums = __m256i;
QUEENLY_INLINE Sums add_products(Sums sums, Vector weights, Vector counts) {
  // The pairs stay short of saturation: 2 × 255 × 64 < 32,768.
  const Vector pairs = _mm256_maddubs_epi16(weights, counts);
  return _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
}

}  // namespace queenly::counting::avx2
