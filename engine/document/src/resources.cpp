#include "resources.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "gnomon/io/image_files.hpp"
#include "gnomon/io/internal/loading.hpp"

#include "descriptions.hpp"
#include "field_reader.hpp"

namespace gnomon::document {
namespace {

using detail::Blueprint;

struct WrittenModel {
  std::string file;
  ModelOptions options;
};

void describe(Fields& field, WrittenModel& entry) {
  field("file", entry.file);
  field("scene", entry.options.scene);
  field("unit", entry.options.unit);
  field("levels_of_detail", entry.options.levels_of_detail);
  enum class Axis { unset, y, z } up = Axis::unset;
  field("up_axis", up, {"default", "y", "z"});
  if (up != Axis::unset) entry.options.up_axis = up == Axis::z ? UpAxis::z : UpAxis::y;
}

bool is_as_loaded(const Blueprint& blueprint) {
  const auto unchanged = [&](const auto& named) {
    return named.handle.revision() <= blueprint.revision;
  };
  return std::ranges::all_of(blueprint.meshes, unchanged) &&
         std::ranges::all_of(blueprint.materials, unchanged) &&
         std::ranges::all_of(blueprint.textures, unchanged) &&
         std::ranges::all_of(blueprint.clips_by_name, unchanged);
}

class ResourceLoader {
 public:
  ResourceLoader(Json file, LoadContext& context) : file_(file), context_(context) {}

  std::vector<ModelFile> run() {
    load_models();
    load_shaders();
    load_table<TextureData>("textures");
    load_table<MaterialData>("materials");
    load_table<MeshData>("meshes");
    load_table<ClipData>("clips");
    return std::move(models_);
  }

 private:
  void load_models() {
    std::set<std::string_view> changed;
    for (const char* table : {"textures", "materials", "meshes", "clips"}) {
      for (const auto& [id, entry] : file_[table].members()) {
        if (entry["changes"]) changed.insert(entry["model"].text());
      }
    }
    for (const auto& [id, json] : file_["models"].members()) {
      const bool will_change = changed.contains(fmt::format("@{}", id));
      const Json entry = json;
      models_.push_back(entry.blame([&] { return load_one_model(entry, will_change); }));
      context_.define(id, models_.back(), entry);
    }
  }

  void load_shaders() {
    for (const auto& [id, json] : file_["shaders"].members()) {
      const Json entry = json;
      FieldReader(context_).check_members(entry, {"file", "source"});
      const auto load = [&] {
        if (entry["source"]) return shader(std::string(entry["source"].text()));
        const std::filesystem::path path = context_.resolve(entry["file"].text());
        context_.charge_file(path);
        return load_shader(path);
      };
      context_.define(id, entry.blame(load), entry);
    }
  }

  /// A model that is loaded already is shared, unless this scene or the program changes it.
  ModelFile load_one_model(Json json, bool will_change) {
    const ModelEntry entry = read_model_entry(json, context_);
    if (!will_change) {
      ModelFile shared = load_model(entry.path, entry.options);
      const bool listed = std::ranges::find(models_, shared) != models_.end();
      if (!listed && is_as_loaded(*detail::ModelFileAccess::snapshot(shared))) return shared;
    }
    detail::LoadProgress progress;
    return detail::load_unshared_model(entry.path, entry.options, progress);
  }

  template <class Data>
  void load_table(std::string_view name) {
    for (const auto& [id, json] : file_[name].members()) {
      const Json entry = json;
      const auto load = [&] { return entry["model"] ? borrow<Data>(entry) : make(entry, Data()); };
      context_.define(id, entry.blame(load), entry);
    }
  }

  template <class Data>
  Resource<Data> borrow(Json entry) {
    FieldReader(context_).check_members(entry, {"model", "name", "changes"});
    const auto file = context_.find_as<ModelFile>(entry["model"]);
    const std::vector<detail::Named<Resource<Data>>>& resources =
        detail::ModelFileAccess::blueprint(file).named<Data>();
    auto& by_name = indices_[&resources];
    for (std::size_t i = by_name.size(); i < resources.size(); ++i) by_name[resources[i].name] = i;
    const auto found = by_name.find(entry["name"].text());
    if (found == by_name.end()) {
      context_.warn(entry, fmt::format("{} no longer has \"{}\"", file.path().filename().string(),
                                       entry["name"].text()));
      return {};
    }
    Resource<Data> resource = resources[found->second].handle;
    if (const Json changes = entry["changes"]) {
      resource.set(*make(changes, std::is_same_v<Data, MaterialData> ? *resource : Data()));
    }
    return resource;
  }

  template <class Data>
  Resource<Data> make(Json entry, Data data) {
    FieldReader(context_).read(entry, data);
    return Resource<Data>(std::move(data));
  }

  Texture make(Json entry, const TextureData& /*blank*/) {
    FieldReader(context_).check_members(entry, {"file", "png", "item", "size"});
    if (entry["item"]) {
      std::array<std::uint16_t, 2> sides{};
      FieldReader(context_).read(entry["size"], sides);
      const Size size{sides[0], sides[1]};
      context_.charge_pixels(size.area());
      return texture(context_.find_item(entry["item"]).pixel_source(size));
    }
    if (entry["png"]) return texture(parse_image(embedded_image(entry["png"].text()), "its image"));
    return load_texture(context_.resolve(entry["file"].text()));
  }

  Json file_;
  LoadContext& context_;
  std::vector<ModelFile> models_;
  std::map<const void*, std::map<std::string_view, std::size_t>> indices_;
};

}  // namespace

ModelEntry read_model_entry(Json json, LoadContext& context) {
  WrittenModel written{.options = {.confine_to = context.options().confine_to,
                                   .limits = context.options().model_limits,
                                   .named_by_scene_file = true}};
  FieldReader(context).read(json, written);
  return {context.resolve(json["file"].text()), written.options};
}

std::vector<ModelFile> load_resources(Json file, LoadContext& context) {
  return ResourceLoader(file, context).run();
}

}  // namespace gnomon::document
