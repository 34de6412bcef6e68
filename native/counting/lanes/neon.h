// 16 lanes on NEON. lanes/portable.h says what each operation means.
#pragma once

#define QUEENLY_LANES neon
namespace queenly::counting::neon {

constexpr int kLanes = 16;
constexpr int kWindow = 16;
constexpr int kMaxWidth = 6;

using Vector = uint8x16_t;

QUEENLY_INLINE Vector load(const u8* from) { return vld1q_u8(from); }
QUEENLY_INLINE void store(u8* to, Vector vector) { vst1q_u8(to, vector); }
QUEENLY_INLINE Vector load_parts(const u8* base, const u32* offsets) {
  return load(base + offsets[0]);
}
QUEENLY_INLINE Vector splat(u8 byte) { return vdupq_n_u8(byte); }

QUEENLY_INLINE Vector both(Vector a, Vector b) { return vandq_u8(a, b); }
QUEENLY_INLINE Vector either(Vector a, Vector b) { return vorrq_u8(a, b); }
QUEENLY_INLINE Vector differ(Vector a, Vector b) { return veorq_u8(a, b); }
template <int Bits>
QUEENLY_INLINE Vector shift_up(Vector a) {
  return vshlq_n_u8(a, Bits);
}
template <int Bits>
QUEENLY_INLINE Vector shift_down(Vector a) {
  return vshrq_n_u8(a, Bits);
}
QUEENLY_INLINE Vector add(Vector a, Vector b) { return vaddq_u8(a, b); }
QUEENLY_INLINE Vector count_bits(Vector a) { return vcntq_u8(a); }

QUEENLY_INLINE void interleave(Vector a, Vector b, Vector& lower, Vector& upper) {
  lower = vzip1q_u8(a, b);
  upper = vzip2q_u8(a, b);
}

QUEENLY_INLINE void interleave_cells(Vector a, Vector b, Vector& lower, Vector& upper) {
  const uint16x8_t x = vreinterpretq_u16_u8(a), y = vreinterpretq_u16_u8(b);
  lower = vreinterpretq_u8_u16(vzip1q_u16(x, y));
  upper = vreinterpretq_u8_u16(vzip2q_u16(x, y));
}

QUEENLY_INLINE u32 words_in_use(Vector a) {
  const uint64x2_t words = vreinterpretq_u64_u8(a);
  return u32{vgetq_lane_u64(words, 0) != 0} | u32{vgetq_lane_u64(words, 1) != 0} << 1;
}

// Stores eight items, which `order` gives by their places.
QUEENLY_INLINE void store_eight(u32* to, uint32x4x2_t items, const u32* order) {
  const uint8x16x2_t bytes{
      {vreinterpretq_u8_u32(items.val[0]), vreinterpretq_u8_u32(items.val[1])}};
  for (int i = 0; i < kLaneBits; i += 4) {
    const uint32x4_t places =
        vmlaq_n_u32(vdupq_n_u32(0x03020100), vld1q_u32(order + i), 0x04040404);
    vst1q_u32(to + i, vreinterpretq_u32_u8(vqtbl2q_u8(bytes, vreinterpretq_u8_u32(places))));
  }
}

template <bool HasGroups>
QUEENLY_INLINE std::size_t keep(Cursor<const u32> from, u64 diagonals, Cursor<u32> to) {
  constexpr u32 kBits[] = {1, 2, 4, 8, 16, 32, 64, 128};
  uint32x4x2_t low = vld1q_u32_x2(from.low);
  const uint32x4x2_t high = vld1q_u32_x2(from.high);
  uint32x4_t bits = vdupq_n_u32(0);
  for (int i = 0; i < 2; i++) {
    const uint32x4_t is_kept =
        vceqzq_u32(vorrq_u32(vbicq_u32(vdupq_n_u32(u32(diagonals)), low.val[i]),
                             vbicq_u32(vdupq_n_u32(u32(diagonals >> 32)), high.val[i])));
    low.val[i] = vandq_u32(low.val[i], is_kept);
    bits = vorrq_u32(bits, vandq_u32(is_kept, vld1q_u32(kBits + 4 * i)));
  }
  const u32 kept = vaddvq_u32(bits);
  store_eight(to.low, low, kOnesFirst[kept].data());
  store_eight(to.high, high, kOnesFirst[kept].data());
  if (HasGroups) store_eight(to.groups, vld1q_u32_x2(from.groups), kOnesFirst[kept].data());
  return kOnesIn[kept];
}

struct Gather : Shuffle<kLanes, kWindow> {
  QUEENLY_INLINE Vector from(const u8* base) const {
    return vqtbl1q_u8(load(base + starts[0]), load(indexes));
  }
};

QUEENLY_INLINE void add_to_cells(u16* cells, Vector counts) {
  vst1q_u16(cells, vqaddq_u16(vld1q_u16(cells), vmovl_u8(vget_low_u8(counts))));
  vst1q_u16(cells + 8, vqaddq_u16(vld1q_u16(cells + 8), vmovl_high_u8(counts)));
}

QUEENLY_INLINE u32 lowest_bit(u64 word) { return u32(std::countr_zero(word)); }

using Sums = uint32x4_t;
QUEENLY_INLINE Sums add_products(Sums sums, Vector weights, Vector counts) {
  const uint16x8_t lower = vmull_u8(vget_low_u8(weights), vget_low_u8(counts));
  return vpadalq_u16(sums, vmlal_high_u8(lower, weights, counts));
}

}  // namespace queenly::counting::neon
