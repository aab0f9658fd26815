#pragma once

#include "indirect/probe_field.hpp"

namespace gnomon::detail {

/// Evens out the small differences between neighbours on one flat surface, which are the noise of
/// their rays. It leaves slopes as they are, and differences large enough to be shadows. There is a
/// tile and a flag for each of `shown`, and only those that are `fine` take part.
void denoise(const ProbeCache& cache, std::span<const ProbeSlot> shown,
             const std::vector<bool>& fine, std::span<ProbeTile> tiles, ParallelWork& work);

}  // namespace gnomon::detail
