#if defined(RASTERBEAT_SHUFFLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERBEAT_SHUFFLE_INL
#undef RASTERBEAT_SHUFFLE_INL
#else
#define RASTERBEAT_SHUFFLE_INL
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rb::shuffles::HWY_NAMESPACE {

/// Each byte of `indices` picks one from its own 128 bits of `bytes`, or with its top bit set zero.
template <class Bytes, class Indices>
HWY_INLINE Indices pick_bytes(Bytes bytes, Indices indices) {
#if HWY_TARGET == HWY_WASM
  return {wasm_i8x16_swizzle(bytes.raw, indices.raw)};  // Highway 1.0 has a loop over the bytes here.
#else
  return hwy::HWY_NAMESPACE::TableLookupBytesOr0(bytes, indices);
#endif
}

}  // namespace rb::shuffles::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
