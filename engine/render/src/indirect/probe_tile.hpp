#pragma once

#include "indirect/probe_field.hpp"

namespace gnomon::detail {

/// `light` has that on each slot's surface, and `sky` what each bin would get from the environment.
/// Without `fine`, the bounced light is the same from all directions.
ProbeTile shade_probe(const LightProbe& probe, bool fine, std::span<const Vec3> light,
                      const Bins<Vec3>& sky);

}  // namespace gnomon::detail
