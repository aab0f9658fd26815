#include "resources.hpp"

#include <algorithm>

#include <fmt/format.h>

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
  field("compress_textures", entry.options.compress_textures);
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

  void run() {
    load_models();
    load_shaders();
    load_table<TextureData>("textures");
    load_table<MaterialData>("materials");
    load_table<MeshData>("meshes");
    load_table<ClipData>("clips");
    flatten_missing_normal_maps();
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
      const std::string_view name = id;
      models_.push_back(entry.blame([&] { return load_one_model(name, entry, will_change); }));
      context_.define(id, models_.back(), entry);
    }
  }

  void load_shaders() {
    for (const auto& [id, json] : file_["shaders"].members()) {
      const Json entry = json;
      FieldReader(context_).check_members(entry, {"file", "source"});
      const std::string reference = fmt::format("@{}", id);
      const auto load = [&] {
        if (entry["source"]) return shader(std::string(entry["source"].text()));
        const std::filesystem::path path = context_.resolve(entry["file"].text());
        if (context_.misses(path, entry)) return stand_in(blank_shader(reference), {.file = path});
        context_.charge_file(path);
        return load_shader(path);
      };
      context_.define(id, entry.blame(load), entry);
    }
  }

  Shader blank_shader(std::string_view reference) const {
    const auto lists_it = [&](const char* list) {
      return std::ranges::any_of(file_["settings"][list].items(),
                                 [&](Json use) { return use["shader"].text("") == reference; });
    };
    const bool effect = lists_it("effects") || lists_it("hdr_effects");
    return shader(effect ? "vec4 effect(vec2 uv) { return scene_color(uv); }"
                         : "void surface(inout Surface s) {}");
  }

  template <class Data>
  Resource<Data> stand_in(Resource<Data> blank, LoadedAssets::Missing missing) {
    missing.revision = blank.revision();
    context_.assets().missing_resources[blank.id()] = std::move(missing);
    return blank;
  }

  /// White leaves a material's factors as they are, but would tilt its normals.
  void flatten_missing_normal_maps() {
    auto& missing = context_.assets().missing_resources;
    for (const Material& material : materials_) {
      for (const Texture& normals :
           {material->normal_map.texture, material->clearcoat_normal_map.texture}) {
        if (!missing.contains(normals.id())) continue;
        normals.set({Image({1, 1}, {128, 128, 255, 255})});
        missing[normals.id()].revision = normals.revision();
      }
    }
  }

  /// A model that is loaded already is shared, unless this scene or the program changes it.
  ModelFile load_one_model(std::string_view id, Json json, bool will_change) {
    const ModelEntry entry = read_model_entry(json, context_);
    if (context_.misses(entry.path, json)) {
      if (!stand_ins_) stand_ins_.emplace(file_);
      return context_.assets().missing_models.emplace_back(
          stand_ins_->make(id, entry.path, entry.options));
    }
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
      const Resource<Data> resource = entry.blame(load);
      context_.define(id, resource, entry);
      if constexpr (std::is_same_v<Data, MaterialData>) {
        if (resource) materials_.push_back(resource);
      }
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
      constexpr bool partial = std::is_same_v<Data, MaterialData>;
      resource.set(*make(changes, partial ? *resource : Data()));
      for (const auto& [key, value] : changes.members()) {
        if (!partial || !context_.assets().is_missing(file)) break;
        context_.assets().material_changes[resource.id()].emplace_back(key);
      }
    }
    return resource;
  }

  template <class Data>
  Resource<Data> make(Json entry, Data data) {
    FieldReader(context_).read(entry, data);
    return Resource<Data>(std::move(data));
  }

  Texture make(Json entry, const TextureData& /*blank*/) {
    FieldReader(context_).check_members(entry, {"file", "png", "item", "size", "compression"});
    const auto blank = [] { return texture(Image({1, 1}, {255, 255, 255, 255})); };
    if (entry["item"]) {
      std::array<std::uint16_t, 2> sides{};
      FieldReader(context_).read(entry["size"], sides);
      const Size size{sides[0], sides[1]};
      context_.charge_pixels(size.area());
      const Item item = context_.find_item(entry["item"]);
      if (context_.assets().artwork_of(item) != nullptr)
        return stand_in(blank(), {.item = item, .size = size});
      return texture(item.pixel_source(size));
    }
    if (entry["png"]) return texture(parse_image(embedded_bytes(entry["png"].text()), "its image"));
    const std::filesystem::path path = context_.resolve(entry["file"].text());
    const auto number = std::ranges::find(compression_names, entry["compression"].text("none")) -
                        compression_names.begin();
    if (number == std::ssize(compression_names))
      entry["compression"].fail("must be none, color, data or normals");
    const auto compression = static_cast<Compression>(number);
    if (!context_.misses(path, entry)) return load_texture(path, compression);
    return stand_in(blank(), {.file = path, .compression = compression});
  }

  Json file_;
  LoadContext& context_;
  std::vector<ModelFile>& models_ = context_.assets().models;
  std::vector<Material> materials_;
  std::optional<StandInModels> stand_ins_;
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

void load_resources(Json file, LoadContext& context) { ResourceLoader(file, context).run(); }

}  // namespace gnomon::document
