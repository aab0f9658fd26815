// A path tracer for score_light.py: Lambert surfaces, perfect mirrors, emitters, a sun or a point
// light, and an even sky.
//
//   c++ -std=c++20 -O2 -pthread trace_light.cpp -lembree3 -o trace_light
//
// Standard input:  one Header, then its Triangles. Standard output: a Pixel for each pixel, by
// rows.

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <numbers>
#include <numeric>
#include <random>
#include <thread>
#include <vector>

#include <embree3/rtcore.h>
#include <glm/glm.hpp>

namespace {

using glm::vec3;
using Random = std::minstd_rand;
constexpr float pi = std::numbers::pi_v<float>;
constexpr float far = std::numeric_limits<float>::infinity();

struct Header {
  std::uint32_t triangle_count, width, height, samples;
  vec3 eye, right, up, forward;  // `right` and `up` reach the picture's edge at a depth of 1.
  vec3 sky;                      // Radiance.
  vec3 to_sun, sun;              // Lux.
  vec3 lamp_position, lamp;      // Candela.
  float lift;                    // Rays start this far off a surface.
};

struct Triangle {
  vec3 corners[3], normals[3], albedo, emission;
  float mirror;
};

struct Pixel {
  vec3 radiance{0};
  float coverage = 0;  // The share of the pixel that shows a surface.
};

struct Surface {
  const Triangle* triangle = nullptr;  // Null for the sky.
  vec3 position{0}, normal{0};         // Lifted off the triangle, on the side that was hit.
};

float uniform(Random& random) { return std::uniform_real_distribution<float>()(random); }

vec3 on_sphere(Random& random) {
  const float z = 2 * uniform(random) - 1;
  const float angle = 2 * pi * uniform(random);
  const float radius = std::sqrt(std::max(1 - z * z, 0.0F));
  return {radius * std::cos(angle), radius * std::sin(angle), z};
}

class World {
 public:
  World(const Header& header, std::vector<Triangle> triangles)
      : header_(header), triangles_(std::move(triangles)) {
    RTCDevice device = rtcNewDevice(nullptr);
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    const std::size_t count = triangles_.size();
    auto* corners = static_cast<vec3*>(rtcSetNewGeometryBuffer(
        mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(vec3), 3 * count));
    auto* indices = static_cast<std::uint32_t*>(rtcSetNewGeometryBuffer(
        mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(std::uint32_t), count));
    for (const Triangle& triangle : triangles_) corners = std::copy_n(triangle.corners, 3, corners);
    std::iota(indices, indices + 3 * count, 0U);
    rtcCommitGeometry(mesh);
    scene_ = rtcNewScene(device);
    rtcSetSceneFlags(scene_, RTC_SCENE_FLAG_ROBUST);
    rtcAttachGeometry(scene_, mesh);
    rtcCommitScene(scene_);
  }

  Surface hit(vec3 from, vec3 along, float distance = far) const {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    RTCRayHit query{
        .ray = {from.x, from.y, from.z, 0, along.x, along.y, along.z, 0, distance, ~0U}};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(scene_, &context, &query);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return {};
    const Triangle& triangle = triangles_[query.hit.primID];
    const vec3 weights(1 - query.hit.u - query.hit.v, query.hit.u, query.hit.v);
    const auto blend = [&](const vec3* v) { return glm::mat3(v[0], v[1], v[2]) * weights; };
    const vec3 face = glm::normalize(vec3(query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z));
    const float side = glm::dot(face, along) < 0 ? 1 : -1;
    return {&triangle, blend(triangle.corners) + face * (side * header_.lift),
            side * glm::normalize(blend(triangle.normals))};
  }

  vec3 direct_lux(const Surface& at) const {
    const auto lux = [&](vec3 strength, vec3 to_light, float distance) {
      const float cosine = glm::dot(at.normal, to_light);
      if (strength == vec3(0) || cosine <= 0) return vec3(0);
      return hit(at.position, to_light, distance).triangle ? vec3(0) : strength * cosine;
    };
    const vec3 offset = header_.lamp_position - at.position;
    const float distance = glm::length(offset);
    return lux(header_.sun, header_.to_sun, far) +
           lux(header_.lamp / (distance * distance), offset / distance, distance);
  }

  vec3 radiance(Surface at, vec3 along, Random& random) const {
    vec3 sum(0), carried(1);
    for (int bounce = 0; at.triangle; ++bounce, at = hit(at.position, along)) {
      const Triangle& triangle = *at.triangle;
      sum += carried * triangle.emission;
      if (triangle.mirror > 0) {
        const float grazing = std::pow(1 - std::abs(glm::dot(along, at.normal)), 5.0F);
        carried *= glm::mix(triangle.albedo, vec3(1), grazing);
        along = glm::reflect(along, at.normal);
      } else {
        carried *= triangle.albedo;
        sum += carried * direct_lux(at) / pi;
        along = glm::normalize(at.normal + 0.999F * on_sphere(random));
      }
      const float survival = bounce < 2 ? 1 : 0.7F;
      if (uniform(random) >= survival) return sum;
      carried /= survival;
    }
    return sum + carried * header_.sky;
  }

  Pixel pixel(std::uint32_t index) const {
    std::seed_seq seed{index};
    Random random(seed);
    Pixel sum;
    for (std::uint32_t i = 0; i < header_.samples; ++i) {
      const float x = 2 * (index % header_.width + uniform(random)) / header_.width - 1;
      const float y = 1 - 2 * (index / header_.width + uniform(random)) / header_.height;
      const vec3 along = glm::normalize(header_.forward + x * header_.right + y * header_.up);
      const Surface first = hit(header_.eye, along);
      sum.radiance += radiance(first, along, random);
      sum.coverage += first.triangle ? 1 : 0;
    }
    return {sum.radiance / float(header_.samples), sum.coverage / header_.samples};
  }

 private:
  Header header_;
  std::vector<Triangle> triangles_;
  RTCScene scene_;
};

}  // namespace

int main() {
  Header header{};
  if (std::fread(&header, sizeof header, 1, stdin) != 1) return 1;
  std::vector<Triangle> triangles(header.triangle_count);
  if (std::fread(triangles.data(), sizeof(Triangle), triangles.size(), stdin) != triangles.size()) {
    return 1;
  }
  const World world(header, std::move(triangles));
  std::vector<Pixel> pixels(std::size_t{header.width} * header.height);
  {
    const unsigned count = std::max(std::thread::hardware_concurrency(), 1U);
    std::vector<std::jthread> workers;
    for (unsigned first = 0; first < count; ++first) {
      workers.emplace_back([&, first] {
        for (std::uint32_t i = first; i < pixels.size(); i += count) pixels[i] = world.pixel(i);
      });
    }
  }
  return std::fwrite(pixels.data(), sizeof(Pixel), pixels.size(), stdout) == pixels.size() ? 0 : 1;
}
