#pragma once

#include <functional>
#include <string>

#include "gnomon/document/scene_file.hpp"

#include "viewer_camera.hpp"

// The viewer's own Dear ImGui windows.
namespace gnomon::cli {

/// Along the bottom: the camera's controls, and time sliders for clips and for a Lottie animation.
/// `camera` is null while there is no scene to look at.
void show_bar(const Document& document, ViewerCamera* camera,
              const std::function<void()>& show_all);

/// These two return false when the user dismisses them.
bool show_progress(const std::string& name, float share);
bool show_problem(const std::string& message);
void show_welcome();

}  // namespace gnomon::cli
