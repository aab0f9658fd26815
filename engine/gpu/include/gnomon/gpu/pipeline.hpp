#pragma once

#include <cstdint>

namespace gnomon::gpu {

/// How a premultiplied colour joins what the target holds.
enum class Blend : std::uint8_t {
  none,
  over,
  under,
  add,
  mask,                   ///< Scales the target by the colour's alpha.
  over_first_add_others,  ///< Of several targets.
  multiply_least_alpha,   ///< Multiplies the colours, and keeps the lesser alpha.
};

/// Which fragments pass, by their depth against the stored one.
enum class DepthTest : std::uint8_t { off, always, less, greater, greater_equal, equal };

/// The fixed functions' part in a draw. The defaults are OpenGL's.
struct PipelineState {
  Blend blend = Blend::none;
  DepthTest depth_test = DepthTest::off;
  bool depth_write = true;  ///< Where there is a test.
  bool depth_clamp = false;
  bool cull_back_faces = false;
  bool clockwise = false;     ///< Which way front faces wind.
  bool encode_srgb = false;   ///< Into an sRGB texture.
  bool sized_points = false;  ///< The vertex stage sets gl_PointSize.

  friend bool operator==(const PipelineState&, const PipelineState&) = default;
};

/// Only what differs from the state before reaches the driver.
void set_state(const PipelineState& state);

}  // namespace gnomon::gpu
