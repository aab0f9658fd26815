#include "gnomon/document/scene_file.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include "gnomon/core/internal/base64.hpp"
#include "gnomon/core/internal/file.hpp"
#include "gnomon/core/internal/json_census.hpp"
#include "gnomon/core/internal/require.hpp"
#include "gnomon/core/log.hpp"
#include "gnomon/io/image_files.hpp"
#include "gnomon/io/internal/loading.hpp"
#include "gnomon/scene/internal/graph.hpp"
#include "gnomon/scene/particles.hpp"

#include "asset_paths.hpp"
#include "component_types.hpp"
#include "descriptions.hpp"
#include "field_reader.hpp"
#include "fonts.hpp"
#include "items.hpp"
#include "nodes.hpp"
#include "resources.hpp"
#include "survey.hpp"
#include "unsaved.hpp"

namespace gnomon {
namespace document {
namespace {

constexpr std::string_view format_name = "gnomon scene";
constexpr std::int64_t format_version = 1;

// JSON holds only UTF-8, so any other string is written as {"@bytes": base64}.
constexpr std::string_view bytes_key = "@bytes";

bool is_utf8(const std::string& text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return true;
  const std::string written = detail::json_text({text});  // It replaces what is not UTF-8.
  return detail::parse_json(detail::LazyBytes(written), {}) == JsonValue{text};
}

void wrap_bytes(JsonValue& json) {
  const auto* text = json.as<std::string>();
  if (text == nullptr || is_utf8(*text)) return;
  json = {JsonValue::Object{{std::string(bytes_key), {detail::encode_base64(*text)}}}};
}

void unwrap_bytes(JsonValue& json) {
  const auto* object = json.as<JsonValue::Object>();
  if (object == nullptr || object->size() != 1 || object->front().key != bytes_key) return;
  if (const auto* text = object->front().value.as<std::string>()) json = {embedded_bytes(*text)};
}

JsonValue save_panorama(const std::shared_ptr<const HdrImage>& panorama,
                        const SaveContext& context) {
  JsonValue entry;
  const auto file = panorama ? detail::file_of(panorama) : context.loaded().missing_panorama;
  if (!panorama || !is_missing(file)) {
    add_member(entry, "file", {context.relative(file)});
    return entry;
  }
  add_member(entry, "size",
             FieldWriter().write(std::array{panorama->size.width, panorama->size.height}));
  add_member(entry, "rgba_floats",
             {detail::encode_base64({reinterpret_cast<const char*>(panorama->pixels.data()),
                                     panorama->pixels.size() * sizeof(Color)})});
  return entry;
}

std::shared_ptr<const HdrImage> load_panorama(Json entry, LoadContext& context) {
  FieldReader(context).check_members(entry, {"file", "size", "rgba_floats"});
  if (entry["file"]) {
    const std::filesystem::path path = context.resolve(entry["file"].text());
    if (!context.misses(path, entry)) return gnomon::load_panorama(path);
    context.assets().missing_panorama = path;
    return nullptr;
  }
  std::array<std::uint16_t, 2> sides{};
  FieldReader(context).read(entry["size"], sides);
  const Size size{sides[0], sides[1]};
  const std::optional<std::string> bytes = detail::decode_base64(entry["rgba_floats"].text());
  if (!bytes || size.empty() || bytes->size() != size.area() * sizeof(Color)) {
    entry["rgba_floats"].fail("must be the base64 of four floats for each pixel of \"size\"");
  }
  const auto image = std::make_shared<HdrImage>(size);
  std::memcpy(static_cast<void*>(image->pixels.data()), bytes->data(), bytes->size());
  return image;
}

bool is_untouched(const Overlay& overlay) {
  const Item root = overlay.root();
  return root.children().empty() && root.content() == Overlay().root().content() &&
         root.options() == ItemOptions();
}

JsonValue save_document(const Scene& scene, const SaveSceneOptions& options, SaveContext& context) {
  options.settings.validate();
  JsonValue file;
  add_member(file, "format", {std::string(format_name)});
  add_member(file, "version", {format_version});
  if (scene.time() > 0s) add_member(file, "time", FieldWriter().write(scene.time()));
  if (options.camera) add_member(file, "camera", context.reference_to(options.camera));
  add_member(file, "settings", context.writer().write(options.settings));
  if (const auto& panorama = options.settings.environment.panorama;
      panorama || !context.loaded().missing_panorama.empty()) {
    add_member(file, "panorama", save_panorama(panorama, context));
  }
  if (options.overlay != nullptr) name_followed_nodes(options.overlay->root(), context);
  add_member(file, "nodes", save_nodes(scene, context));
  if (options.overlay != nullptr && !is_untouched(*options.overlay)) {
    if (JsonValue fonts = save_fonts(*options.overlay, context); fonts != JsonValue())
      add_member(file, "fonts", std::move(fonts));
    add_member(file, "overlay", save_items(*options.overlay, context));
  }
  context.move_tables_to(file);
  warn_of_unsaved_components(scene, context);
  return file;
}

void check_format(Json file) {
  if (!file.is<JsonValue::Object>() || !file["format"].is<std::string>() ||
      file["format"].text() != format_name) {
    throw Error(fmt::format(R"(not a scene file: it lacks "format": "{}")", format_name));
  }
  const std::uint64_t version = file["version"].whole();
  if (version == 0) file["version"].fail("must be at least 1");
  if (version > format_version) {
    throw Error(fmt::format(
        "it is a scene file of version {}, but this release of Gnomon reads up to version {}",
        version, format_version));
  }
}

Document load_document(Json file, LoadContext& context) {
  check_format(file);
  FieldReader(context).check_members(
      file, {"format", "version", "camera", "settings", "panorama", "nodes", "overlay", "models",
             "materials", "shaders", "textures", "meshes", "clips", "data", "time", "fonts"});
  survey(file, context);
  Document document;
  load_fonts(file["fonts"], context);
  const Followers followers = load_items(file["overlay"], document.overlay, context);
  load_resources(file, context);
  Seconds time(0);
  FieldReader(context).read(file["time"], time);
  detail::require_at_least("time", time.count(), 0);
  detail::Graph::of(document.scene.root()).set_time(time);
  FieldReader(context).read(file["settings"], document.settings);
  if (const Json panorama = file["panorama"]) {
    document.settings.environment.panorama =
        panorama.blame([&] { return load_panorama(panorama, context); });
  }
  file["settings"].blame([&] { document.settings.validate(); });
  load_nodes(file["nodes"], document.scene, context);
  find_followed_nodes(followers, context);
  if (file["camera"]) {
    document.camera = context.find_as<Node>(file["camera"]);
    if (!document.camera || !document.camera.has<Camera>()) {
      context.warn(file["camera"], "that node has no camera");
      document.camera = {};
    }
  }
  document.scene.root().set(std::move(context.assets()));
  return document;
}

/// What load_scene would refuse the file for, by its size or that of what it names. Else nothing.
std::string cause_of_refusal(const JsonValue& json, const Scene& scene,
                             const std::filesystem::path& path,
                             const std::filesystem::path& asset_root) {
  try {
    const SceneFileOptions usual{.asset_root = asset_root};
    LoadContext context(path, usual);
    survey(Json(json), context);
    context.charge_nodes(scene.size());
    for (const Node node : scene.nodes_with<Particles>()) context.charge_particles(node);
    return {};
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace
}  // namespace document

void save_scene(const Scene& scene, const std::filesystem::path& path,
                const SaveSceneOptions& options) {
  std::string text;
  std::string refusal;
  try {
    document::SaveContext context(scene, options.overlay, path, options.asset_root);
    detail::JsonValue json = document::save_document(scene, options, context);
    refusal = document::cause_of_refusal(json, scene, path, options.asset_root);
    detail::change_each_value(json, document::wrap_bytes);
    text = json_text(json);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: cannot save: {}", path.string(), detail::printable(error.what())));
  }
  detail::write_file(path, text);
  try {
    const ModelLimits usual;
    detail::read_json(detail::LazyBytes(text), {usual.json_values, usual.nesting, usual.nodes});
  } catch (const Error& error) {
    refusal = error.what();
  }
  if (refusal.empty()) return;
  const bool large = refusal.find("limits.") != std::string::npos;
  warn(fmt::format("{}: it is saved, but {}: {}", path.string(),
                   large ? "loads only with higher limits" : "will not load",
                   detail::printable(refusal)));
}

Document load_scene(const std::filesystem::path& path, const SceneFileOptions& options) {
  try {
    if (!detail::lies_within(path, options.confine_to)) {
      throw Error(detail::outside_of(options.confine_to));
    }
    document::LoadContext context(path, options);
    context.charge_file(path);
    detail::JsonValue json =
        detail::parse_json(detail::LazyBytes::of_file(path), options.model_limits);
    detail::change_each_value(json, document::unwrap_bytes);
    return document::load_document(detail::Json(json), context);
  } catch (const Error& error) {
    if (std::string_view(error.what()).starts_with(path.string() + ": ")) throw;
    throw Error(fmt::format("{}: {}", path.string(), detail::printable(error.what())));
  } catch (const std::bad_alloc&) {
    throw Error(path.string() + ": there is not enough memory to load it");
  }
}

}  // namespace gnomon
