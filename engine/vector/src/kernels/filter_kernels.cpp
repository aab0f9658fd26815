// Highway includes this file once for each instruction set. The loops are in filters.hpp.
#include "filter_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/filter_kernels.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gnomon::detail::HWY_NAMESPACE::filters {

#include "lanes.hpp"
// This uses lanes.hpp.
#include "filters.hpp"

}  // namespace gnomon::detail::HWY_NAMESPACE::filters

namespace gnomon::detail::HWY_NAMESPACE {

void list_filter_kernels(FilterKernels& kernels) {
  using namespace filters;
  kernels = {transform_colors, transfer,  composite, combine,     keep_extremes,
             convolve_row,     light_row, noise_row, displace_row};
}

}  // namespace gnomon::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gnomon::detail {

HWY_EXPORT(list_filter_kernels);

FilterKernels best_filter_kernels() {
  FilterKernels kernels{};
  HWY_DYNAMIC_DISPATCH(list_filter_kernels)(kernels);
  return kernels;
}

}  // namespace gnomon::detail
#endif
