// 64 lanes on AVX-512 with BITALG, VBMI and VNNI. lanes/portable.h says what each operation means.
#pragma once

#define QUEENLY_LANES avx512
namespace queenly::counting::avx512 {

constexpr int kLanes = 64;
constexpr int kWindow = 64;
constexpr int kMaxWidth = 5;

using Vector = __m512i;

QUEENLY_INLINE Vector load(const u8* from) { return _mm512_loadu_si512(from); }
QUEENLY_INLINE void store(u8* to, Vector vector) { _mm512_storeu_si512(to, vector); }
QUEENLY_INLINE __m128i load_part(const u8* from) {
  return _mm_loadu_si128(reinterpret_cast<const __m128i*>(from));
}
QUEENLY_INLINE Vector load_parts(const u8* base, const u32* offsets) {
  Vector vector = _mm512_castsi128_si512(load_part(base + offsets[0]));
  vector = _mm512_inserti32x4(vector, load_part(base + offsets[16]), 1);
  vector = _mm512_inserti32x4(vector, load_part(base + offsets[32]), 2);
  return _mm512_inserti32x4(vector, load_part(base + offsets[48]), 3);
}
QUEENLY_INLINE Vector splat(u8 byte) { return _mm512_set1_epi8(char(byte)); }

QUEENLY_INLINE Vector both(Vector a, Vector b) { return _mm512_and_si512(a, b); }
QUEENLY_INLINE Vector either(Vector a, Vector b) { return _mm512_or_si512(a, b); }
QUEENLY_INLINE Vector differ(Vector a, Vector b) { return _mm512_xor_si512(a, b); }
template <int Bits>
QUEENLY_INLINE Vector shift_up(Vector a) {
  return _mm512_slli_epi16(a, Bits);
}
template <int Bits>
QUEENLY_INLINE Vector shift_down(Vector a) {
  return _mm512_srli_epi16(a, Bits);
}
QUEENLY_INLINE Vector add(Vector a, Vector b) { return _mm512_add_epi8(a, b); }
QUEENLY_INLINE Vector count_bits(Vector a) { return _mm512_popcnt_epi8(a); }

QUEENLY_INLINE void interleave(Vector a, Vector b, Vector& lower, Vector& upper) {
  lower = _mm512_unpacklo_epi8(a, b);
  upper = _mm512_unpackhi_epi8(a, b);
}

QUEENLY_INLINE void interleave_cells(Vector a, Vector b, Vector& lower, Vector& upper) {
  lower = _mm512_unpacklo_epi16(a, b);
  upper = _mm512_unpackhi_epi16(a, b);
}

QUEENLY_INLINE u32 words_in_use(Vector a) { return _mm512_test_epi64_mask(a, a); }

QUEENLY_INLINE __m256i load_eight(const u32* from) {
  return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from));
}
// Compressing in a register is quicker than compressing into memory.
QUEENLY_INLINE void store_kept(u32* to, __m256i items, __mmask8 kept) {
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), _mm256_maskz_compress_epi32(kept, items));
}

template <bool HasGroups>
QUEENLY_INLINE std::size_t keep(Cursor<const u32> from, u64 diagonals, Cursor<u32> to) {
  const __m256i low = load_eight(from.low), high = load_eight(from.high);
  const __m256i lacking =
      _mm256_or_si256(_mm256_andnot_si256(low, _mm256_set1_epi32(int(diagonals))),
                      _mm256_andnot_si256(high, _mm256_set1_epi32(int(diagonals >> 32))));
  const __mmask8 kept = __mmask8(~_mm256_test_epi32_mask(lacking, lacking));
  store_kept(to.low, low, kept);
  store_kept(to.high, high, kept);
  if (HasGroups) store_kept(to.groups, load_eight(from.groups), kept);
  return std::popcount(u32{kept});
}

struct Gather : Shuffle<kLanes, kWindow> {
  QUEENLY_INLINE Vector from(const u8* base) const {
    const Vector order = load(indexes);
    const __mmask64 wanted = _mm512_cmplt_epu8_mask(order, splat(kWindow));
    return _mm512_maskz_permutexvar_epi8(wanted, order, load(base + starts[0]));
  }
};

QUEENLY_INLINE void add_to_cells(u16* cells, Vector counts) {
  u8* const bytes = reinterpret_cast<u8*>(cells);
  // Unpacking works within parts, so each part must first hold eight lanes of each half.
  // (The full mask is free, and spares a false warning from GCC 12's own header.)
  const Vector order = _mm512_set_epi64(7, 3, 6, 2, 5, 1, 4, 0);
  const Vector spread = _mm512_maskz_permutexvar_epi64(0xff, order, counts);
  Vector lower, upper;
  interleave(spread, splat(0), lower, upper);
  store(bytes, _mm512_adds_epu16(load(bytes), lower));
  store(bytes + kLanes, _mm512_adds_epu16(load(bytes + kLanes), upper));
}

QUEENLY_INLINE u32 lowest_bit(u64 word) { return u32(_tzcnt_u64(word)); }

using Sums = __m512i;
QUEENLY_INLINE Sums add_products(Sums sums, Vector weights, Vector counts) {
  return _mm512_dpbusd_epi32(sums, weights, counts);
}

}  // namespace queenly::counting::avx512
