#include "viewer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "gnomon/core/log.hpp"
#include "gnomon/io/image_files.hpp"

#include "files.hpp"
#include "staging.hpp"
#include "viewer_bar.hpp"

namespace gnomon::cli {
namespace {

AppOptions app_options(const ViewOptions& options) {
  // A mistyped name should not have to wait for a window.
  for (const std::filesystem::path& file : options.files) {
    std::error_code error;
    if (std::filesystem::canonical(file, error).empty()) {
      throw Error(fmt::format("{}: {}", file.string(), error.message()));
    }
  }
  return {.size = options.picture.size.value_or(default_picture_size),
          .settings = with_options({}, options.picture),
          .frames = options.frames,
          .screenshot = options.screenshot,
          .device = options.picture.device};
}

/// Beside the first file, under its name.
std::filesystem::path scene_file_for(const Viewer::Files& files) {
  if (files.empty()) return DebugPanelOptions().scene_file;
  return std::filesystem::path(files.front()).replace_extension(".gnomon");
}

Viewer::Files of_kinds(Viewer::Files files, std::initializer_list<FileKind> kinds) {
  std::erase_if(files, [&](const auto& file) { return !std::ranges::count(kinds, kind_of(file)); });
  return files;
}

}  // namespace

Viewer::Viewer(const ViewOptions& options)
    : options_(options.picture),
      app_(app_options(options)),
      panel_(app_.attach<DebugPanel>(
          {.scene_file = scene_file_for(options.files), .asset_root = options_.asset_root})),
      camera_(document_.scene, {}, app_.target().size) {
  constexpr std::size_t bytes_a_frame = 16U << 20U;  // So that a large model does not freeze it.
  if (app_.window() != nullptr) app_.renderer().set_upload_limit(bytes_a_frame);
  open(options.files);
  add_overlays(document_.overlay, options_);
  document_.overlay.update(Seconds(options_.time));
  from_command_line_ = !loading_.empty();
}

void Viewer::run_frame(const Frame& frame) {
  try {
    if (const Files dropped = app_.input().dropped_files(); !dropped.empty()) {
      from_command_line_ = false;
      problem_.clear();
      open(dropped);
    }
    finish_loading();
  } catch (const Error& error) {
    if (from_command_line_) throw;
    warn(error.what());
    problem_ = error.what();
  }
  const ReloadTargets also{.overlay = &document_.overlay, .renderer = &app_.renderer()};
  for (const Reload& reload : hot_reload_.update(document_.scene, also)) {
    problem_ = reload.error;
  }

  show_controls(frame);
  camera_.update(app_.input(), frame);
  lay_out_artwork(frame);
  app_.draw(document_.scene, camera_.node(), document_.overlay);
}

void Viewer::open(const Files& files) {
  const Files scenes = of_kinds(files, {FileKind::scene});
  const Files models = of_kinds(files, {FileKind::model});
  if (!scenes.empty() && scenes.size() + models.size() > 1) {
    throw Error(fmt::format("{}: a scene file opens without other scenes or models",
                            scenes.front().string()));
  }
  for (const std::filesystem::path& file : of_kinds(files, {FileKind::panorama})) {
    app_.renderer().edit([&](RenderSettings& settings) {
      settings.environment.panorama = load_panorama(file);
      settings.environment.visible = !options_.background;
    });
    options_.environment = file;
    options_.environment_as_background = !options_.background;
  }
  if (!scenes.empty()) {
    show(load_scene(scenes.front(),
                    {.confine_to = options_.confine_to, .asset_root = options_.asset_root}),
         scenes.front());
    loading_.clear();
  }
  if (!models.empty()) {
    loading_files_ = models;
    loading_.clear();
    const ModelOptions reading{.confine_to = options_.confine_to,
                               .compress_textures = options_.compress_textures};
    for (const std::filesystem::path& file : models) loading_.emplace_back(file, reading);
  }
  open_artwork(of_kinds(files, {FileKind::lottie, FileKind::svg}));
}

void Viewer::open_artwork(const Files& files) {
  if (files.empty()) return;
  const auto remove = [](const std::vector<Item>& items) {
    for (const Item& item : items) {
      if (item) item.remove();
    }
  };
  std::vector<Item> items;
  try {
    for (const auto& file : files) items.push_back(add_artwork(document_.overlay, file, {}));
  } catch (const Error&) {
    remove(items);
    throw;
  }
  remove(std::exchange(artwork_, std::move(items)));
}

/// In a grid: of small cells in a corner over a scene, and otherwise filling the window.
void Viewer::lay_out_artwork(const Frame& frame) const {
  constexpr float margin = 16;
  const auto count = static_cast<float>(artwork_.size());
  const float columns = std::ceil(std::sqrt(count));
  const Vec2 grid(columns, std::ceil(count / columns));
  const Vec2 room = frame.logical_size() - (panel_.visible() ? Vec2(360, 56) : Vec2(0)) - margin;
  Vec2 cell = room / grid;
  if (has_scene_ || !loading_.empty()) cell = Vec2(std::min({cell.x, cell.y, 240.0F}));
  if (!(cell.x > margin && cell.y > margin)) return;

  for (std::size_t i = 0; i < artwork_.size(); ++i) {
    if (!artwork_[i]) continue;
    const Vec2 place(std::fmod(i, columns), std::floor(i / columns));
    artwork_[i].position().set(place * cell + margin);
    artwork_[i].size().set(cell - margin);
  }
}

/// Without a window it waits, so that the picture does not depend on how long loading takes.
void Viewer::finish_loading() {
  if (loading_.empty()) return;
  if (app_.window() != nullptr && !std::ranges::all_of(loading_, &ModelLoad::ready)) return;
  std::vector<ModelFile> models;
  for (const ModelLoad& load : std::exchange(loading_, {})) models.push_back(load.get());
  show(document_of(models), loading_files_.front());
  from_command_line_ = false;
}

void Viewer::show(Document document, const std::filesystem::path& file) {
  const bool scene_file = kind_of(file) == FileKind::scene;
  choose_clip_and_camera(document, from_command_line_ ? options_ : PictureOptions(), file);
  advance_to(document.scene, Seconds(from_command_line_ ? options_.time : 0));
  ViewerCamera camera(document.scene, document.camera, app_.target().size);
  if (!scene_file) add_sun_if_dark(document.scene, camera.node(), options_);
  apply_to_lights(document.scene, options_);
  app_.renderer().set_settings(with_options(document.settings, options_));

  if (!scene_file) document.overlay = std::move(document_.overlay);
  document_ = std::move(document);
  camera_ = std::move(camera);
  has_scene_ = true;
  if (Window* window = app_.window()) window->set_title(file.filename().string() + " – Gnomon");
}

void Viewer::show_controls(const Frame& frame) {
  const Node selected = panel_.selected();
  const Node subject = selected && !bounds(selected).empty() ? selected : document_.scene.root();
  if (app_.input().pressed(Key::f)) camera_.show_all_of(subject, frame);
  if (panel_.visible()) {
    show_bar(document_, has_scene_ ? &camera_ : nullptr,
             [&] { camera_.show_all_of(subject, frame); });
  }

  if (!loading_.empty()) {
    float done = 0;
    for (const ModelLoad& load : loading_) done += load.progress() / loading_.size();
    if (!show_progress(loading_files_.front().filename().string(), done)) loading_.clear();
  } else if (!problem_.empty()) {
    if (!show_problem(problem_)) problem_.clear();
  } else if (!has_scene_ && document_.overlay.root().children().empty()) {
    show_welcome();
  }
}

}  // namespace gnomon::cli
