#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gnomon/core/color.hpp"
#include "gnomon/core/drop_shadow.hpp"
#include "gnomon/core/math.hpp"
#include "gnomon/core/size.hpp"
#include "gnomon/render/settings.hpp"

// The command line, parsed and checked. docs/command-line.md says what each option means.
namespace gnomon::cli {

/// `--frames A:B`. Never empty.
struct FrameRange {
  int first = 0;
  int end = 0;
};

struct OverlayOptions {
  std::filesystem::path file;
  Vec2 position{0, 0};
  std::optional<Vec2> size;
  std::optional<DropShadow> shadow;
};

/// What `render`, `view` and `bench` share. What is unset keeps a scene file's value.
struct PictureOptions {
  std::optional<Size> size;
  std::optional<Pipeline> pipeline;
  std::optional<bool> shadows;
  std::optional<int> shadow_resolution;
  std::optional<int> cascades;
  std::optional<ShadowFit> shadow_fit;
  std::optional<ShadowFilter> shadow_filter;
  std::optional<float> bias;
  std::optional<float> ambient;
  std::filesystem::path environment;
  std::optional<Color> background;
  bool environment_as_background = false;
  std::optional<float> exposure;
  std::optional<ToneMapper> tone_mapper;
  std::optional<AntiAliasing> anti_aliasing;
  std::optional<float> render_scale;
  std::optional<bool> ambient_occlusion;
  std::optional<bool> indirect_light;
  std::optional<View> view;
  std::string camera;
  std::string clip;
  std::string variant;
  std::string scalars;
  std::optional<float> eye_dome;
  double time = 0;
  std::vector<OverlayOptions> overlays;
  std::filesystem::path confine_to;
  std::filesystem::path asset_root;
  bool compress_textures = false;
  std::string device;
};

struct RenderOptions {
  std::filesystem::path file;
  PictureOptions picture;
  std::string out;  ///< With `frames`, a pattern for `frame_path`.
  std::optional<FrameRange> frames;
  double fps = 60;
};

struct ViewOptions {
  std::vector<std::filesystem::path> files;
  PictureOptions picture;
  std::optional<int> frames;
  std::filesystem::path screenshot;
};

struct BenchOptions {
  std::filesystem::path file;
  PictureOptions picture;  ///< Artwork uses only the size.
  int frames = 100;        ///< For scenes.
  int threads = 0;         ///< For artwork. 0: as many as there are cores.
  bool passes = false;     ///< For scenes.
  std::filesystem::path out;
};

struct KeypathColor {
  std::string keypath;
  Color color;
};

struct RasterOptions {
  std::filesystem::path file;
  std::string out;  ///< With `frames`, a pattern for `frame_path`.
  std::optional<Size> size;
  double frame = 0;
  std::optional<FrameRange> frames;
  std::string marker;
  std::optional<std::string> theme;
  std::vector<KeypathColor> colors;
};

struct InfoOptions {
  std::filesystem::path file;
  bool json = false;
  std::filesystem::path confine_to;
  std::filesystem::path asset_root;
};

}  // namespace gnomon::cli
