#include "gnomon/scene/scalar_colors.hpp"

#include "gnomon/core/internal/require.hpp"

namespace gnomon {

void ScalarColors::validate() const {
  if (range) {
    detail::require_finite("ScalarColors.range.min", range->min);
    detail::require_finite("ScalarColors.range.max", range->max);
  }
  if (filter) {
    detail::require_finite("ScalarColors.filter.min", filter->min);
    detail::require_at_least("ScalarColors.filter.max", filter->max, filter->min);
  }
}

}  // namespace gnomon
