#include "engine-core/eval/simd.hpp"

#if SIXFOLD_HIGHWAY

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine-core/eval/simd.cpp"
#include <hwy/foreach_target.h>
// Highway needs this order.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sixfold::eval::HWY_NAMESPACE {
const char* target_name() { return hwy::TargetName(HWY_TARGET); }
}  // namespace sixfold::eval::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sixfold::eval {
HWY_EXPORT(target_name);
std::string_view simd_name() { return HWY_DYNAMIC_DISPATCH(target_name)(); }
}  // namespace sixfold::eval
#endif

#else

namespace sixfold::eval {
std::string_view simd_name() { return "scalar"; }
}  // namespace sixfold::eval

#endif
