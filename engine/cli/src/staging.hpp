#pragma once

#include <filesystem>
#include <string_view>

#include "gnomon/overlay/overlay.hpp"
#include "gnomon/render/settings.hpp"
#include "gnomon/scene/scene.hpp"

#include "options.hpp"

// The steps from a loaded file to a picture, which `render`, `bench` and `view` share.
namespace gnomon::cli {

RenderSettings with_options(RenderSettings settings, const PictureOptions& options);

/// Plays the clip of that name, or the first, on a loop. Throws if a named one is missing.
void start_clip(Node model, std::string_view name);

/// The camera of that name or path, or the first. False if there is none and none was named.
Node find_camera(const Scene& scene, std::string_view name);
/// Adds a camera that has all of the scene in a picture of this shape.
Node add_framing_camera(Scene& scene, Size picture);
/// Moves the near plane in step with the distance to what the camera looks at.
void fit_near_plane(Node camera, double distance);

/// A Lottie animation plays on a loop.
Item add_artwork(Overlay& overlay, const std::filesystem::path& file, const ItemOptions& options);
void add_overlays(Overlay& overlay, const PictureOptions& options);
/// The overlay's items that show an animation.
std::vector<Player> players_in(const Overlay& overlay);

void cast_shadows_from_all_lights(Node model);
/// Adds a sun that shines over the camera's left shoulder, unless there is a light already.
Node add_sun_if_dark(Scene& scene, Node camera);
void apply_bias(const Scene& scene, const PictureOptions& options);

}  // namespace gnomon::cli
