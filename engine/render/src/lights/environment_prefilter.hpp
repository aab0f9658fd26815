#pragma once

#include <memory>

#include "gnomon/core/image.hpp"
#include "gnomon/gpu/program.hpp"
#include "gnomon/gpu/texture.hpp"

namespace gnomon::detail {

/// A cube map whose levels are a panorama under GGX lobes of evenly rising roughness. The last is
/// also the irradiance over π.
struct FilteredPanorama {
  gpu::Texture cube;
  Vec3 mean_radiance{0};
  std::shared_ptr<const HdrImage> small;  ///< Its means over 16×8 patches.
};

/// No larger than shows in a cube map, and without values that are negative, endless or no number.
BasicImage<Vec4> sane_copy(const HdrImage& panorama);

/// The panorama becomes a tree of patches, each of which knows its power and where that is centred.
/// For each texel, `program` then opens only the patches that are large for their distance from the
/// lobe's axis, as in Barnes and Hut, "A hierarchical O(N log N) force-calculation algorithm",
/// 1986. Unlike sampling, that has no noise, even with a sun a million times as bright as the sky.
FilteredPanorama prefilter(const HdrImage& panorama, gpu::ProgramVariants& program);

}  // namespace gnomon::detail
