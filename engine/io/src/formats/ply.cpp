// Turk's polygon file format, with the names that MeshLab, CloudCompare and Gaussian splats use.

#include <fmt/format.h>

#include "formats/classic_materials.hpp"
#include "formats/formats.hpp"
#include "formats/ply_body.hpp"
#include "geometry/polygons.hpp"

namespace gnomon::io {
namespace {

/// Finds an element's properties, and remembers which have a meaning.
class PlyColumns {
 public:
  using Names = std::initializer_list<std::string_view>;

  explicit PlyColumns(const PlyElement& element)
      : element_(element), used_(element.properties.size()) {}

  std::optional<std::size_t> take(Names names, bool is_list = false) {
    const std::optional<std::size_t> found = element_.find(names, is_list);
    if (found) used_[*found] = true;
    return found;
  }
  /// All of the first group that is there, or nothing.
  std::vector<std::size_t> take_group(std::initializer_list<Names> groups) {
    for (const Names group : groups) {
      if (!std::ranges::all_of(group, [&](auto name) { return !!element_.find({name}); })) continue;
      std::vector<std::size_t> columns;
      for (const std::string_view name : group) columns.push_back(*take({name}));
      return columns;
    }
    return {};
  }
  std::vector<std::size_t> take_colors() {
    return take_group({{"red", "green", "blue"},
                       {"diffuse_red", "diffuse_green", "diffuse_blue"},
                       {"r", "g", "b"}});
  }
  std::vector<std::size_t> unused() const {
    std::vector<std::size_t> columns;
    for (std::size_t i = 0; i < used_.size(); ++i) {
      if (!used_[i]) columns.push_back(i);
    }
    return columns;
  }

 private:
  const PlyElement& element_;
  std::vector<bool> used_;
};

const PlyColumns::Names corner_lists{"vertex_indices", "vertex_index", "vertex_ids"};

DVec3 triple_of(const PlyItem& item, const std::vector<std::size_t>& columns) {
  return {item.at(columns[0]), item.at(columns[1]), columns.size() > 2 ? item.at(columns[2]) : 0};
}

Color raw_color(DVec3 numbers) {
  return {narrowed(numbers.r), narrowed(numbers.g), narrowed(numbers.b)};
}

/// Floats go up to 1 and shorts to 65,535, unless a program has put bytes in them.
void make_linear(std::span<Color> colors, PlyType type) {
  float brightest = 0;
  for (const Color& color : colors) brightest = std::max({brightest, color.r, color.g, color.b});
  const bool is_fraction = type >= PlyType::f32 && brightest <= 2;
  const double white = is_fraction ? 1 : brightest > 255 && type != PlyType::u8 ? 65535 : 255;
  for (Color& color : colors) color = color_from_srgb({color.r, color.g, color.b}, white);
}

VertexScalars scalars_for(const PlyProperty& property) {
  switch (property.type) {
    case PlyType::i8: return {property.name, std::vector<std::int8_t>()};
    case PlyType::u8: return {property.name, std::vector<std::uint8_t>()};
    case PlyType::i16: return {property.name, std::vector<std::int16_t>()};
    case PlyType::u16: return {property.name, std::vector<std::uint16_t>()};
    case PlyType::f32: return {property.name, std::vector<float>()};
    default: return {property.name, std::vector<double>()};
  }
}

template <class Number>
void append_scalar(std::vector<Number>& numbers, double value) {
  if constexpr (std::is_integral_v<Number>) {
    using Limits = std::numeric_limits<Number>;
    value = std::isnan(value) ? 0 : std::clamp<double>(value, Limits::min(), Limits::max());
  } else if constexpr (std::is_same_v<Number, float>) {
    value = narrowed(value);
  }
  numbers.push_back(static_cast<Number>(value));
}

class PlyReader {
 public:
  PlyReader(const LazyBytes& file, Import& import) : import_(import), body_(file, import) {}

  void run() {
    const auto& elements = body_.elements();
    const auto vertex = std::ranges::find(elements, "vertex", &PlyElement::name);
    if (vertex == elements.end()) throw Error("it has no element \"vertex\"");
    vertex_count_ = vertex->count;
    for (const PlyElement& element : elements) {
      if (element.count == 0) continue;
      const bool is_face =
          element.name == "face" || element.name == "polygon" || element.name == "tristrips";
      if (&element == &*vertex) {
        read_vertices(element);
      } else if (is_face && element.find(corner_lists, true)) {
        read_faces(element);
      } else if (element.name == "edge") {
        read_edges(element);
      } else {
        import_.warn(fmt::format("the element \"{}\" is left out", element.name));
        for (std::uint64_t i = 0; i < element.count; ++i) body_.next(element, i);
      }
    }
    if (vertex_count_ == 0) throw Error("there is nothing in it");
    add_parts();
  }

 private:
  void read_vertices(const PlyElement& element) {
    PlyColumns columns(element);
    const auto position = columns.take_group({{"x", "y", "z"}, {"x", "y"}});
    if (position.empty()) {
      throw Error(element.find({"packed_position"}) ? "compressed Gaussian splats are not supported"
                                                    : "its vertices have no x and y");
    }
    const auto normal =
        columns.take_group({{"nx", "ny", "nz"}, {"normal_x", "normal_y", "normal_z"}});
    const auto uv = columns.take_group(
        {{"s", "t"}, {"u", "v"}, {"texture_u", "texture_v"}, {"texture_s", "texture_t"}});
    const auto color = columns.take_colors();
    const auto splat = color.empty() ? columns.take_group({{"f_dc_0", "f_dc_1", "f_dc_2"}})
                                     : std::vector<std::size_t>();
    if (!splat.empty()) import_.warn("Gaussian splats are drawn as points");
    std::vector<std::size_t> others = columns.unused();
    std::erase_if(others, [&](std::size_t i) {
      if (element.properties[i].length_type) leave_out(element, i);
      return element.properties[i].length_type.has_value();
    });
    Vertices& to = *vertices_;
    for (const std::size_t i : others) to.scalars.push_back(scalars_for(element.properties[i]));

    for (std::uint64_t i = 0; i < element.count; ++i) {
      const PlyItem& item = body_.next(element, i);
      if (i % 4096 == 0) import_.expect_bytes(i * (32 + 4 * others.size()));
      to.positions.push_back(triple_of(item, position));
      if (!normal.empty())
        to.normals.emplace_back(narrowed(item.at(normal[0])), narrowed(item.at(normal[1])),
                                narrowed(item.at(normal[2])));
      if (!uv.empty()) to.uvs.emplace_back(narrowed(item.at(uv[0])), narrowed(item.at(uv[1])));
      if (!color.empty()) to.colors.push_back(raw_color(triple_of(item, color)));
      constexpr double constant_harmonic = 0.28209479177387814;
      if (!splat.empty())
        to.colors.push_back(color_from_srgb(0.5 + constant_harmonic * triple_of(item, splat)));
      for (std::size_t k = 0; k < others.size(); ++k) {
        std::visit([&](auto& all) { append_scalar(all, item.at(others[k])); },
                   to.scalars[k].values);
      }
    }
    if (!color.empty()) make_linear(to.colors, element.properties[color[0]].type);
  }

  void leave_out(const PlyElement& element, std::size_t property) {
    import_.warn(fmt::format("the property \"{}\" of each {} is left out",
                             element.properties[property].name, element.name));
  }

  /// Names those properties that have no meaning here, once one holds more than its usual value.
  void check_unused(const PlyElement& element, const PlyItem& item,
                    std::vector<std::size_t>& unused) {
    std::erase_if(unused, [&](std::size_t i) {
      const double usual = element.properties[i].name == "alpha" ? 255 : 0;
      if (std::ranges::all_of(item.list(i), [&](double value) { return value == usual; }))
        return false;
      leave_out(element, i);
      return true;
    });
  }

  std::uint32_t vertex_index(double index, const PlyElement& element, std::uint64_t item) const {
    if (index >= 0 &&
        index < static_cast<double>(std::min<std::uint64_t>(vertex_count_, no_index))) {
      return static_cast<std::uint32_t>(index);
    }
    throw Error(fmt::format("{} {}: it uses vertex {}, but there are {}", element.name, item + 1,
                            index, vertex_count_));
  }

  void read_faces(const PlyElement& element) {
    PlyColumns columns(element);
    const auto indices = columns.take(corner_lists, true);
    const auto uvs = columns.take({"texcoord", "texcoords"}, true);
    const auto texture = columns.take({"texnumber"});
    const auto color = columns.take_colors();
    columns.take_group({{"nx", "ny", "nz"}});  // They follow from the corners.
    std::vector<std::size_t> unused = columns.unused();
    const std::size_t first_color = face_colors_.size();
    for (std::uint64_t i = 0; i < element.count; ++i) {
      const PlyItem& item = body_.next(element, i);
      if (!unused.empty()) check_unused(element, item, unused);
      const std::span<const double> corners = item.list(*indices);
      import_.expect_bytes((corner_count_ += corners.size()) * sizeof(std::uint32_t));
      const double number = texture ? item.at(*texture) : 0;
      const bool is_listed =
          number >= 0 && number < static_cast<double>(body_.texture_files().size());
      const std::size_t image = is_listed ? static_cast<std::size_t>(number) : SIZE_MAX;
      if (!color.empty()) face_colors_.push_back(raw_color(triple_of(item, color)));
      const bool has_uvs = uvs && item.list(*uvs).size() == 2 * corners.size();
      const auto add = [&](Polygons& polygons, std::size_t corner) {
        polygons.positions.push_back(vertex_index(corners[corner], element, i));
        if (!color.empty()) polygons.set_last(polygons.colors, face_colors_.size() - 1);
        if (!has_uvs) return;
        const double* uv = &item.list(*uvs)[2 * corner];
        polygons.set_last(polygons.uvs, corner_uvs_.size());
        corner_uvs_.emplace_back(narrowed(uv[0]), narrowed(uv[1]));
      };
      if (element.name == "tristrips") {
        add_strips(corners, piece(Topology::triangles, image), add);
      } else if (!corners.empty()) {
        Polygons& polygons = piece(corners.size() > 2    ? Topology::triangles
                                   : corners.size() == 2 ? Topology::lines
                                                         : Topology::points,
                                   image);
        polygons.sizes.push_back(corners.size());
        for (std::size_t corner = 0; corner < corners.size(); ++corner) add(polygons, corner);
      }
    }
    if (!color.empty())
      make_linear(std::span(face_colors_).subspan(first_color), element.properties[color[0]].type);
  }

  /// -1 starts a new strip.
  template <class Add>
  static void add_strips(std::span<const double> corners, Polygons& polygons, const Add& add) {
    for (std::size_t i = 0, length = 0; i < corners.size(); ++i) {
      length = corners[i] == -1 ? 0 : length + 1;
      if (length < 3 || corners[i] == corners[i - 1] || corners[i] == corners[i - 2] ||
          corners[i - 1] == corners[i - 2])
        continue;
      polygons.sizes.push_back(3);
      for (const std::size_t back : {1 + length % 2, 2 - length % 2, std::size_t{0}})
        add(polygons, i - back);
    }
  }

  void read_edges(const PlyElement& element) {
    PlyColumns columns(element);
    const auto ends = columns.take_group({{"vertex1", "vertex2"}, {"v1", "v2"}});
    const auto list = columns.take(corner_lists, true);
    if (ends.empty() && !list) throw Error("its edges have no \"vertex1\" and \"vertex2\"");
    const auto color = columns.take_colors();
    std::vector<std::size_t> unused = columns.unused();
    const std::size_t first_color = face_colors_.size();
    Polygons& lines = piece(Topology::lines, SIZE_MAX);
    for (std::uint64_t i = 0; i < element.count; ++i) {
      const PlyItem& item = body_.next(element, i);
      if (!unused.empty()) check_unused(element, item, unused);
      if (!color.empty()) face_colors_.push_back(raw_color(triple_of(item, color)));
      lines.sizes.push_back(list ? item.list(*list).size() : 2);
      import_.expect_bytes((corner_count_ += 1 + lines.sizes.back()) * sizeof(std::uint32_t));
      for (std::size_t end = 0; end < lines.sizes.back(); ++end) {
        lines.positions.push_back(
            vertex_index(list ? item.list(*list)[end] : item.at(ends[end]), element, i));
        if (!color.empty()) lines.set_last(lines.colors, face_colors_.size() - 1);
      }
    }
    if (!color.empty())
      make_linear(std::span(face_colors_).subspan(first_color), element.properties[color[0]].type);
  }

  Polygons& piece(Topology topology, std::size_t image) {
    return pieces_.try_emplace({topology, image}, Polygons{topology}).first->second;
  }

  /// What faces bring goes after what the vertices have, which serves corners that bring nothing.
  template <class Item>
  void merge(std::vector<Item>& by_vertex, const std::vector<Item>& more,
             std::vector<std::uint32_t> Polygons::*member) {
    if (more.empty()) return;
    const auto first = static_cast<std::uint32_t>(by_vertex.size());
    for (auto& [key, polygons] : pieces_) {
      std::vector<std::uint32_t>& indices = polygons.*member;
      indices.resize(polygons.positions.size(), no_index);
      for (std::size_t i = 0; i < indices.size(); ++i) {
        indices[i] = indices[i] != no_index ? indices[i] + first
                     : first > 0            ? polygons.positions[i]
                                            : no_index;
      }
    }
    by_vertex.insert(by_vertex.end(), more.begin(), more.end());
  }

  void add_parts() {
    vertices_->by_position = true;
    merge(vertices_->uvs, corner_uvs_, &Polygons::uvs);
    merge(vertices_->colors, face_colors_, &Polygons::colors);
    const DVec3 origin = origin_among(vertices_->positions);
    const std::uint32_t root =
        add_root(metres_from_options(UpAxis::y, import_.options()), origin, import_);
    ClassicMaterials materials(import_);
    std::map<std::size_t, ClassicMaterial> textured;
    const auto material_of = [&](std::size_t image) {
      const bool colored = !vertices_->colors.empty();
      if (image >= body_.texture_files().size() || vertices_->uvs.empty())
        return materials.plain(colored);
      textured[image].color.name = body_.texture_files()[image];
      return materials.get(textured[image], colored);
    };
    std::vector<Surface> surfaces;
    // Each corner has brought its own copy of its UV.
    const bool weld = !corner_uvs_.empty();
    for (auto& [key, polygons] : pieces_) {
      if (polygons.positions.empty()) continue;
      const auto [material, colors] = material_of(key.second);
      surfaces.push_back(
          {add_polygons(vertices_, std::move(polygons), {"", origin, colors, weld}, import_),
           material});
    }
    if (surfaces.empty()) {
      const auto [material, colors] = material_of(0);
      surfaces.push_back(
          {add_points(std::move(vertices_), {"", origin, colors}, import_), material});
    }
    import_.add_surfaces(root, surfaces);
  }

  Import& import_;
  PlyBody body_;
  std::uint64_t vertex_count_ = 0;
  std::uint64_t corner_count_ = 0;
  std::shared_ptr<Vertices> vertices_ = std::make_shared<Vertices>();
  std::vector<Vec2> corner_uvs_;
  std::vector<Color> face_colors_;
  std::map<std::pair<Topology, std::size_t>, Polygons> pieces_;  // With the number of the image.
};

}  // namespace

void plan_ply(const LazyBytes& file, Import& import) {
  PlyReader(detail::utf8_text(file), import).run();
}

}  // namespace gnomon::io
