#include "indirect/probe_tile.hpp"

namespace gnomon::detail {
namespace {

constexpr int facing_count = irradiance_side * irradiance_side;

/// One texel of an octahedral map of the ways that a surface may face.
struct Facing {
  Bins<float> shares;
  float from_below;  // The share of its light that the probe's own surface gives.
};

// One that leans up to 45° is most likely the probe's own surface, which does not shade itself.
std::array<Facing, facing_count> make_facings() {
  std::array<Facing, facing_count> facings{};
  for (int i = 0; i < facing_count; ++i) {
    const glm::ivec2 texel(i % irradiance_side, i / irradiance_side);
    const Vec2 place = Vec2(texel) * (2.0F / (irradiance_side - 1)) - 1.0F;
    const float height = 1 - std::abs(place.x) - std::abs(place.y);
    const Vec2 level =
        height < 0 ? (1.0F - glm::abs(Vec2(place.y, place.x))) * glm::sign(place) : place;
    facings[i] = {shares_of_bins({level, std::max(height, 1e-3F)}),
                  height > 0 ? 0 : 0.5F - glm::normalize(Vec3(level, height)).z / 2};
  }
  return facings;
}

}  // namespace

ProbeTile shade_probe(const LightProbe& probe, bool fine, std::span<const Vec3> light,
                      const Bins<Vec3>& sky) {
  const LightTransfer& transfer = fine ? *probe.fine : *probe.coarse;
  Bins<Vec3> bounced{};
  for (const LightTransfer::Link& link : transfer.links)
    bounced[link.bin] += link.weight * light[link.target];
  if (!fine) bounced.fill(bounced[0]);

  ProbeTile tile{};
  using Terms = std::array<float, 12>;  // Bounced light and openness, the sky let in, and all sky.
  Bins<Terms> terms;
  for (int bin = 0; bin < bin_count; ++bin) {
    const Vec4 seen(bounced[bin], static_cast<float>(transfer.sky[bin]) / 255);
    tile[bin / radiance_side][bin % radiance_side] = seen;
    const Vec3 let_in = sky[bin] * seen.a;
    terms[bin] = {seen.r,   seen.g,   seen.b,     seen.a,     let_in.r,
                  let_in.g, let_in.b, sky[bin].r, sky[bin].g, sky[bin].b};
  }
  // The environment stays a factor, so that what nothing shades gets exactly the light it would
  // without probes. What that leaves of its colour joins the bounced light.
  const auto light_on = [&](const Bins<float>& shares) {
    Terms sum{};
    for (int bin = 0; bin < bin_count; ++bin) {
      for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += shares[bin] * terms[bin][i];
    }
    const Vec3 let_in(sum[4], sum[5], sum[6]);
    const Vec3 all(sum[7], sum[8], sum[9]);
    const Vec3 ratios = (let_in + 1e-30F * sum[3]) / (all + 1e-30F);
    const float open = std::min({ratios.r, ratios.g, ratios.b});
    return Vec4(Vec3(sum[0], sum[1], sum[2]) + let_in - open * all, open);
  };

  static const std::array<Facing, facing_count> facings = make_facings();
  const Vec4 upwards = light_on(upward_shares());
  Vec3 from_sky(0);
  for (int bin = 0; bin < bin_count; ++bin) from_sky += upward_shares()[bin] * sky[bin];
  const Vec4 own(probe.albedo * (probe.direct + Vec3(upwards) + upwards.a * from_sky), 0);
  for (int i = 0; i < facing_count; ++i) {
    tile[i / irradiance_side][radiance_side + i % irradiance_side] =
        glm::mix(fine ? light_on(facings[i].shares) : upwards, own, facings[i].from_below);
  }
  return tile;
}

}  // namespace gnomon::detail
