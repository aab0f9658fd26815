#include "commands.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include "gnomon/core/internal/field_walker.hpp"
#include "gnomon/core/internal/png_name.hpp"
#include "gnomon/core/log.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/vector/text.hpp"

#include "command.hpp"
#include "files.hpp"
#include "values.hpp"

namespace gnomon::cli {
namespace {

using enum Option::Count;
using Text = const std::string&;

constexpr int most_frames = 100'000'000;

template <class Value>
Option choice(std::string name, std::string help, std::optional<Value>& target,
              const std::vector<std::pair<std::string, Value>>& choices) {
  std::string words;
  for (const auto& [word, value] : choices) words += (words.empty() ? "" : "|") + word;
  const auto take = [&target, choices, words](Text text) {
    const auto found = std::ranges::find(choices, text, &std::pair<std::string, Value>::first);
    if (found == choices.end()) throw UsageError(fmt::format("'{}' is not {}", text, words));
    target = found->second;
  };
  return {std::move(name), words, std::move(help), take};
}

/// Among the words that the description of RenderSettings has for the enum at `path`.
template <class Enum>
Option setting(std::string name, std::string help, std::optional<Enum>& target,
               std::string_view path) {
  std::vector<std::pair<std::string, Enum>> choices;
  for (const std::string& word : detail::words_of(detail::described(RenderSettings()), path)) {
    choices.emplace_back(word, static_cast<Enum>(choices.size()));
  }
  return choice(std::move(name), std::move(help), target, choices);
}

Option on_off(std::string name, std::string help, std::optional<bool>& target) {
  return choice(std::move(name), std::move(help), target, {{"on", true}, {"off", false}});
}

/// The overlay that --overlay-at and --overlay-shadow describe: the last one named or, when they
/// come before any, the first.
OverlayOptions& current_overlay(PictureOptions& picture) {
  if (picture.overlays.empty()) picture.overlays.emplace_back();
  return picture.overlays.back();
}

void add_group(Command& command, Text group, std::vector<Option> options) {
  for (Option& option : options) {
    option.group = group;
    command.options.push_back(std::move(option));
  }
}

std::vector<Option> look_options(PictureOptions& p) {
  const auto take_background = [&p](Text text) {
    p.environment_as_background = text == "environment";
    if (p.environment_as_background) {
      p.background.reset();
    } else {
      p.background = text == "transparent" ? Color{0, 0, 0, 0} : parse_color(text);
    }
  };
  return {
      {"--size", "WxH", "Pixels; by default 1280x720, or to bench artwork its own size",
       [&p](Text t) { p.size = parse_size(t); }},
      setting("--pipeline", "Forward has 8 lights and no shadows", p.pipeline, "pipeline"),
      {"--ambient", "X", "Scales the light from all around; 0 leaves direct light only",
       [&p](Text t) { p.ambient = parse_number(t, 0, 1e9); }},
      {"--environment", "HDR", "A panorama to light the scene instead of the sky",
       [&p](Text t) { p.environment = t; }},
      {"--background", "RRGGBB|transparent|environment",
       "What shows where there is nothing; dark grey by default", take_background},
      {"--exposure", "STOPS", "Brighter or darker than metered",
       [&p](Text t) { p.exposure = parse_number(t, -30, 30); }},
      setting("--tonemap", "'none' also turns off exposure, bloom and dither", p.tone_mapper,
              "tone_mapper"),
      setting("--aa", "Anti-aliasing", p.anti_aliasing, "anti_aliasing"),
      {"--render-scale", "X", "Draws the scene at 0.25 to 1 of the size; overlays stay sharp",
       [&p](Text t) { p.render_scale = parse_number(t, 0.25, 1); }},
      on_off("--ssao", "Ambient occlusion", p.ambient_occlusion),
      on_off("--indirect", "Bounced light and reflections; on for a model, except in bench",
             p.indirect_light),
      setting("--view", "What the picture shows", p.view, "view"),
      {"--device", "N|NAME", "The GPU to draw with when there is no window",
       [&p](Text t) { p.device = t; }},
      {"--camera", "NAME", "A camera's name or path; by default the first",
       [&p](Text t) { p.camera = t; }},
      {"--clip", "NAME", "The clip to play; by default the first", [&p](Text t) { p.clip = t; }},
      {"--variant", "NAME", "A glTF material variant", [&p](Text t) { p.variant = t; }},
      {"--scalars", "NAME", "Colours a cloud or a mesh by these scalars; 'info' lists them",
       [&p](Text t) { p.scalars = t; }},
      {"--eye-dome", "X", "Shades a cloud by its depths; 1 suits most scans",
       [&p](Text t) { p.eye_dome = parse_number(t, 0, 100); }},
      {"--time", "SECONDS", "How far clips, particles and overlays have played",
       [&p](Text t) { p.time = parse_number(t, 0, 1e9); }}};
}

std::vector<Option> shadow_options(PictureOptions& p) {
  return {on_off("--shadows", "Whether lights cast shadows", p.shadows),
          {"--shadow-res", "N",
           "Texels a side for each cascade, spot map and point-light face; 2048 by default",
           [&p](Text t) {
             p.shadow_resolution = parse_integer(t, min_shadow_resolution, max_shadow_resolution);
           }},
          {"--cascades", "N", "For each directional light, 1 to 8; 4 by default",
           [&p](Text t) { p.cascades = parse_integer(t, 1, max_cascades); }},
          setting("--shadow-fit", "Tight is sharper, but crawls when the camera moves",
                  p.shadow_fit, "shadows.fit"),
          setting("--shadow-filter", "Soft shadows harden towards contact", p.shadow_filter,
                  "shadows.filter"),
          {"--bias", "X", "Sets bias and normal_bias of every light; 1 is automatic",
           [&p](Text t) { p.bias = parse_number(t, 0, 1e6); }}};
}

std::vector<Option> overlay_options(PictureOptions& p) {
  const auto take_file = [&p](Text text) {
    if (!current_overlay(p).file.empty()) p.overlays.emplace_back();
    p.overlays.back().file = text;
  };
  return {{"--overlay", "ARTWORK", "Lottie or SVG to draw over the scene; repeatable", take_file},
          {"--overlay-at", "X,Y[,W,H]", "Top left corner and size of the overlay before it",
           [&p](Text t) { parse_placement(t, current_overlay(p)); }},
          {"--overlay-shadow", "ANGLE,DISTANCE,SOFTNESS",
           "A black shadow under that overlay: degrees (0 is up, 90 right), pixels, pixels",
           [&p](Text t) { current_overlay(p).shadow = parse_shadow(t); }}};
}

Option confinement(std::filesystem::path& folder) {
  return {"--confine-to", "FOLDER", "Where a model's or a scene's files may lie",
          [&folder](Text t) { folder = t; }};
}

Option asset_root(std::filesystem::path& folder) {
  return {"--asset-root", "FOLDER", "Where a scene file's assets:// paths start",
          [&folder](Text t) { folder = t; }};
}

/// The fonts are loaded as they are named, before any file that needs them.
Option fonts() {
  return {"--font", "FILE", "Adds a TTF, OTF or WOFF font for artwork and text; repeatable",
          [](Text t) { load_font(t); }};
}

void add_picture_options(Command& command, PictureOptions& picture) {
  command.options.push_back(confinement(picture.confine_to));
  command.options.push_back(asset_root(picture.asset_root));
  command.options.push_back(fonts());
  command.options.push_back({"--compress-textures", "", "Block-compress a model's maps as it loads",
                             [&picture](Text /*t*/) { picture.compress_textures = true; }});
  add_group(command, "Picture", look_options(picture));
  add_group(command, "Shadows", shadow_options(picture));
  add_group(command, "Overlays", overlay_options(picture));
}

void check_overlays(const PictureOptions& picture) {
  if (!picture.overlays.empty() && picture.overlays.back().file.empty()) {
    throw UsageError("--overlay-at and --overlay-shadow need an --overlay");
  }
}

void check_sequence(const std::optional<FrameRange>& frames, Text out) {
  if (frames && !is_frame_pattern(out)) {
    throw UsageError("--frames needs a place for the number in --out, as in frame%04d.png");
  }
  if (!frames && is_frame_pattern(out)) {
    throw UsageError("--out has a place for a frame's number, which needs --frames A:B");
  }
}

Text png_name(Text name) {
  try {
    detail::check_png_name(name);
  } catch (const Error& error) {
    throw UsageError(error.what());
  }
  return name;
}

/// A warning and not an error, so that one script can time scenes and artwork alike.
void warn_of_idle_options(const Given& given, bool artwork) {
  const Given for_both{"FILE", "--size", "--out", "--font"};
  for (Text name : given) {
    if (!for_both.contains(name) && (name == "--threads") != artwork) {
      warn(fmt::format("{} has no effect on {}", name, artwork ? "artwork" : "a scene"));
    }
  }
}

Command view_command() {
  const auto o = std::make_shared<ViewOptions>();
  Command command{
      "view",
      "Open models, scenes and artwork in a window with the debug panel",
      {{"FILE", "", "Models, a scene file, artwork, an .hdr panorama",
        [o](Text t) { o->files.emplace_back(t); }, any},
       {"--frames", "N", "Run N frames without a window",
        [o](Text t) { o->frames = parse_integer(t, 1, most_frames); }},
       {"--screenshot", "PNG", "Run without a window, and save the last frame with the panel",
        [o](Text t) { o->screenshot = png_name(t); }}},
      [o](const Given&) {
        check_overlays(o->picture);
        view(*o);
      }};
  add_picture_options(command, o->picture);
  return command;
}

Command render_command() {
  const auto o = std::make_shared<RenderOptions>();
  Command command{
      "render",
      "Draw a model or a scene file to a PNG",
      {{"SCENE", "", "A model or a scene file", [o](Text t) { o->file = t; }, required},
       {"--out", "PNG", "The file to write", [o](Text t) { o->out = png_name(t); }, required},
       {"--frames", "A:B", "A sequence, B excluded; --out holds %04d",
        [o](Text t) { o->frames = parse_frame_range(t); }},
       {"--fps", "N", "Frames a second of the sequence; 60 by default",
        [o](Text t) { o->fps = parse_number(t, 0.001, 1e6); }}},
      [o](const Given& given) {
        check_overlays(o->picture);
        check_sequence(o->frames, o->out);
        if (given.contains("--fps") && !o->frames) throw UsageError("--fps needs --frames");
        render(*o);
      }};
  add_picture_options(command, o->picture);
  return command;
}

Command raster_command() {
  const auto o = std::make_shared<RasterOptions>();
  return {"raster",
          "Draw Lottie or SVG to a PNG, without OpenGL",
          {{"ARTWORK", "", "Lottie or SVG", [o](Text t) { o->file = t; }, required},
           {"--out", "PNG", "The file to write", [o](Text t) { o->out = png_name(t); }, required},
           {"--size", "WxH", "Pixels; by default the artwork's own size",
            [o](Text t) { o->size = parse_size(t); }},
           {"--frame", "N",
            "From the in-point or the marker's start, or an SVG's 60 a second; fractions allowed",
            [o](Text t) { o->frame = parse_number(t, -1e15, 1e15); }},
           {"--frames", "A:B", "A sequence, B excluded; --out holds %04d",
            [o](Text t) { o->frames = parse_frame_range(t); }},
           {"--marker", "NAME", "Count frames within this marker", [o](Text t) { o->marker = t; }},
           {"--theme", "ID", "A theme of a dotLottie file", [o](Text t) { o->theme = t; }},
           {"--set", "KEYPATH=RRGGBB",
            "Override a colour, or the fill of an SVG's #id or .class; repeatable",
            [o](Text t) { o->colors.push_back(parse_keypath_color(t)); }},
           fonts()},
          [o](const Given& given) {
            if (given.contains("--frame") && o->frames)
              throw UsageError("give --frame or --frames, not both");
            check_sequence(o->frames, o->out);
            raster(*o);
          }};
}

Command info_command() {
  const auto o = std::make_shared<InfoOptions>();
  return {"info",
          "List what a file holds, and what in it is unsupported",
          {{"FILE", "", "A model, a scene file or artwork", [o](Text t) { o->file = t; }, required},
           {"--json", "", "Print JSON", [o](Text) { o->json = true; }},
           confinement(o->confine_to),
           asset_root(o->asset_root),
           fonts()},
          [o](const Given&) { info(*o); }};
}

Command bench_command() {
  const auto o = std::make_shared<BenchOptions>();
  Command command{
      "bench",
      "Time frames and print one line of JSON",
      {{"FILE", "", "A model, a scene file or artwork", [o](Text t) { o->file = t; }, required},
       {"--frames", "N", "How many frames of a scene to time; 100 by default",
        [o](Text t) { o->frames = parse_integer(t, 1, most_frames); }},
       {"--threads", "N", "For artwork; by default one for each core",
        [o](Text t) { o->threads = parse_integer(t, 1, 256); }},
       {"--passes", "", "Also time each pass of a scene, waiting for the GPU after each",
        [o](Text /*t*/) { o->passes = true; }},
       {"--out", "PNG", "Save the last frame", [o](Text t) { o->out = png_name(t); }}},
      [o](const Given& given) {
        check_overlays(o->picture);
        warn_of_idle_options(given, is_artwork(o->file));
        is_artwork(o->file) ? bench_artwork(*o) : bench_scene(*o);
      }};
  add_picture_options(command, o->picture);
  return command;
}

}  // namespace

std::vector<Command> commands() {
  return {view_command(), render_command(), raster_command(), info_command(), bench_command()};
}

}  // namespace gnomon::cli
