#pragma once

#include <filesystem>
#include <vector>

#include "gnomon/document/scene_file.hpp"

#include "options.hpp"

// The steps from a loaded file to a picture, which `render`, `bench` and `view` share.
namespace gnomon::cli {

inline constexpr Size default_picture_size{1280, 720};

/// The models, each playing its first clip on a loop, with all their lights casting shadows.
Document document_of(const std::vector<ModelFile>& models);

RenderSettings with_options(RenderSettings settings, const PictureOptions& options);
/// Applies --clip, --variant, --scalars and --camera. The camera is false if the document has none.
/// Errors name `file`.
void choose_clip_and_camera(Document& document, const PictureOptions& options,
                            const std::filesystem::path& file);

/// Moves time on to `time`: in small steps if there are particles, so that they leave trails.
void advance_to(Scene& scene, Seconds time);

/// Adds a camera that has all of the scene in a picture of this shape.
Node add_framing_camera(Scene& scene, Size picture);
/// Moves the near plane in step with the distance to what the camera looks at.
void fit_near_plane(Node camera, double distance);

/// A Lottie animation plays on a loop.
Item add_artwork(Overlay& overlay, const std::filesystem::path& file, const ItemOptions& options);
void add_overlays(Overlay& overlay, const PictureOptions& options);
/// The overlay's items that show an animation.
std::vector<Player> players_in(const Overlay& overlay);

/// Adds a sun that shines over the camera's left shoulder, unless there is a light or a panorama.
void add_sun_if_dark(Scene& scene, Node camera, const PictureOptions& options);
/// Applies --bias, and lets --shadow-res and --cascades overrule what single lights ask for.
void apply_to_lights(const Scene& scene, const PictureOptions& options);

}  // namespace gnomon::cli
