#include "indirect/probe_lighting.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "indirect/light_choice.hpp"

namespace gnomon::detail {
namespace {

/// Lux per candela, as lamp_falloff in lights.glsl has it, but spread over a patch of this area.
float falloff_of(const ProbeLighting::Source& lamp, Vec3 to_light, float distance, float patch) {
  const float reach = distance * distance / (lamp.range * lamp.range);
  const float fade =
      std::max(1 - reach * reach, 0.0F) *
      std::clamp(lamp.cone.y - glm::dot(to_light, lamp.direction) * lamp.cone.x, 0.0F, 1.0F);
  return fade * fade / (distance * distance + patch / 4);
}

/// About the most that a lamp can give any part of a probe.
float promise_of(const ProbeLighting::Source& lamp, const ProbeShape& probe) {
  const Vec3 way = lamp.position - probe.position;
  const float squared = glm::dot(way, way);
  if (squared > (lamp.range + probe.size) * (lamp.range + probe.size)) return 0;
  const float distance = std::sqrt(squared) + probe.size / 4;
  const float slack = probe.size / distance;
  const float cone = lamp.cone.y - (glm::dot(way, lamp.direction) / distance - slack) * lamp.cone.x;
  const float cosine =
      glm::dot(way, probe.normal()) / distance + slack / 4 + (probe.bend > 0 ? 0.5F : 0);
  return luminance_of(lamp.strength) * std::clamp(cone, 0.0F, 1.0F) * cosine /
         (distance * distance);
}

/// As environment_radiance in environment.glsl.
Vec3 radiance_from(const ProbeLighting& lighting, Vec3 direction) {
  if (!lighting.panorama) {
    const bool is_up = direction.y > 0;
    return lighting.unlit_scale *
           glm::mix(channels_of(is_up ? lighting.sky.zenith : lighting.sky.ground),
                    channels_of(lighting.sky.horizon),
                    std::pow(1 - std::min(std::abs(direction.y), 1.0F), is_up ? 3.0F : 16.0F));
  }
  const HdrImage& image = *lighting.panorama;
  const auto [width, height] = image.size;
  const Vec2 place =
      panorama_place(rotation_y(-lighting.rotation) * direction) * Vec2(width, height) - 0.5F;
  const glm::ivec2 first = glm::floor(place);
  const auto row = [&](int y) {
    const auto at = [&](int x) {
      return channels_of(image.at((x + image.size.width) % image.size.width,
                                  std::clamp(y, 0, image.size.height - 1)));
    };
    return glm::mix(at(first.x), at(first.x + 1), glm::fract(place.x));
  };
  return glm::mix(row(first.y), row(first.y + 1), glm::fract(place.y));
}

}  // namespace

void ProbeLighting::assign(const ActiveLights& lights, const Environment& environment,
                           std::shared_ptr<const HdrImage> small_panorama, FrameExposure exposure) {
  sources.clear();
  for (const PlacedLight& each : lights.all()) {
    if (each.light->type == LightType::headlight || each.strength == Vec3(0)) continue;
    sources.push_back({each.is_sun() ? Vec3(0) : each.position, each.direction, each.strength,
                       each.light->range, spot_cone(each), each.is_sun(), each.casts});
  }
  // Metering changes a little with each step of the camera, which is not worth new light.
  unlit_scale = std::exp2(std::round(32 * std::log2(exposure.manual / exposure.total)) / 32);
  intensity = environment.intensity;
  sky = environment.sky;
  panorama = std::move(small_panorama);
  rotation = environment.rotation;
}

Vec3 ProbeLighting::direct_light(const RayScene& scene, const ProbeShape& probe) const {
  const auto count = static_cast<int>(probe.samples.size());
  const float patch = probe.area * probe.size * probe.size / static_cast<float>(count);
  const auto lux = [&](const Source& source, const ProbeShape::Sample& sample) {
    const TracedRay ray = source.is_sun ? TracedRay{sample.position, -source.direction}
                                        : TracedRay::between(sample.position, source.position);
    const float share = glm::dot(ray.direction, sample.normal) *
                        (source.is_sun ? 1 : falloff_of(source, ray.direction, ray.length, patch));
    return share > 0 && !(source.casts && scene.shadowed(ray)) ? source.strength * share : Vec3(0);
  };
  const auto mean_lux = [&](const Source& source) {
    Vec3 sum(0);
    for (const ProbeShape::Sample& sample : probe.samples) sum += lux(source, sample);
    return sum / static_cast<float>(count);
  };

  Vec3 sum(0);
  LightChoice lamps;
  for (std::uint32_t i = 0; i < sources.size(); ++i) {
    if (sources[i].is_sun) {
      sum += mean_lux(sources[i]);
    } else {
      lamps.add(i, promise_of(sources[i], probe));
    }
  }
  // A few lamps are summed in full, which has no noise to flicker as they move.
  constexpr int most_rays = 96;
  if (lamps.size() * count <= most_rays) {
    lamps.for_each_light([&](std::uint32_t i) { sum += mean_lux(sources[i]); });
  } else {
    lamps.for_each_ray(most_rays, [&](int ray, std::uint32_t i, float factor) {
      sum += factor * lux(sources[i], probe.samples[ray % count]);
    });
  }
  return sum / std::numbers::pi_v<float>;
}

SkyMap::SkyMap(const ProbeLighting& lighting) {
  for (const float pole : {1.0F, -1.0F}) {
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        const Vec3 point = octahedron_at((2.0F * Vec2(x, y) + 1.0F) / float{side} - 1.0F);
        texels_.push_back(lighting.intensity *
                          radiance_from(lighting, glm::normalize(point) * Vec3(1, 1, pole)));
      }
    }
  }
}

float SkyMap::mean() const {
  return luminance_of(std::accumulate(texels_.begin(), texels_.end(), Vec3(0))) / (2 * side * side);
}

Bins<Vec3> SkyMap::above(const ProbeShape& probe) const {
  Bins<Vec3> radiance;
  for (int bin = 0; bin < bin_count; ++bin) {
    const Vec3 way = probe.axes * bin_directions()[bin];
    const Vec2 place = Vec2(way.x + way.y, way.x - way.y) / glm::dot(glm::abs(way), Vec3(1));
    const glm::ivec2 texel = (place + 1.0F) * (0.4999F * side);
    radiance[bin] = texels_[((way.z < 0 ? side : 0) + texel.y) * side + texel.x];
  }
  return radiance;
}

}  // namespace gnomon::detail
