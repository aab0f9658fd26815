// Wavefront OBJ, from appendix B1 of the Advanced Visualizer's manual.

#include <deque>
#include <unordered_map>

#include <fmt/format.h>

#include "gnomon/core/internal/triangulate.hpp"

#include "formats/formats.hpp"
#include "formats/mtl.hpp"
#include "formats/text.hpp"
#include "geometry/polygons.hpp"

namespace gnomon::io {
namespace {

/// The faces, lines or points of one object in one material.
struct ObjPiece {
  std::string material;
  Polygons polygons;
  std::vector<std::uint32_t> smoothing;  ///< The group of each face, or 0. It may be short.
};

struct ObjObject {
  std::string name;
  std::vector<ObjPiece*> pieces;
};

/// Gives the corners of smoothing groups that lack normals the mean of their faces' normals, each
/// weighted by its angle there.
void smooth_groups(std::deque<ObjPiece>& pieces, Vertices& vertices) {
  // By position: the first group to reach it, and its normal. Others are few, and go in the map.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> firsts;
  std::unordered_map<std::uint64_t, std::uint32_t> others;
  const auto normal_of = [&](std::uint32_t position, std::uint32_t group) {
    const auto next = static_cast<std::uint32_t>(vertices.normals.size());
    firsts.resize(vertices.positions.size());
    if (firsts[position].first == 0) firsts[position] = {group, next};
    const std::uint32_t index =
        firsts[position].first == group
            ? firsts[position].second
            : others.try_emplace(std::uint64_t{position} << 32U | group, next).first->second;
    if (index == next) vertices.normals.emplace_back(0);
    return index;
  };
  std::vector<DVec3> ring;
  for (auto& [material, polygons, smoothing] : pieces) {
    if (!smoothing.empty()) polygons.normals.resize(polygons.positions.size(), no_index);
    for (std::size_t face = 0, first = 0; face < smoothing.size();
         first += polygons.sizes[face++]) {
      if (smoothing[face] == 0 || polygons.normals[first] != no_index) continue;
      ring.resize(polygons.sizes[face]);
      for (std::size_t i = 0; i < ring.size(); ++i) {
        ring[i] = vertices.positions[polygons.positions[first + i]];
      }
      const DVec3 normal = glm::normalize(detail::area_vector(ring));
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const DVec3 back = ring[(i + ring.size() - 1) % ring.size()] - ring[i];
        const DVec3 on = ring[(i + 1) % ring.size()] - ring[i];
        const DVec3 share =
            normal * std::atan2(glm::length(glm::cross(back, on)), glm::dot(back, on));
        const std::uint32_t index = normal_of(polygons.positions[first + i], smoothing[face]);
        if (fits_floats(share)) vertices.normals[index] += Vec3(share);
        polygons.normals[first + i] = index;
      }
    }
  }
}

class ObjReader {
 public:
  ObjReader(std::string_view text, Import& import)
      : size_(text.size()), statements_(text, true), import_(import), materials_(import) {}

  void run() {
    for (std::size_t count = 1; statements_.next(); ++count) {
      read_statement();
      if (count % 65536 != 0) continue;
      import_.report(0.3F - 0.2F * static_cast<float>(statements_.bytes_left()) /
                                static_cast<float>(size_));
      check_size();
    }
    check_size();
    check_indices();
    if (vertices_->positions.empty()) throw Error("there is nothing in it");
    finish_colors();
    smooth_groups(pieces_, *vertices_);
    read_libraries();
    add_parts();
  }

 private:
  /// Indices may come before their items, so they are checked at the end.
  struct List {
    std::string_view item;
    std::int64_t size = 0;
    std::int64_t highest = 0;
    std::uint64_t line_of_highest = 0;
  };

  [[noreturn]] void fail(std::string_view cause, std::uint64_t line = 0) const {
    throw Error(fmt::format("line {}: {}", line > 0 ? line : statements_.line(), cause));
  }
  [[noreturn]] void refuse_index(const List& list, std::int64_t index, std::uint64_t line) const {
    fail(fmt::format("it uses {} {}, but there are {}", list.item, index, list.size), line);
  }

  void check_size() const {
    constexpr std::uint64_t vertex_bytes = 32;
    import_.expect_bytes(std::max<std::uint64_t>(corner_count_, vertices_->positions.size()) *
                         vertex_bytes);
  }

  void read_statement() {
    const std::string_view keyword = statements_.keyword();
    const std::string_view arguments = statements_.arguments();
    if (keyword == "v") return read_position();
    if (keyword == "f" || keyword == "fo") return read_corners(Topology::triangles);
    if (keyword == "vt" || keyword == "vn") {
      const bool is_uv = keyword == "vt";
      std::array<double, 7> numbers{};
      read_numbers(lists_[is_uv ? 1 : 2], numbers, is_uv ? 1 : 3, false);
      const Vec3 value(narrowed(numbers[0]), narrowed(numbers[1]), narrowed(numbers[2]));
      return is_uv ? vertices_->uvs.push_back(Vec2(value)) : vertices_->normals.push_back(value);
    }
    if (keyword == "l") return read_corners(Topology::lines);
    if (keyword == "p") return read_corners(Topology::points);
    if (keyword == "s") {
      group_ = arguments == "on"
                   ? 1
                   : integer_in<std::uint32_t>(arguments.substr(0, arguments.find_first_of(" \t")))
                         .value_or(0);
    } else if (keyword == "o" || keyword == "g") {
      if (keyword == "o") owner_ = arguments;
      if (!arguments.empty()) start_object(arguments);
    } else if (keyword == "usemtl") {
      material_ = arguments;
      piece_ = nullptr;
    } else if (keyword == "mtllib") {
      if (std::ranges::find(libraries_, arguments) != libraries_.end()) return;
      if (libraries_.size() == most_libraries) fail("it names over 1,000 material libraries");
      libraries_.emplace_back(arguments);
    } else if (keyword == "#MRGB") {
      read_zbrush_colors(arguments);
    } else if (std::ranges::any_of(keyword, [](char letter) { return letter < 0; })) {
      import_.warn("lines that are not OBJ statements are left out");
    } else {
      import_.warn(fmt::format("OBJ's \"{:.40}\" is not supported", keyword));
    }
  }

  /// Returns how many there are. What is no number is an error in a position, and else undefined.
  std::size_t read_numbers(List& list, std::array<double, 7>& numbers, std::size_t least,
                           bool is_position) {
    ++list.size;
    std::size_t count = 0;
    for (std::string_view rest = statements_.arguments();
         !rest.empty() && rest[0] != '#' && count < numbers.size(); ++count) {
      const std::string_view before = rest;
      numbers[count] = take_number(rest).value_or(NAN);
      if (is_position && count < 3 && !fits_floats(DVec3(numbers[count]))) {
        fail(fmt::format("\"{:.40}\" is not a finite number",
                         before.substr(0, before.find_first_of(" \t"))));
      }
    }
    if (count < least) fail(fmt::format("the {} has too few numbers", list.item));
    return count;
  }

  void read_position() {
    std::array<double, 7> numbers{};
    const std::size_t count = read_numbers(lists_[0], numbers, 3, true);
    // A fourth number is a weight, which only curves use.
    vertices_->positions.emplace_back(numbers[0], numbers[1], numbers[2]);
    if (count < 6) return;
    vertices_->colors.resize(vertices_->positions.size() - 1, no_color);
    const auto channel = [&](int i) { return numbers[i] > 0 ? narrowed(numbers[i]) : 0; };
    vertices_->colors.push_back({channel(3), channel(4), channel(5)});
  }

  /// Eight hexadecimal digits for each vertex: a mask, red, green and blue.
  void read_zbrush_colors(std::string_view digits) {
    for (; digits.size() >= 8; digits.remove_prefix(8)) {
      std::uint32_t bits = 0;
      std::from_chars(digits.data(), digits.data() + 8, bits, 16);
      const auto channel = [&](int shift) {
        return static_cast<float>(bits >> shift & 255U) / 255;
      };
      vertices_->colors.push_back({channel(16), channel(8), channel(0)});
    }
  }

  /// Some programs write colours up to 255.
  void finish_colors() {
    std::vector<Color>& colors = vertices_->colors;
    if (colors.empty()) return;
    colors.resize(vertices_->positions.size(), no_color);
    const bool in_bytes = std::ranges::any_of(colors, [](Color c) {
      return std::max({c.r, c.g, c.b}) > 2;
    });
    for (Color& color : colors) {
      has_color_.push_back(color != no_color);
      color = color == no_color ? MaterialData().color
                                : color_from_srgb({color.r, color.g, color.b}, in_bytes ? 255 : 1);
    }
  }

  void start_object(std::string_view name) {
    const auto [entry, is_new] =
        object_numbers_.try_emplace({owner_, std::string(name)}, objects_.size());
    if (is_new) {
      import_.expect_parts(objects_.size() + 1);
      import_.charge_planning(owner_.size() + name.size());
      objects_.push_back({std::string(name)});
    }
    object_ = entry->second;
    piece_ = nullptr;
  }

  ObjPiece& piece_for(Topology topology) {
    if (piece_ != nullptr && piece_->polygons.topology == topology) return *piece_;
    if (objects_.empty()) start_object("defaultobject");
    ObjPiece*& known = pieces_by_key_[{object_, material_, topology}];
    if (known == nullptr) {
      import_.expect_parts(pieces_.size());
      import_.charge_planning(material_.size());
      known = &pieces_.emplace_back(ObjPiece{material_, {topology}});
      objects_[object_].pieces.push_back(known);
    }
    return *(piece_ = known);
  }

  void read_corners(Topology topology) {
    corners_.clear();
    for (std::string_view rest = statements_.arguments(); !rest.empty() && rest[0] != '#';) {
      std::string_view from = rest;
      const Corner& corner = corners_.emplace_back(take_corner(rest));
      const auto kinds = [](const Corner& c) {
        return std::pair(c[1] == no_index, c[2] == no_index);
      };
      if (corner[0] == no_index || kinds(corner) != kinds(corners_[0])) {
        fail(fmt::format("the corner \"{:.40}\" lacks an index, or has more than the first",
                         take_word(from)));
      }
    }
    corner_count_ += corners_.size();
    if (topology == Topology::triangles && corners_.size() < 3) {
      if (statements_.is_unfinished()) fail("the file is cut short in a face");
      topology = Topology::lines;  // As old exporters wrote edges.
    }
    if (corners_.empty()) return;
    ObjPiece& piece = piece_for(corners_.size() == 1 ? Topology::points : topology);
    Polygons& polygons = piece.polygons;
    if (group_ != 0 && topology == Topology::triangles && corners_[0][2] == no_index) {
      piece.smoothing.resize(polygons.sizes.size());
      piece.smoothing.push_back(group_);
    }
    polygons.sizes.push_back(corners_.size());
    for (const auto& [position, uv, normal] : corners_) {
      polygons.positions.push_back(position);
      if (uv != no_index) polygons.set_last(polygons.uvs, uv);
      if (normal != no_index) polygons.set_last(polygons.normals, normal);
    }
  }

  using Corner = std::array<std::uint32_t, 3>;  // In the order of `lists_`.

  Corner take_corner(std::string_view& rest) {
    Corner corner{no_index, no_index, no_index};
    const char* at = rest.data();
    const char* const end = at + rest.size();
    const auto ends_word = [&](const char* place) { return place == end || is_blank(*place); };
    for (std::size_t kind = 0; !ends_word(at); ++kind) {
      std::int64_t index = 0;
      const char* after = std::from_chars(at + (*at == '+' ? 1 : 0), end, index).ptr;
      if (kind == lists_.size() || (!ends_word(after) && *after != '/')) {
        fail(fmt::format("\"{:.40}\" is not a corner", take_word(rest)));
      }
      if (after != at) {
        List& list = lists_[kind];
        if (index == 0 || index < -list.size || index >= no_index) refuse_index(list, index, 0);
        if (index > list.highest) list = {list.item, list.size, index, statements_.line()};
        corner[kind] = static_cast<std::uint32_t>(index > 0 ? index - 1 : list.size + index);
      }
      at = ends_word(after) ? after : after + 1;
    }
    rest = {at, end};
    skip_blanks(rest);
    return corner;
  }

  void check_indices() {
    for (const List& list : lists_) {
      // Some exporters give indices into UVs or normals that they did not write at all.
      if (list.highest <= list.size || (list.size == 0 && &list != lists_.data())) continue;
      refuse_index(list, list.highest, list.line_of_highest);
    }
    for (ObjPiece& piece : pieces_) {
      if (vertices_->uvs.empty()) piece.polygons.uvs = {};
      if (vertices_->normals.empty()) piece.polygons.normals = {};
    }
  }

  /// Returns the cause if it cannot.
  std::string read_library(std::string_view name) {
    std::string_view text;
    try {
      text = detail::utf8_text(import_.sources().open(name, Use::materials)).read();
    } catch (const Error& error) {
      return error.what();
    }
    if (texts_read_.insert(text.data()).second) read_mtl(text, name, library_, import_);
    return "";
  }

  /// A line may name several libraries, or one with spaces in its name.
  void read_libraries() {
    std::vector<std::string> faults;
    for (const std::string& line : libraries_) {
      const std::string fault = read_library(line);
      if (fault.empty()) continue;
      const std::string lower = lower_case(line);
      std::size_t start = 0;
      for (std::size_t end = 0; (end = lower.find(".mtl", start)) != std::string::npos;
           start = end + 4) {
        if (start == 0 && end + 4 == line.size()) break;
        if (faults.size() > most_libraries) break;
        faults.push_back(
            read_library(trimmed(std::string_view(line).substr(start, end + 4 - start))));
      }
      if (start == 0) faults.push_back(fault);
    }
    std::erase(faults, "");
    if (!faults.empty() && texts_read_.empty()) {  // Both files were renamed, as often happens.
      const std::u8string twin =
          import_.sources().model().filename().replace_extension(".mtl").u8string();
      if (read_library(std::string(twin.begin(), twin.end())).empty()) {
        faults[0] += ", so the one named as the model stands in";
      }
    }
    for (const std::string& fault : faults) import_.warn("the material library " + fault);
  }

  ClassicMaterials::Imported material_of(const ObjPiece& piece, bool colored) {
    const auto known = library_.find(piece.material);
    if (known != library_.end()) return materials_.get(known->second, colored);
    // The last two are how Blender writes none.
    if (piece.material.empty() || piece.material == "(null)" || piece.material == "None") {
      return materials_.plain(colored);
    }
    missing_.insert(piece.material);
    return materials_.get(library_[piece.material] = {.name = piece.material}, colored);
  }

  void add_parts() {
    const DVec3 origin = origin_among(vertices_->positions);
    const std::uint32_t root =
        add_root(metres_from_options(UpAxis::y, import_.options()), origin, import_);
    if (pieces_.empty()) {
      const auto material = materials_.plain(!has_color_.empty());
      const Surface cloud{add_points(std::move(vertices_), {.origin = origin}, import_),
                          material.index};
      return import_.add_surfaces(root, {&cloud, 1});
    }
    for (const auto& [name, pieces] : objects_) {
      DVec3 own = origin;
      if (!pieces.empty()) {
        const std::vector<std::uint32_t>& used = pieces[0]->polygons.positions;
        own = origin_among(
            used.size(), [&](std::size_t i) { return vertices_->positions[used[i]]; }, origin);
      }
      std::vector<Surface> surfaces;
      for (ObjPiece* piece : pieces) {
        Polygons& polygons = piece->polygons;
        const bool colored =
            !has_color_.empty() &&
            std::ranges::any_of(polygons.positions, [&](std::uint32_t i) { return has_color_[i]; });
        const auto material = material_of(*piece, colored);
        if (material.takes_colors) polygons.colors = polygons.positions;
        const MeshRecipe recipe{surfaces.empty() ? name : piece->material, own,
                                material.takes_colors};
        surfaces.push_back(
            {add_polygons(vertices_, std::move(polygons), recipe, import_), material.index});
      }
      const std::uint32_t part = import_.add_part(root, name, {.position = own - origin});
      import_.part(part).alias = name.substr(0, name.find(' '));
      import_.add_surfaces(part, surfaces);
    }
    if (missing_.empty() || texts_read_.empty()) return;
    import_.warn(
        fmt::format("no material library has \"{}\"{}", *missing_.begin(),
                    missing_.size() > 1 ? fmt::format(", or {} more", missing_.size() - 1) : ""));
  }

  static constexpr std::size_t most_libraries = 1000;
  static constexpr Color no_color{0, 0, 0, 0};

  std::size_t size_;
  Statements statements_;
  Import& import_;
  std::shared_ptr<Vertices> vertices_ = std::make_shared<Vertices>();
  std::vector<bool> has_color_;  // By position.
  std::array<List, 3> lists_{{{"vertex"}, {"UV"}, {"normal"}}};
  std::vector<Corner> corners_;
  std::uint64_t corner_count_ = 0;

  std::vector<ObjObject> objects_;
  std::map<std::pair<std::string, std::string>, std::size_t> object_numbers_;
  std::deque<ObjPiece> pieces_;
  std::map<std::tuple<std::size_t, std::string, Topology>, ObjPiece*> pieces_by_key_;
  std::string owner_;  // The last `o`, within which groups of one name are one.
  std::size_t object_ = 0;
  std::string material_;
  ObjPiece* piece_ = nullptr;
  std::uint32_t group_ = 0;

  std::vector<std::string> libraries_;
  std::set<const char*> texts_read_;
  MaterialLibrary library_;
  std::set<std::string> missing_;
  ClassicMaterials materials_;
};

}  // namespace

void plan_obj(const LazyBytes& file, Import& import) {
  ObjReader(detail::utf8_text(file).read(), import).run();
}

}  // namespace gnomon::io
