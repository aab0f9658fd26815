#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "gnomon/core/color.hpp"
#include "gnomon/core/detail/described.hpp"
#include "gnomon/core/time.hpp"
#include "gnomon/render/environment.hpp"
#include "gnomon/scene/shader.hpp"

namespace gnomon {

/// How a scene is lit. Both give the same picture where both apply.
enum class Pipeline {
  deferred,  ///< Any number of lights, with shadows and ambient occlusion.
  forward,   ///< The first `max_forward_lights` active lights in scene order, with neither.
};

inline constexpr int max_forward_lights = 8;

/// How the cascades of a directional light are laid over the view.
enum class ShadowFit {
  stable,  ///< Shadow edges stand still while the camera moves and turns.
  tight,   ///< Sharper, but edges crawl when the camera moves. For stills.
};

/// How soft the edges of shadows are.
enum class ShadowFilter {
  hard,      ///< One texel.
  filtered,  ///< 3×3 texels.
  soft,      ///< Follows the light's size, and hardens towards contact.
};

/// The shadows of all lights. The defaults suit a scene of any size.
struct ShadowSettings {
  bool enabled = true;
  int resolution = 2048;  ///< Texels a side for each cascade, spot map and point-light face.
  int cascades = 4;       ///< For each directional light, 1 to `max_cascades`.
  ShadowFit fit = ShadowFit::stable;
  ShadowFilter filter = ShadowFilter::filtered;
  /// Blends even splits (0) with logarithmic ones (1), which favour what is near.
  float lambda = 1;
  /// Metres from the camera at which cascades fade out. Unset: as far as there are objects.
  std::optional<float> distance;
  /// Where each cascade but the last ends, as rising fractions of the distance. Empty: by
  /// `lambda`. Lights with another number of cascades ignore it.
  std::vector<float> splits;
  /// For all maps together, at 2 bytes a texel. When it is short, the lights that matter least to
  /// the picture get smaller maps, and in the end none.
  int budget_mib = 256;

  friend bool operator==(const ShadowSettings&, const ShadowSettings&) = default;
};

/// How the exposure is chosen.
enum class Metering {
  manual,   ///< A radiance of 1 is white.
  lights,   ///< Like manual, until the lights are too strong for that.
  picture,  ///< Brings each picture's mean to middle grey, as a camera does.
};

/// How bright the picture is made before tone mapping.
struct Exposure {
  Metering metering = Metering::lights;
  float stops = 0;  ///< Added to the metered exposure. Each doubles the brightness.
  /// How long Metering::picture takes for two thirds of a change, as an eye does on walking
  /// indoors. It counts in a live renderer only, by the clock: see Renderer::set_live.
  Seconds adaptation{0};
  /// The most stops by which Metering::picture brightens or darkens, so that a cellar stays dark.
  float limit = std::numeric_limits<float>::infinity();

  friend bool operator==(const Exposure&, const Exposure&) = default;
};

/// How radiance is brought into the screen's range.
enum class ToneMapper {
  none,      ///< The sRGB of clamped radiance, with no exposure, bloom or dither.
  neutral,   ///< Khronos PBR Neutral: keeps colours as they are, and rolls off highlights.
  aces,      ///< Filmic, with more contrast.
  reinhard,  ///< Soft, and never clips.
  agx,       ///< Filmic. Bright colours fade to white and keep their hue.
};

/// How the edges in a scene's picture are smoothed. Overlays need none. All but `none` also
/// widen highlights that would be smaller than a pixel.
enum class AntiAliasing {
  none,
  fxaa,  ///< Smooths the edges of the finished picture.
  ssaa,  ///< Draws four samples a pixel, at about four times the cost.
  /// Holds wires and thin highlights. A live renderer blends each frame with those before. Any
  /// other draws it 16 times, so that it depends on the time alone. See Renderer::set_live.
  taa,
};

/// What the picture shows.
enum class View {
  lit,
  albedo,
  normal,    ///< In the world, with −1 to 1 as black to white.
  depth,     ///< Linear, from white at the camera to black at the far end of the scene.
  cascades,  ///< Lit, and tinted by the first casting directional light's cascades.
  lights,    ///< How many lights each pixel considers: blue for few, red for 32 or more.
  indirect,  ///< Without the direct light of suns and lamps.
  probes,    ///< Lit, with a dot for each probe of indirect light, and tinted by their spacing.
};

/// All that decides a picture besides the scene and the camera.
struct RenderSettings {
  Pipeline pipeline = Pipeline::deferred;
  /// Reaches the picture exactly, and may be transparent.
  Color background{0.0144F, 0.0176F, 0.0242F};
  Environment environment;
  Fog fog;
  ShadowSettings shadows;
  bool ambient_occlusion = true;  ///< In the deferred pipeline.
  Exposure exposure;
  ToneMapper tone_mapper = ToneMapper::neutral;
  float bloom = 0.1F;  ///< The share, 0 to 1, of the light above white that spreads as a glow.
  bool dither = true;
  /// Shaders that each remake the tone-mapped picture, in this order, before it is anti-aliased.
  std::vector<Shading> effects;
  AntiAliasing anti_aliasing = AntiAliasing::fxaa;
  View view = View::lit;
  bool gpu_transitions = true;  ///< Off, arrays move on the CPU and are uploaded in each frame.
  /// Pixels by which a mesh's level of detail may stray from it. 0 draws the full meshes.
  float detail_tolerance = 1;
  /// Like `effects`, but before bloom and tone mapping, on radiance that may be far above 1.
  std::vector<Shading> hdr_effects;
  /// 0.25 to 1. The scene is drawn at this share of the width and height, and enlarged. Overlays
  /// keep their full resolution.
  float render_scale = 1;
  /// Things block the sky, light bounces, and glossy surfaces mirror the scene. An environment of
  /// intensity 0 turns it off too.
  bool indirect_light = false;
  int indirect_budget_mib = 256;  ///< For a scene's probes. When it is short, they lie wider apart.
  /// Darkens opaque pixels that lie behind their neighbours, which shows the shape of a cloud
  /// without normals. 0 is off, and 1 suits most scans.
  float eye_dome_lighting = 0;
  /// The most points drawn of each mesh that has over a million. See also `detail_tolerance`.
  int point_budget = 3'000'000;

  /// Throws an Error that names the first setting out of range, and its limits.
  void validate() const;
  friend bool operator==(const RenderSettings&, const RenderSettings&) = default;
};

/// @private
void describe(Fields& field, Sky& sky);
/// @private
void describe(Fields& field, Environment& environment);
/// @private
void describe(Fields& field, Fog& fog);
/// @private
void describe(Fields& field, ShadowSettings& shadows);
/// @private
void describe(Fields& field, Exposure& exposure);
/// @private
void describe(Fields& field, RenderSettings& settings);

}  // namespace gnomon
