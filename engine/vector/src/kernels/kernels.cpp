// Highway includes this file once for each instruction set. The loops are in the headers beside it.
#include "kernels.hpp"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/kernels.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gnomon::detail::HWY_NAMESPACE {

#include "lanes.hpp"
// These use lanes.hpp.
#include "blend.hpp"
#include "blur.hpp"
#include "composite.hpp"
#include "coverage.hpp"
#include "shade.hpp"

void list_kernels(Kernels& kernels) {
  kernels = {add_edges,          accumulate,     fill,         load,           store,
             paint_color,        paint_tile,     fade,         apply_coverage, to_coverage,
             cast_shadow,        shade_gradient, shade_bitmap, blend,          recolor,
             blur_and_transpose, reduce,         enlarge};
}

}  // namespace gnomon::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gnomon::detail {

HWY_EXPORT(list_kernels);

Kernels best_kernels() {
  Kernels kernels{};
  HWY_DYNAMIC_DISPATCH(list_kernels)(kernels);
  return kernels;
}

}  // namespace gnomon::detail
#endif
