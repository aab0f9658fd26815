#include "collada/geometry.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace gnomon::io::collada {
namespace {

Vec3 floats_of(DVec3 v) { return {narrowed(v.x), narrowed(v.y), narrowed(v.z)}; }

class ShapeReader {
 public:
  ShapeReader(Xml geometry, Document& document)
      : document_(document), import_(document.import()), mesh_(geometry.child("mesh")) {
    shape_.name = attribute_of(geometry, "id");
  }

  Shape run(Xml skin, Xml morph) {
    if (!mesh_) {
      import_.warn("geometry that is no <mesh>, such as a spline, is left out");
      return {};
    }
    const Source& positions = positions_of(mesh_);
    import_.charge(positions.count * sizeof(DVec3));
    for (std::size_t i = 0; i < positions.count; ++i) to().positions.push_back(positions.vector(i));
    for (const Xml child : mesh_.children()) {
      const std::string_view tag = tag_of(child);
      if (tag.starts_with("tri") || tag.starts_with("poly") || tag.starts_with("line"))
        read_primitive(child);
    }
    if (!morph.empty()) read_morph(morph);
    if (!skin.empty()) read_skin(skin);
    if (!skin) shape_.origin = origin_among(to().positions);
    return std::move(shape_);
  }

 private:
  /// One column of a `<p>`.
  struct Column {
    std::size_t offset = 0;
    std::size_t count = 0;
    std::uint32_t first = 0;  // Of its source among the vertices' items.
    std::vector<std::uint32_t> Polygons::*indices = nullptr;
  };

  Vertices& to() const { return *shape_.vertices; }

  const Source& positions_of(Xml mesh) {
    if (!mesh.child("vertices")) document_.fail(mesh, "it has no <vertices>");
    return document_.source(input_of(mesh.child("vertices"), "POSITION"), mesh.child("vertices"),
                            2);
  }

  template <class Item, class Convert>
  void add_column(Xml input, std::size_t offset, std::vector<Item>& items,
                  std::vector<std::uint32_t> Polygons::*indices, const Convert& convert) {
    if (std::ranges::find(columns_, indices, &Column::indices) != columns_.end()) return;
    const Source& source = document_.source(input, input, 1);
    const auto [first, is_new] = firsts_.try_emplace({&source, &items}, items.size());
    if (is_new) import_.charge(source.count * sizeof(Item));
    for (std::size_t i = 0; is_new && i < source.count; ++i)
      items.push_back(convert(source.vector(i)));
    if (source.count > 0) columns_.push_back({offset, source.count, first->second, indices});
  }

  void add_input(Xml input, std::size_t offset, Shape::Piece& piece) {
    const std::string_view semantic = attribute_of(input, "semantic");
    if (semantic == "NORMAL")
      add_column(input, offset, to().normals, &Polygons::normals, floats_of);
    if (semantic == "COLOR") {
      add_column(input, offset, to().colors, &Polygons::colors,
                 [](DVec3 rgb) { return color_from_srgb(rgb); });
    }
    if (semantic != "TEXCOORD") return;
    const auto uv = [](DVec3 st) { return Vec2(floats_of(st)); };
    if (++uv_sets_ == 1) return add_column(input, offset, to().uvs, &Polygons::uvs, uv);
    if (uv_sets_ > 2) return import_.warn("UV sets after the second are left out");
    piece.second_uv_set = attribute_of(input, "set");
    add_column(input, offset, to().second_uvs, &Polygons::second_uvs, uv);
  }

  void read_inputs(Xml primitive, Shape::Piece& piece) {
    const Xml vertex = input_of(primitive, "VERTEX");
    if (!vertex) document_.fail(primitive, "it has no VERTEX input");
    const std::size_t vertex_offset = document_.count(vertex, "offset", 0);
    columns_ = {{vertex_offset, to().positions.size(), 0, &Polygons::positions}};
    stride_ = 1;
    uv_sets_ = 0;
    for (const Xml input : primitive.children("input")) {
      stride_ = std::max(stride_, document_.count(input, "offset", 0) + 1);
      add_input(input, document_.count(input, "offset", 0), piece);
    }
    for (const Xml input : mesh_.child("vertices").children("input")) {
      import_.charge(sizeof(Column));
      add_input(input, vertex_offset, piece);
    }
  }

  /// Reads a list of corners, and returns how many it has.
  std::size_t start_list(Xml list) {
    list_ = list;
    indices_ = document_.indices(list);
    if (indices_.size() % stride_ != 0) document_.fail(list, "it ends in the middle of a corner");
    return indices_.size() / stride_;
  }

  void add_corner(std::size_t corner, Polygons& polygons) {
    for (const auto& [offset, count, first, member] : columns_) {
      const std::uint32_t index = indices_[corner * stride_ + offset];
      const bool is_absent = index == no_index && member != &Polygons::positions;
      if (index >= count && !is_absent) {
        document_.fail(list_, fmt::format("it uses item {} of a source that has {}", index, count));
      }
      (polygons.*member).push_back(is_absent ? no_index : first + index);
    }
  }

  void add_ring(std::size_t first, std::size_t count, Polygons& polygons, std::uint32_t mark = 0) {
    if (first + count > indices_.size() / stride_)
      document_.fail(list_, "it has fewer corners than are counted");
    polygons.sizes.push_back(count | mark);
    for (std::size_t i = 0; i < count; ++i) add_corner(first + i, polygons);
  }

  void read_list(Xml primitive, Xml list, Polygons& polygons) {
    const std::string_view tag = tag_of(primitive);
    const std::size_t corners = start_list(list);
    if (tag == "polylist") {
      std::size_t first = 0;
      for (const std::size_t size : document_.indices(primitive.child("vcount"))) {
        add_ring(std::exchange(first, first + size), size, polygons);
      }
      if (first < corners) document_.fail(list, "it has more corners than <vcount> counts");
    } else if (tag == "triangles" || tag == "lines") {
      const std::size_t size = tag == "lines" ? 2 : 3;
      for (std::size_t first = 0; first < corners; first += size) add_ring(first, size, polygons);
    } else if (tag == "trifans" || tag == "tristrips") {
      for (std::size_t i = 2; i < corners; ++i) {
        polygons.sizes.push_back(3);
        add_corner(tag == "trifans" ? 0 : i - 2 + i % 2, polygons);
        add_corner(tag == "trifans" ? i - 1 : i - 1 - i % 2, polygons);
        add_corner(i, polygons);
      }
    } else {
      add_ring(0, corners, polygons);
    }
  }

  void read_primitive(Xml primitive) {
    import_.charge_planning(sizeof(Shape::Piece));
    Shape::Piece piece{attribute_of(primitive, "material")};
    Polygons& polygons = piece.polygons;
    if (tag_of(primitive).starts_with("line")) polygons.topology = Topology::lines;
    const std::size_t stated = document_.count(primitive, "count", 0);
    if (stated == 0 && !primitive.child("p") && !primitive.child("ph")) return;
    read_inputs(primitive, piece);
    for (const Xml list : primitive.children()) {
      if (tag_of(list) == "p") read_list(primitive, list, polygons);
      if (tag_of(list) != "ph") continue;
      add_ring(0, start_list(list.child("p")), polygons);
      for (const Xml hole : list.children("h"))
        add_ring(0, start_list(hole), polygons, Polygons::hole);
    }
    // SketchUp miscounts its lines.
    const bool is_exact = tag_of(primitive) == "triangles" || tag_of(primitive) == "polylist";
    if (polygons.sizes.size() < (is_exact ? stated : std::min<std::size_t>(stated, 1))) {
      document_.fail(primitive, fmt::format("it counts {}, but its <p> holds {}", stated,
                                            polygons.sizes.size()));
    }
    if (!polygons.positions.empty()) shape_.pieces.push_back(std::move(piece));
  }

  /// The source of the normals of a mesh's first primitive.
  const Source* normals_of(Xml mesh) {
    for (const Xml child : mesh.children()) {
      if (const Xml input = input_of(child, "NORMAL")) return &document_.source(input, child, 1);
    }
    return nullptr;
  }

  void read_morph(Xml morph) {
    const Xml targets = morph.child("targets");
    const Source& names = document_.source(input_of(targets, "MORPH_TARGET"), morph, 0);
    const Source& weights = document_.source(input_of(targets, "MORPH_WEIGHT"), morph, 1);
    const std::string_view url = attribute_of(input_of(targets, "MORPH_WEIGHT"), "source");
    shape_.morph_weights_id = url.substr(url.find('#') + 1);
    const double own_share = attribute_of(morph, "method") == "RELATIVE" ? 0 : 1;
    const Source* own_normals = normals_of(mesh_);
    for (std::size_t i = 0; i < names.count; ++i) {
      const Xml mesh = document_.find(names.names[i * names.width], "geometry").child("mesh");
      if (!mesh)
        document_.fail(morph, fmt::format("the target \"{}\" is not in the file",
                                          names.names[i * names.width]));
      const Source& positions = positions_of(mesh);
      if (positions.count != to().positions.size())
        document_.fail(mesh, "as a morph target it has the wrong number of vertices");
      import_.charge((1 + positions.count + to().normals.size()) * sizeof(Vec3));
      MorphTarget& target = to().morph_targets.emplace_back();
      for (std::size_t k = 0; k < positions.count; ++k) {
        target.positions.push_back(floats_of(positions.vector(k) - own_share * to().positions[k]));
      }
      const Source* normals = normals_of(mesh);
      if (normals != nullptr && own_normals != nullptr && normals->count == own_normals->count &&
          normals->count == to().normals.size()) {
        for (std::size_t k = 0; k < normals->count; ++k) {
          target.normals.push_back(
              floats_of(normals->vector(k) - own_share * own_normals->vector(k)));
        }
      }
      shape_.morph_weights.push_back(i < weights.count ? narrowed(weights.vector(i).x) : 0);
    }
  }

  void read_skin(Xml skin) {
    const Xml bind_shape = skin.child("bind_shape_matrix");
    shape_.bind_shape =
        bind_shape.empty() ? glm::dmat4(1) : matrix_of(document_.numbers(bind_shape, 16));
    const Source& joints = document_.source(input_of(skin.child("joints"), "JOINT"), skin, 0);
    const Source& inverses =
        document_.source(input_of(skin.child("joints"), "INV_BIND_MATRIX"), skin, 16);
    if (inverses.count < joints.count) document_.fail(skin, "it has fewer matrices than joints");
    if (joints.count >= UINT16_MAX) document_.fail(skin, "it has more than 65534 joints");
    import_.charge_planning(joints.count * sizeof(Mat4));
    for (std::size_t i = 0; i < joints.count; ++i) {
      shape_.joints.push_back(joints.names[i * joints.width]);
      shape_.inverse_binds.push_back(
          matrix_of(std::span(inverses.numbers).subspan(i * inverses.width)));
    }

    const Xml table = skin.child("vertex_weights");
    const Source& weights = document_.source(input_of(table, "WEIGHT"), skin, 1);
    const std::size_t joint_at = document_.count(input_of(table, "JOINT"), "offset", 0);
    const std::size_t weight_at = document_.count(input_of(table, "WEIGHT"), "offset", 1);
    const std::size_t stride = std::max(joint_at, weight_at) + 1;
    const std::vector<std::uint32_t> counts = document_.indices(table.child("vcount"));
    const std::vector<std::uint32_t> pairs = document_.indices(table.child("v"));
    to().influences.resize(to().positions.size());
    for (std::size_t vertex = 0, at = 0; vertex < to().influences.size(); ++vertex) {
      std::vector<Vertices::Influence>& pulls = to().influences[vertex];
      for (std::size_t left = vertex < counts.size() ? counts[vertex] : 0; left > 0;
           --left, at += stride) {
        if (at + stride > pairs.size())
          document_.fail(table, "its <v> is shorter than <vcount> says");
        const std::size_t joint =
            pairs[at + joint_at] == no_index ? joints.count : pairs[at + joint_at];
        if (joint > joints.count || pairs[at + weight_at] >= weights.count)
          document_.fail(table, "an index in its <v> is out of range");
        const float weight = narrowed(weights.vector(pairs[at + weight_at]).x);
        if (weight > 0) pulls.push_back({static_cast<std::uint16_t>(joint), weight});
      }
      if (pulls.empty()) pulls.push_back({static_cast<std::uint16_t>(joints.count), 1});
      if (pulls.size() <= most_influences) continue;
      std::ranges::sort(pulls, std::greater(), &Vertices::Influence::weight);
      pulls.resize(most_influences);
    }
  }

  static constexpr std::size_t most_influences = 9;  // One more than are kept, for the warning.

  Document& document_;
  Import& import_;
  Xml mesh_;
  Shape shape_;
  std::map<std::pair<const Source*, const void*>, std::uint32_t> firsts_;
  std::vector<Column> columns_;  // These three are of one primitive,
  std::size_t stride_ = 1;
  int uv_sets_ = 0;
  Xml list_;  // and these two of one list in it.
  std::vector<std::uint32_t> indices_;
};

}  // namespace

Shape read_shape(Xml geometry, Xml skin, Xml morph, Document& document) {
  return ShapeReader(geometry, document).run(skin, morph);
}

}  // namespace gnomon::io::collada
