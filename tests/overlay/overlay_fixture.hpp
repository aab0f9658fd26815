#pragma once

#include <algorithm>
#include <thread>

#include "gnomon/app/follow_node.hpp"

#include "support/stage_fixture.hpp"

namespace gnomon::test {

inline constexpr Rgba8 black{0, 0, 0, 255};
inline constexpr Rgba8 white{255, 255, 255, 255};
inline constexpr Rgba8 red{255, 0, 0, 255};
inline constexpr Rgba8 green{0, 255, 0, 255};

/// How much of the red channel a picture has, in full pixels, and where.
struct Ink {
  explicit Ink(const Image& image) {
    for (int y = 0; y < image.size.height; ++y) {
      for (int x = 0; x < image.size.width; ++x) {
        const double weight = image.at(x, y).r / 255.0;
        amount += weight;
        centre += glm::dvec2(x + 0.5, y + 0.5) * weight;
      }
    }
    centre /= amount;
  }

  double amount = 0;
  glm::dvec2 centre{0, 0};
};

/// A stage with an overlay on it.
class OverlayFixture : public StageFixture {
 protected:
  Image show(RasterMode mode = RasterMode::synchronous, float scale = 1) {
    const Target target = renderer.offscreen(size);
    overlay.set_view({size, scale, mode});
    place_followers(camera, overlay);
    renderer.draw(scene, camera, target);
    renderer.draw(overlay.draw_list(), target);
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    return renderer.read(target);
  }

  /// Draws live frames until one is `expected`, as the workers take their own time.
  bool settles_on(const Image& expected, int tolerance = 0) {
    for (int frame = 0; frame < 1000; ++frame) {
      if (count_different(show(RasterMode::live), expected, tolerance) == 0) return true;
      std::this_thread::sleep_for(2ms);
    }
    return false;
  }

  /// One metre is ten pixels, and the origin is in the middle of the picture.
  void look_straight_on() {
    camera.set(Camera{.projection = Projection::orthographic, .height = size.height / 10.0F});
    aim({0, 0, 10}, {0, 0, 0});
  }

  Overlay overlay;
};

}  // namespace gnomon::test
