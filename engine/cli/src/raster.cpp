#include <functional>

#include "gnomon/core/error.hpp"
#include "gnomon/io/model_file.hpp"
#include "gnomon/lottie/rasterizer.hpp"
#include "gnomon/svg/svg.hpp"

#include "artwork.hpp"
#include "commands.hpp"
#include "files.hpp"

namespace gnomon::cli {
namespace {

/// Calls `draw` with each frame number that was asked for, and saves the picture.
void write_frames(const RasterOptions& options, const Image& picture,
                  const std::function<void(double)>& draw) {
  if (!options.frames) {
    draw(options.frame);
    return save_premultiplied(picture, options.out);
  }
  for (int frame = options.frames->first; frame < options.frames->end; ++frame) {
    draw(frame);
    save_premultiplied(picture, frame_path(options.out, frame));
  }
}

void raster_lottie(const RasterOptions& options) {
  const Lottie lottie = load_lottie(options.file);
  const auto marker =
      options.marker.empty() ? std::nullopt : std::optional(lottie.marker(options.marker));
  LottieOverrides overrides(lottie);
  if (options.theme) overrides.set_theme(*options.theme);
  for (const KeypathColor& setting : options.colors) {
    overrides.reset(setting.keypath, LottieProperty::color);  // So that the last one given wins.
    overrides.set_color(setting.keypath, setting.color);
  }
  LottieRasterizer rasterizer(lottie);
  rasterizer.set_overrides(overrides);
  Image picture = picture_for(options.file, lottie.size(), options.size);
  write_frames(options, picture, [&](double frame) {
    rasterizer.draw(view_of(picture), marker ? marker->frame_at(frame) : frame,
                    {.threads = 0, .target_is_unchanged = true});
  });
}

void raster_svg(const RasterOptions& options) {
  const Svg svg = load_svg(options.file);
  if (!options.marker.empty()) throw Error(svg.name() + ": an SVG file has no markers");
  if (options.theme) throw Error(svg.name() + ": an SVG file has no themes");
  std::vector<SvgOverride> overrides;
  overrides.reserve(options.colors.size());
  for (const KeypathColor& setting : options.colors) {
    overrides.push_back({.selector = setting.keypath, .fill = setting.color});
  }
  SvgRasterizer rasterizer(svg);
  rasterizer.set_overrides(overrides);
  Image picture = picture_for(options.file, svg.size(), options.size);
  write_frames(options, picture, [&](double frame) {
    rasterizer.draw(view_of(picture), Seconds(frame / Svg::frame_rate),
                    {.threads = 0, .target_is_unchanged = true});
  });
}

}  // namespace

void raster(const RasterOptions& options) {
  if (is_model_file(options.file) || kind_of(options.file) == FileKind::scene) {
    throw Error(options.file.string() + ": this is not artwork; draw it with 'gnomon render'");
  }
  if (kind_of(options.file) == FileKind::svg) {
    raster_svg(options);
  } else {
    raster_lottie(options);
  }
}

}  // namespace gnomon::cli
