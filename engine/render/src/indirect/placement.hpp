#pragma once

#include "indirect/light_probe.hpp"
#include "tracing/ray_scene.hpp"

namespace gnomon::detail {

/// Divides the surfaces in a site among probes. The result depends on the geometry alone, so the
/// light does not crawl as the camera moves.
std::vector<ProbeShape> place_probes(const RayScene& scene, GridPoint site);

}  // namespace gnomon::detail
