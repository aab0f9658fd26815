#include "survey.hpp"

#include "gnomon/core/internal/image_size.hpp"
#include "gnomon/io/internal/loading.hpp"

#include "asset_paths.hpp"
#include "resources.hpp"

namespace gnomon::document {
namespace {

class Survey {
 public:
  explicit Survey(LoadContext& context) : context_(context) {}

  /// `entry` may have a "file", a "png" or "data". A file or data that comes again is shared.
  void add_image(Json entry) {
    entry.blame([&] {
      const std::string_view data = entry["data"].text("");
      if (!data.empty() && !data_.insert(data).second) return;
      if (const auto png = data.empty() ? entry["png"].text("") : context_.find_data(data);
          !png.empty()) {
        const std::string bytes = embedded_bytes(png);
        context_.charge_pixels(detail::image_size(detail::LazyBytes(bytes), "its image").area());
      } else if (entry["file"]) {
        const std::filesystem::path path = context_.resolve(entry["file"].text());
        if (!images_.insert(path).second || is_missing(path)) return;
        context_.charge_file(path);
        context_.charge_pixels(
            detail::image_size(detail::LazyBytes::of_file(path), path.string()).area());
      }
    });
  }

  void add_item(Json item) {
    if (item["artwork"]["type"].text("") == "picture") add_image(item["artwork"]);
    const Json children = item["children"];
    children.blame([&] { context_.charge_nodes(children.size()); });
    for (const Json child : children.items()) add_item(child);
  }

  void add_model(Json json) {
    json.blame([&] {
      const ModelEntry entry = read_model_entry(json, context_);
      if (is_missing(entry.path)) return;
      const detail::ModelCost cost = detail::measure_model(entry.path, entry.options);
      if (!cost.missing_buffer.empty()) context_.note_need(entry.path, cost.missing_buffer);
      context_.charge_file_bytes(cost.file_bytes);
      context_.charge_unpacked(cost.unpacked_bytes + cost.nodes * sizeof(detail::Blueprint::Part));
      context_.charge_pixels(cost.image_pixels);
    });
  }

  /// On the GPU even an empty morph target has offsets for each vertex.
  void add_mesh(Json mesh) {
    const std::uint64_t offsets = mesh["positions"].size() * mesh["morph_targets"].size();
    mesh.blame([&] { context_.charge_unpacked(offsets * 2 * sizeof(Vec3)); });
  }

 private:
  LoadContext& context_;
  std::set<std::filesystem::path> images_;
  std::set<std::string_view> data_;
};

}  // namespace

void survey(Json file, LoadContext& context) {
  context.define_data(file["data"]);
  Survey found(context);
  found.add_item(file["overlay"]);
  found.add_image(file["panorama"]);
  for (const auto& [id, model] : file["models"].members()) found.add_model(model);
  for (const auto& [id, texture] : file["textures"].members()) {
    found.add_image(texture["model"] ? texture["changes"] : texture);
  }
  for (const auto& [id, mesh] : file["meshes"].members()) {
    found.add_mesh(mesh["model"] ? mesh["changes"] : mesh);
  }
}

}  // namespace gnomon::document
