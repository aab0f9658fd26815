#pragma once

#include <cmath>

#include <glad/gl.h>
#include <glm/matrix.hpp>

#include "gnomon/platform/headless_context.hpp"
#include "gnomon/render/renderer.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/model.hpp"
#include "gnomon/scene/primitives.hpp"

#include "support/support.hpp"

namespace gnomon::test {

/// Direct light only, on black, so that a pixel is the sRGB of its radiance.
inline RenderSettings plain_settings() {
  return {.background = {0, 0, 0},
          .environment = {.intensity = 0},
          .shadows = {.resolution = 512},
          .ambient_occlusion = false,
          .tone_mapper = ToneMapper::none,
          .anti_aliasing = AntiAliasing::none};
}

inline Material matte(Color color = {1, 1, 1}) {
  return material({.color = color, .roughness = 1});
}

/// A scene, a camera and a renderer without a window. Any OpenGL error fails the test.
class StageFixture : public testing::Test {
 protected:
  void aim(DVec3 eye, DVec3 target) {
    camera.set(Transform{.position = eye});
    camera.look_at(target);
  }

  Node add_ground(float side = 20) { return scene.add("ground", Model{plane(side), matte()}); }
  Node add_box(DVec3 center, Vec3 sides = {1, 1, 1}, const Material& look = matte()) {
    return scene.add("box", Transform{.position = center, .scale = sides}, Model{cube(), look});
  }
  Node add_sun(Vec3 direction, Light light = {.intensity = 2, .casts_shadows = true}) {
    light.type = LightType::directional;
    return scene.add("sun", Transform{.rotation = rotation_towards(direction)}, light);
  }

  Image draw() { return draw_with(renderer); }
  Image draw_with(Renderer& other) {
    const Target target = other.offscreen(size);
    other.draw(scene, camera, target);
    Image image = other.read(target);
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    return image;
  }
  /// Draws once with a change to the settings.
  template <class Change>
  Image draw_if(Change change) {
    const RenderSettings before = renderer.settings();
    renderer.edit(change);
    Image image = draw();
    renderer.set_settings(before);
    return image;
  }
  Image draw_forward() {
    return draw_if([](RenderSettings& settings) { settings.pipeline = Pipeline::forward; });
  }
  Image draw_unshadowed() {
    return draw_if([](RenderSettings& settings) { settings.shadows.enabled = false; });
  }

  /// Where a point of the world is in the picture.
  Vec2 project(DVec3 point) const {
    const WorldTransform eye = camera.world();
    const Vec3 seen = Vec3(point - eye.position) * eye.axes;
    const auto& lens = camera.get<Camera>();
    const float height = lens.projection == Projection::perspective
                             ? -2 * seen.z * std::tan(lens.field_of_view.radians() / 2)
                             : lens.height;
    return Vec2(size.width, size.height) / 2.0F + Vec2(seen.x, -seen.y) * (size.height / height);
  }
  Rgba8 pixel_at(const Image& image, DVec3 point) const {
    const glm::ivec2 at = glm::floor(project(point));
    if (at.x < 0 || at.y < 0 || at.x >= size.width || at.y >= size.height) {
      throw std::out_of_range("the point is not in the picture");
    }
    return image.at(at.x, at.y);
  }
  float radiance_at(const Image& image, DVec3 point) const {
    return to_color(pixel_at(image, point)).g;
  }

  HeadlessContext context;
  Renderer renderer{context.loader(), plain_settings()};
  Scene scene;
  Node camera = scene.add(
      "camera", Transform{.position = {0, 8, 8}, .rotation = rotation_x(-45_deg)}, Camera{});
  Size size{160, 120};
};

}  // namespace gnomon::test
