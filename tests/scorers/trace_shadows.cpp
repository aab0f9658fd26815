// Casts rays at triangles with Embree 3, for shadow_truth.py.
//
//   c++ -std=c++17 -O2 trace_shadows.cpp -lembree3 -o trace_shadows
//
// Standard input:  one Header, then its Triangles, then its Rays.
// Standard output: one Hit per ray. Both are packed, in native byte order.

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <exception>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <vector>

#include <embree3/rtcore.h>

namespace {

using Vec3 = std::array<float, 3>;
using Triangle = std::array<Vec3, 3>;  // Counter-clockwise when seen from the front.

struct Header {
  std::uint32_t triangle_count;
  std::uint32_t ray_count;
  std::uint32_t skip_back_faces;
};

struct Ray {
  Vec3 origin;
  Vec3 direction;
  float start;
  float end;
};

struct Hit {
  std::int32_t triangle = -1;  // Negative for a miss.
  float u = 0;                 // Weight of the second corner.
  float v = 0;                 // Weight of the third corner.
};

using Device = std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)>;
using Scene = std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)>;
using Geometry = std::unique_ptr<RTCGeometryTy, decltype(&rtcReleaseGeometry)>;

template <typename T>
std::vector<T> read(std::size_t count) {
  std::vector<T> items(count);
  if (std::fread(items.data(), sizeof(T), count, stdin) != count) {
    throw std::runtime_error("truncated input");
  }
  return items;
}

Scene build_scene(RTCDevice device, const std::vector<Triangle>& triangles) {
  const std::size_t count = triangles.size();
  const Geometry mesh(rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE), rtcReleaseGeometry);
  void* vertices = rtcSetNewGeometryBuffer(mesh.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                           sizeof(Vec3), 3 * count);
  auto* indices = static_cast<std::uint32_t*>(rtcSetNewGeometryBuffer(
      mesh.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(std::uint32_t), count));
  if (vertices == nullptr || indices == nullptr) throw std::runtime_error("no Embree buffers");
  std::memcpy(vertices, triangles.data(), count * sizeof(Triangle));
  std::iota(indices, indices + 3 * count, 0U);
  rtcCommitGeometry(mesh.get());

  Scene scene(rtcNewScene(device), rtcReleaseScene);
  rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION);
  rtcAttachGeometry(scene.get(), mesh.get());
  rtcCommitScene(scene.get());
  if (rtcGetDeviceError(device) != RTC_ERROR_NONE) throw std::runtime_error("no Embree scene");
  return scene;
}

void reject_back_faces(const RTCFilterFunctionNArguments* args) {
  for (unsigned i = 0; i < args->N; ++i) {
    const RTCRay ray = rtcGetRayFromRayN(args->ray, args->N, i);
    const RTCHit hit = rtcGetHitFromHitN(args->hit, args->N, i);
    if (ray.dir_x * hit.Ng_x + ray.dir_y * hit.Ng_y + ray.dir_z * hit.Ng_z >= 0) args->valid[i] = 0;
  }
}

Hit cast(RTCScene scene, RTCIntersectContext& context, const Ray& ray) {
  RTCRayHit query{};
  query.ray.org_x = ray.origin[0];
  query.ray.org_y = ray.origin[1];
  query.ray.org_z = ray.origin[2];
  query.ray.dir_x = ray.direction[0];
  query.ray.dir_y = ray.direction[1];
  query.ray.dir_z = ray.direction[2];
  query.ray.tnear = ray.start;
  query.ray.tfar = ray.end;
  query.ray.mask = ~0U;
  query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  rtcIntersect1(scene, &context, &query);
  if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return {};
  return {static_cast<std::int32_t>(query.hit.primID), query.hit.u, query.hit.v};
}

}  // namespace

int main() try {
  const Header header = read<Header>(1).front();
  const Device device(rtcNewDevice("threads=1"), rtcReleaseDevice);
  if (!device) throw std::runtime_error("no Embree device");
  const Scene scene = build_scene(device.get(), read<Triangle>(header.triangle_count));

  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  if (header.skip_back_faces != 0) context.filter = reject_back_faces;

  std::vector<Hit> hits;
  hits.reserve(header.ray_count);
  for (const Ray& ray : read<Ray>(header.ray_count)) {
    hits.push_back(cast(scene.get(), context, ray));
  }
  return std::fwrite(hits.data(), sizeof(Hit), hits.size(), stdout) == hits.size() ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "trace_shadows: %s\n", error.what());
  return 1;
}
