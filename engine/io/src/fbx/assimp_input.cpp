#include "fbx/assimp_input.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace gnomon::io::fbx {
namespace {

using Indices = std::vector<std::int32_t>;

Indices indices_in(const Record& record, Import& import) {
  Indices indices;
  for (const double number : record.array(import)) {
    if (!(std::abs(number) < INT32_MAX)) record.fail("an index is out of range");
    indices.push_back(static_cast<std::int32_t>(number));
  }
  return indices;
}

std::vector<double> floats_in(const Record& record, Import& import) {
  std::vector<double> numbers = record.array(import);
  for (double& number : numbers) number = narrowed(number);
  return numbers;
}

class CheckedFile {
 public:
  CheckedFile(const Object& object, Geometry& geometry, Import& import)
      : object_(object), record_(*object.record), geometry_(geometry), import_(import) {}

  std::string run() {
    std::vector<double> positions = read_positions();
    read_corners();
    if (corners_.empty()) return "";
    out_.open("FBXHeaderExtension");
    out_.add("FBXVersion", 7500);
    out_.close();
    out_.open("Objects");
    model_ = add_plain("Model", 0, "Mesh", 0);
    const std::int64_t mesh = open("Geometry", 0, "Mesh", model_);
    out_.add("Vertices", std::exchange(positions, {}));
    out_.add("PolygonVertexIndex", corners_);
    add_layers();
    out_.close();
    for (const std::int32_t slot : slots_) add_plain("Material", slot, "", model_);
    for (const Object* deformer : object_.all("Deformer")) {
      if (deformer->subkind() == "Skin") {
        if (geometry_.joint_from_mesh.empty()) add_skin(*deformer, mesh);
      } else if (deformer->subkind() == "BlendShape") {
        add_blend_shape(*deformer, mesh);
      } else {
        import_.warn(fmt::format("the deformer {:.40} is not supported", deformer->subkind()));
      }
    }
    out_.close();
    out_.open("Connections");
    for (const auto& [source, owner] : links_) out_.add("C", "OO", source, owner);
    out_.close();
    return out_.finish();
  }

 private:
  std::int64_t open(std::string_view kind, std::size_t number, std::string_view subkind,
                    std::int64_t owner) {
    const auto id = static_cast<std::int64_t>(links_.size() + 1);
    links_.emplace_back(id, owner);
    out_.open(kind, id, fmt::format("{}{}\1{}", number, '\0', kind), subkind);
    out_.add("Version", 100);
    return id;
  }

  std::int64_t add_plain(std::string_view kind, std::size_t number, std::string_view subkind,
                         std::int64_t owner) {
    const std::int64_t id = open(kind, number, subkind, owner);
    out_.close();
    return id;
  }

  /// Assimp reads floats.
  std::vector<double> read_positions() {
    std::vector<double> numbers = record_["Vertices"].array(import_);
    if (numbers.size() % 3 != 0) record_["Vertices"].fail("it ends in the middle of a vertex");
    vertex_count_ = numbers.size() / 3;
    const auto is_skin = [](const Object* deformer) { return deformer->subkind() == "Skin"; };
    if (std::ranges::none_of(object_.all("Deformer"), is_skin)) {
      geometry_.origin = origin_among(vertex_count_, [&](std::size_t i) {
        return DVec3(numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]);
      });
    }
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      numbers[i] = narrowed(numbers[i] - geometry_.origin[static_cast<int>(i % 3)]);
    }
    return numbers;
  }

  /// The last index of each face has its bits inverted.
  void read_corners() {
    const Record& list = record_["PolygonVertexIndex"];
    corners_ = indices_in(list, import_);
    if (!corners_.empty() && corners_.back() >= 0) corners_.back() = ~corners_.back();
    uses_.resize(vertex_count_);
    for (const std::int32_t corner : corners_) {
      const std::size_t vertex = corner < 0 ? ~corner : corner;
      if (vertex >= vertex_count_)
        list.fail(fmt::format("it uses vertex {}, but there are {}", vertex, vertex_count_));
      ++uses_[vertex];
    }
    import_.expect_bytes(corners_.size() * 64);
  }

  /// The item of each corner, however the layer maps them. Assimp knows only some of the ways.
  /// `count` stands for one that the layer lacks.
  Indices items_by_corner(const Record& layer, const Record& index_list, std::size_t count) {
    const std::string_view mapping = layer["MappingInformationType"].text();
    const bool is_direct = layer["ReferenceInformationType"].text() == "Direct" || !index_list;
    const Indices indices = indices_in(index_list, import_);
    Indices items;
    for (std::size_t corner = 0, face = 0; corner < corners_.size();
         face += corners_[corner++] < 0 ? 1 : 0) {
      std::size_t item = mapping == "ByPolygonVertex" ? corner : mapping == "ByPolygon" ? face : 0;
      if (mapping.starts_with("ByVert") || mapping == "ByControlPoint")
        item = std::max(corners_[corner], ~corners_[corner]);
      if (!is_direct)
        item = item < indices.size() ? static_cast<std::size_t>(indices[item]) : count;
      items.push_back(static_cast<std::int32_t>(std::min(item, count)));
    }
    return items;
  }

  void open_layer(std::string_view name, std::string_view mapping) {
    const auto number = static_cast<std::int32_t>(
        std::ranges::count(layers_, name, &decltype(layers_)::value_type::first));
    layers_.emplace_back(name, number);
    out_.open(name, number);
    out_.add("MappingInformationType", mapping);
    out_.add("ReferenceInformationType", "IndexToDirect");
  }

  /// Returns whether it has any items.
  bool add_attribute(const Record& layer, std::string_view values, std::string_view indices,
                     std::size_t width, double missing) {
    std::vector<double> numbers = floats_in(layer[values], import_);
    const std::size_t count = numbers.size() / width;
    // Blender writes white for a colour attribute that was never painted.
    const bool is_white =
        values == "Colors" && std::ranges::all_of(numbers, [](double n) { return n > 0.999; });
    if (count == 0 || is_white) return false;
    numbers.resize(count * width);
    numbers.resize((count + 1) * width, missing);
    open_layer(layer.name, "ByPolygonVertex");
    out_.add(values, numbers);
    out_.add(indices, items_by_corner(layer, layer[indices], count));
    out_.close();
    return true;
  }

  void add_materials(const Record& layer) {
    constexpr std::size_t most_slots = 1U << 16U;
    Record by_index{.children = {layer["MappingInformationType"]}};
    const Indices items = items_by_corner(by_index, layer["Materials"], most_slots);
    Indices by_face;
    for (std::size_t corner = 0; corner < corners_.size(); ++corner) {
      if (corners_[corner] < 0)
        by_face.push_back(!layer["Materials"] || items[corner] == most_slots ? 0 : items[corner]);
    }
    slots_.insert(by_face.begin(), by_face.end());
    const Indices used(slots_.begin(), slots_.end());
    for (std::int32_t& slot : by_face)
      slot = static_cast<std::int32_t>(std::ranges::lower_bound(used, slot) - used.begin());
    import_.charge(used.size() *
                   (by_face.size() / 16 + 1024));  // Assimp passes over all faces for each.
    open_layer("LayerElementMaterial", "ByPolygon");
    out_.add("Materials", by_face);
    out_.close();
  }

  void add_layers() {
    add_attribute(record_["LayerElementNormal"], "Normals", "NormalsIndex", 3, 0);
    add_attribute(record_["LayerElementColor"], "Colors", "ColorIndex", 4, 1);
    for (const Record& layer : record_.children) {
      if (layer.name != "LayerElementUV") continue;
      if (geometry_.uv_sets.size() == 2) {
        import_.warn("UV sets after the second are left out");
      } else if (add_attribute(layer, "UV", "UVIndex", 2, 0)) {
        geometry_.uv_sets.push_back(layer["Name"].text());
      }
    }
    add_materials(record_["LayerElementMaterial"]);
    out_.open("Layer", 0);
    for (const auto& [name, number] : layers_) {
      out_.open("LayerElement");
      out_.add("Type", name);
      out_.add("TypedIndex", number);
      out_.close();
    }
    out_.close();
  }

  /// Keeps the items of vertices that some face uses, and counts the work that they make.
  void keep_used(Indices& vertices, std::size_t width,
                 std::initializer_list<std::vector<double>*> arrays) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      const auto vertex = static_cast<std::size_t>(vertices[i]);
      if (vertex >= vertex_count_ || uses_[vertex] == 0) continue;
      import_.charge(uses_[vertex] * (8 + slots_.size() / 4));
      for (std::vector<double>* array : arrays) {
        for (std::size_t k = 0; k < width; ++k)
          (*array)[kept * width + k] = (*array)[i * width + k];
      }
      vertices[kept++] = vertices[i];
    }
    vertices.resize(kept);
    for (std::vector<double>* array : arrays) array->resize(kept * width);
  }

  void add_skin(const Object& skin, std::int64_t mesh) {
    const std::string_view method = (*skin.record)["SkinningType"].text();
    if (method == "DualQuaternion" || method == "Blend")
      import_.warn("dual-quaternion skinning is taken as linear");
    const std::int64_t owner = add_plain("Deformer", 0, "Skin", mesh);
    const std::vector<double> identity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    for (const Object* cluster : skin.all("Deformer")) {
      const Record& record = *cluster->record;
      Indices vertices = indices_in(record["Indexes"], import_);
      std::vector<double> weights = floats_in(record["Weights"], import_);
      if (weights.size() != vertices.size()) record.fail("it has not as many weights as indices");
      keep_used(vertices, 1, {&weights});
      if (vertices.empty() || cluster->first("Model") == nullptr) continue;
      if (geometry_.bones.size() + 1 >= UINT16_MAX)
        record.fail("its skin has more than 65534 bones");
      std::vector<double> matrix =
          record["Transform"] ? record["Transform"].array(import_) : identity;
      if (matrix.size() != 16) record["Transform"].fail("it must have 16 numbers");
      glm::dmat4 joint_from_mesh;
      std::ranges::copy(matrix, &joint_from_mesh[0].x);

      const std::size_t joint = geometry_.bones.size();
      const std::int64_t id = open("Deformer", joint, "Cluster", owner);
      out_.add("Indexes", vertices);
      out_.add("Weights", weights);
      out_.add("Transform", identity);
      out_.add("TransformLink", identity);
      out_.close();
      add_plain("Model", joint, "LimbNode", id);
      geometry_.bones.push_back(cluster->first("Model"));
      geometry_.joint_from_mesh.push_back(narrowed(joint_from_mesh));
    }
    if (!geometry_.bones.empty()) geometry_.joint_from_mesh.emplace_back(1);
  }

  void add_shape(const Record& shape, std::int64_t owner) {
    import_.charge(corners_.size() * 48 +
                   slots_.size() * 2048);  // Assimp copies the mesh for each.
    Indices vertices = indices_in(shape["Indexes"], import_);
    std::vector<double> offsets = floats_in(shape["Vertices"], import_);
    std::vector<double> normals = floats_in(shape["Normals"], import_);
    if (offsets.size() != 3 * vertices.size()) shape.fail("it has not as many vertices as indices");
    normals.resize(offsets.size());
    keep_used(vertices, 3, {&offsets, &normals});
    const std::size_t number = geometry_.shapes.size();
    open("Geometry", number, "Shape", add_plain("Deformer", number, "BlendShapeChannel", owner));
    out_.add("Indexes", vertices);
    out_.add("Vertices", offsets);
    out_.add("Normals", normals);
    out_.close();
  }

  void add_blend_shape(const Object& deformer, std::int64_t mesh) {
    const std::int64_t owner = add_plain("Deformer", 0, "BlendShape", mesh);
    for (const Object* channel : deformer.all("Deformer")) {
      const std::vector<const Object*> shapes = channel->all("Geometry");
      // Blender writes a weight for each vertex there.
      std::vector<double> full = (*channel->record)["FullWeights"].array(import_);
      const bool is_usable = full.size() == shapes.size() &&
                             std::ranges::all_of(full, [](double n) { return n > 0 && n < 1e6; }) &&
                             std::ranges::adjacent_find(full, std::greater_equal()) == full.end();
      full.resize(shapes.size());
      for (std::size_t i = 0; !is_usable && i < full.size(); ++i)
        full[i] = 100.0 * static_cast<double>(i + 1) / static_cast<double>(full.size());
      for (std::size_t i = 0; i < shapes.size(); ++i) {
        add_shape(*shapes[i]->record, owner);
        geometry_.shapes.push_back(
            {channel, i > 0 ? full[i - 1] : 0, full[i],
             i + 1 < full.size() ? std::optional(full[i + 1]) : std::nullopt});
      }
    }
  }

  const Object& object_;
  const Record& record_;
  Geometry& geometry_;
  Import& import_;
  RecordWriter out_;
  std::int64_t model_ = 0;
  std::vector<std::pair<std::int64_t, std::int64_t>> links_;  // Each object, and its owner.
  std::size_t vertex_count_ = 0;
  Indices corners_;
  std::vector<std::uint32_t> uses_;  // By vertex: how many corners have it.
  std::vector<std::pair<std::string_view, std::int32_t>> layers_;
  std::set<std::int32_t> slots_;
};

}  // namespace

std::string checked_file_of(const Object& object, Geometry& geometry, Import& import) {
  return CheckedFile(object, geometry, import).run();
}

}  // namespace gnomon::io::fbx
