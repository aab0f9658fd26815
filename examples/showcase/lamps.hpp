#pragma once

#include <vector>

#include "shapes.hpp"

namespace showcase {

/// The garden's own light: strings of bulbs between the columns, lanterns that cast shadows, and
/// candles that drift round the pool.
class Lamps {
 public:
  explicit Lamps(gn::Scene& scene);

  /// From 0, which is off, to 1.
  void set_level(float level);

 private:
  /// Lamps that share one Light and one glowing material, so that one edit dims them all.
  struct Circuit {
    gn::Light light;
    float glow = 0;  ///< Nits.
    gn::Material glass = gn::material({.color = 0xFFF1D6_rgb, .emissive = light.color});
    gn::Node first;

    gn::Node add(gn::Node parent, gn::DVec3 position, const gn::Mesh& shape);
  };

  void string_bulbs(gn::Node parent);
  void post_lanterns(gn::Node parent);
  void float_candles(gn::Node parent);

  Circuit bulbs_{{.color = 0xFFC27A_rgb, .intensity = 0.7F, .range = 3.6F}, 14};
  Circuit lanterns_{{.color = 0xFFB866_rgb,
                     .intensity = 17,
                     .range = 8.5F,
                     .casts_shadows = true,
                     .shadow_resolution = 512},
                    12};
  Circuit candles_{{.color = 0xFF9A52_rgb, .intensity = 0.5F, .range = 1.7F}, 7};
  float level_ = -1;
};

}  // namespace showcase
