#include "draw/text_layout.hpp"

#include <numeric>

#include <glib.h>

#include "draw/text_style.hpp"

namespace gnomon::svg {
namespace {

// What shaping counts as, in vertices. It takes far longer than drawing one.
constexpr std::uint64_t vertices_per_letter = 16;
constexpr std::uint64_t vertices_per_run = 100;
/// Shaping slows down on long lines, so they are cut, at a space if there is one.
constexpr std::size_t letters_shaped_at_once = 1024;

struct Letter {
  gunichar code = 0;
  NodeId owner = 0;
  NodeId path = no_node;  ///< The `<textPath>` that it is in.
  std::optional<float> x;
  std::optional<float> y;
  Vec2 shift{0};
  float degrees = 0;
};

/// The letters of one element.
struct LetterRange {
  NodeId element;
  std::size_t begin;
  std::size_t end;
};

/// Letters that are placed as one. In vertical text, x is still along the line.
struct Cluster {
  std::size_t letter = 0;
  Path path;
  float width = 0;
  float advance = 0;  ///< With spacing.
  float stretch = 1;
  Vec2 shift{0};
  Vec2 position{0};
};

/// Clusters that are anchored together.
struct Chunk {
  std::size_t first_letter;
  std::size_t begin;
  std::size_t end;
};

/// Spacing would break the joins of these scripts.
bool is_cursive(gunichar code) {
  const GUnicodeScript script = g_unichar_get_script(code);
  return script == G_UNICODE_SCRIPT_ARABIC || script == G_UNICODE_SCRIPT_SYRIAC ||
         script == G_UNICODE_SCRIPT_NKO || script == G_UNICODE_SCRIPT_MONGOLIAN;
}

bool stands_upright(gunichar code) { return g_unichar_iswide(code) != 0; }

class TextSetter {
 public:
  TextSetter(const Frame& frame, Layout& layout, NodeId text, Tally& vertices)
      : frame_(frame),
        layout_(layout),
        text_(text),
        vertices_(vertices),
        line_(frame.node(text).line),
        vertical_(frame.choice(text, "writing-mode"_attr) < 4),
        right_to_left_(frame.get(text, "direction"_attr).is("rtl")) {}

  Geometry set() && {
    collect(text_, no_node);
    if (!letters_.empty() && ends_in_collapsible_space_) letters_.pop_back();
    // Outer elements first, so that inner ones win.
    for (auto range = ranges_.rbegin(); range != ranges_.rend(); ++range) {
      range->end = std::min(range->end, letters_.size());
      read_positions(*range);
    }
    for (std::size_t begin = 0, end = 0; begin < letters_.size(); begin = end) {
      for (++end; end < letters_.size() && !starts_chunk(end);) ++end;
      shape_chunk(begin, end);
    }
    for (const LetterRange& range : ranges_) fit_length(range);
    for (const Chunk& chunk : chunks_) place(chunk);
    for (const auto& [key, pieces] : lines_) {
      for (const std::array<Vec2, 4>& corners : pieces) parts_[key].add_polygon(corners);
    }
    for (auto& [key, path] : parts_) {
      geometry_.parts.push_back({std::get<0>(key), std::get<2>(key), std::move(path)});
    }
    return std::move(geometry_);
  }

 private:
  Vec2 along_line(Vec2 v) const { return vertical_ ? Vec2(v.y, -v.x) : v; }

  void collect(NodeId id, NodeId path) {
    const Node& node = frame_.node(id);
    if (node.tag == "#text"_tag) return add_letters(id, path);
    if (node.tag == "textPath"_tag) path = id;
    const std::size_t begin = letters_.size();
    for (const NodeId child : node.children) {
      if (frame_.node(child).tag < "text"_tag && frame_.is_displayed(child)) collect(child, path);
    }
    ranges_.push_back({id, begin, letters_.size()});
  }

  void add_letters(NodeId id, NodeId path) {
    const std::string& text = frame_.node(id).text;
    vertices_.add(text.size(), line_);
    const bool preserves = frame_.choice(id, "white-space"_attr) >= 4;
    const int change = frame_.choice(id, "text-transform"_attr);
    for (const char* at = text.c_str(); *at != 0; at = g_utf8_next_char(at)) {
      gunichar code = is_space(*at) ? ' ' : g_utf8_get_char(at);
      const bool starts_word = letters_.empty() || letters_.back().code == ' ';
      if (code == ' ' && !preserves && (letters_.empty() || ends_in_collapsible_space_)) continue;
      ends_in_collapsible_space_ = code == ' ' && !preserves;
      if (change == 1 || (change == 3 && starts_word)) code = g_unichar_toupper(code);
      if (change == 2) code = g_unichar_tolower(code);
      vertices_.add(vertices_per_letter, line_);
      letters_.push_back({code, id, path});
    }
  }

  void read_positions(const LetterRange& range) {
    const NodeId id = range.element;
    if (frame_.node(id).tag == "textPath"_tag) return;
    const auto each = [&](Attr attr, Axis axis, const auto& set) {
      const Value* const list = frame_.find(id, attr);
      for (std::size_t i = 0;
           list != nullptr && 2 * i < list->numbers.size() && range.begin + i < range.end; ++i) {
        set(letters_[range.begin + i], frame_.resolve(id, list->length(i), axis));
      }
    };
    each("x"_attr, Axis::x, [](Letter& letter, float x) { letter.x = x; });
    each("y"_attr, Axis::y, [](Letter& letter, float y) { letter.y = y; });
    each("dx"_attr, Axis::x, [](Letter& letter, float dx) { letter.shift.x = dx; });
    each("dy"_attr, Axis::y, [](Letter& letter, float dy) { letter.shift.y = dy; });
    const std::vector<float>& turns = frame_.get(id, "rotate"_attr).numbers;
    for (std::size_t i = range.begin; !turns.empty() && i < range.end; ++i) {
      letters_[i].degrees = turns[std::min(i - range.begin, turns.size() - 1)];
    }
  }

  bool starts_chunk(std::size_t index) const {
    const Letter& letter = letters_[index];
    if (letter.path != letters_[index - 1].path) return true;
    if (g_unichar_iszerowidth(letter.code) != 0) return false;  // A mark stays on its letter.
    if (letter.path != no_node) return (vertical_ ? letter.y : letter.x).has_value();
    return letter.x || letter.y;
  }

  const TextStyle& style_of(NodeId owner) {
    const auto [entry, is_new] = styles_.try_emplace(owner);
    if (is_new) {
      vertices_.add(vertices_per_run + frame_.tree().fonts.size(), line_);
      entry->second = text_style_of(frame_, owner, vertical_);
    }
    return entry->second;
  }

  void shape_chunk(std::size_t begin, std::size_t end) {
    Chunk chunk{begin, clusters_.size()};
    while (begin < end) {
      std::size_t cut = std::min(begin + letters_shaped_at_once, end);
      for (std::size_t i = cut; cut < end && i > begin + letters_shaped_at_once / 2; --i) {
        if (letters_[i - 1].code != ' ') continue;
        cut = i;
        break;
      }
      shape(begin, cut);
      begin = cut;
    }
    chunk.end = clusters_.size();
    // There is no spacing after a line's last letter.
    if (chunk.end > chunk.begin && (end == letters_.size() || letters_[end].x)) {
      clusters_.back().advance = clusters_.back().width;
    }
    chunks_.push_back(chunk);
  }

  void shape(std::size_t begin, std::size_t end) {
    vertices_.add(vertices_per_run, line_);
    std::string text;
    if (frame_.choice(frame_.node(letters_[begin].owner).parent, "unicode-bidi"_attr) >= 4) {
      text = right_to_left_ ? "\xE2\x80\xAE" : "\xE2\x80\xAD";  // Unicode's overrides.
    } else if (!right_to_left_) {
      text = "\xE2\x80\x8E";  // Keeps the first letter from deciding the direction.
    }
    std::vector<detail::TextRun> runs;
    std::vector<std::size_t> bytes;
    for (std::size_t i = begin; i < end; ++i) {
      if (i == begin || letters_[i].owner != letters_[i - 1].owner) {
        runs.push_back(style_of(letters_[i].owner).run);
        runs.back().first_byte = i == begin ? 0 : text.size();
      }
      bytes.push_back(text.size());
      char encoded[6];
      text.append(encoded, g_unichar_to_utf8(letters_[i].code, encoded));
    }
    const std::size_t first = clusters_.size();
    std::vector<bool> starts(end - begin + 1);
    for (detail::TextCluster& shaped : detail::shape_line(text, runs, right_to_left_)) {
      if (shaped.first_byte < bytes[0] && shaped.path.empty() && shaped.advance == 0) continue;
      vertices_.add(shaped.path.verbs().size(), line_);
      const std::size_t index =
          std::ranges::lower_bound(bytes.begin(), bytes.end() - 1, shaped.first_byte) -
          bytes.begin();
      const Letter& letter = letters_[begin + index];
      // A mark turns and moves with the letter that it is on.
      if (g_unichar_ismark(letter.code) != 0 && shaped.advance == 0 && clusters_.size() > first &&
          clusters_.back().letter < begin + index) {
        clusters_.back().path.add_path(shaped.path,
                                       Affine::translation({clusters_.back().width, 0}));
        continue;
      }
      const TextStyle& style = style_of(letter.owner);
      const float spacing = (is_cursive(letter.code) ? 0 : style.letter_spacing) +
                            (letter.code == ' ' || letter.code == 0xA0 ? style.word_spacing : 0);
      starts[index] = true;
      clusters_.push_back(
          {begin + index, std::move(shaped.path), shaped.advance, shaped.advance + spacing});
    }
    // The shifts of a ligature's later letters move what follows it.
    for (Cluster& cluster : std::span(clusters_).subspan(first)) {
      std::size_t i = cluster.letter;
      do {
        cluster.shift += along_line(letters_[i].shift);
      } while (i > begin && !starts[--i - begin]);
    }
  }

  void fit_length(const LetterRange& range) {
    const Value* const stated = frame_.find(range.element, "textLength"_attr);
    if (stated == nullptr) return;
    vertices_.add(clusters_.size(), line_);
    std::vector<Cluster*> own;
    float natural = 0;
    for (Cluster& cluster : clusters_) {
      if (cluster.letter < range.begin || cluster.letter >= range.end) continue;
      own.push_back(&cluster);
      natural += cluster.advance;
    }
    const float length =
        frame_.resolve(range.element, stated->length(), vertical_ ? Axis::y : Axis::x);
    if (!(natural > 0 && length > 0)) return;
    const bool scales = frame_.choice(range.element, "lengthAdjust"_attr) == 1;
    for (Cluster* const cluster : own) {
      if (scales) {
        cluster->stretch *= length / natural;
        cluster->width *= length / natural;
        cluster->advance *= length / natural;
      } else if (cluster != own.back()) {
        cluster->advance += (length - natural) / static_cast<float>(own.size() - 1);
      }
    }
  }

  void place(const Chunk& chunk) {
    const std::span<Cluster> clusters =
        std::span(clusters_).subspan(chunk.begin, chunk.end - chunk.begin);
    if (clusters.empty()) return;
    const Letter& first = letters_[chunk.first_letter];
    const bool on_path = first.path != no_node;
    if (on_path && first.path != track_node_) start_track(first.path);
    if (first.x && !(on_path && vertical_))
      pen_[vertical_ ? 1 : 0] = vertical_ ? -*first.x : *first.x;
    if (first.y && !(on_path && !vertical_)) pen_[vertical_ ? 0 : 1] = *first.y;
    for (Cluster& cluster : clusters) {
      cluster.position = pen_ += cluster.shift;
      pen_.x += cluster.advance;
    }
    const int anchor = frame_.choice(first.owner, "text-anchor"_attr);
    const float share = static_cast<float>(right_to_left_ ? 2 - anchor : anchor) / 2;
    const float back = (pen_.x - clusters.front().position.x) * share;
    Vec2 end = pen_;
    for (Cluster& cluster : clusters) {
      cluster.position.x -= back;
      const std::optional<Affine> placement =
          on_path ? place_on_track(cluster) : place_on_line(cluster);
      if (!placement) continue;
      add_cluster(cluster,
                  *placement * Affine::rotation(degrees(letters_[cluster.letter].degrees)));
      if (on_path) end = along_line(placement->apply(Vec2(cluster.advance, 0)));
    }
    const std::size_t next =
        &chunk == &chunks_.back() ? chunk.first_letter : (&chunk)[1].first_letter;
    if (letters_[next].path != first.path) pen_ = end;
  }

  Affine place_on_line(const Cluster& cluster) const {
    return (vertical_ ? Affine{0, 1, -1, 0} : Affine{}) * Affine::translation(cluster.position);
  }

  void start_track(NodeId id) {
    track_node_ = id;
    pen_ = {0, 0};
    Path path = trace_path(frame_.get(id, "path"_attr));
    const Value& link = frame_.get(id, "href"_attr);
    const NodeId shape = link.links.empty() ? no_node : frame_.tree().find(link.links[0]);
    float stated_length = 0;
    if (path.empty() && shape != no_node && is_shape(frame_.node(shape).tag)) {
      path.add_path(layout_.geometry(shape).path, layout_.transform(shape));
      stated_length = frame_.number(shape, "pathLength"_attr);
    }
    vertices_.add(16 * path.verbs().size(), line_);
    track_ = {measure_of(path), true};
    track_length_ = track_.measure.length();
    const Length offset = frame_.get(id, "startOffset"_attr).length();
    start_offset_ = offset.fraction * track_length_ +
                    offset.pixels * (stated_length > 0 ? track_length_ / stated_length : 1);
    backwards_ = frame_.get(id, "side"_attr).is("right");
    track_.degrees = backwards_ ? 180 : 0;
  }

  std::optional<Affine> place_on_track(const Cluster& cluster) {
    const float middle = start_offset_ + cluster.position.x + cluster.width / 2;
    if (!(track_length_ > 0 && middle >= 0 && middle <= track_length_)) return std::nullopt;
    vertices_.add(track_.measure.contours().size() / 16, line_);
    return matrix_of(track_.at(backwards_ ? track_length_ - middle : middle), {}) *
           Affine::translation({-cluster.width / 2, cluster.position.y});
  }

  void add_cluster(const Cluster& cluster, Affine placement) {
    const Letter& letter = letters_[cluster.letter];
    const TextStyle& style = style_of(letter.owner);
    const float size = style.run.font.size;
    if (!(size > 0)) return;
    placement = placement * Affine::translation({0, style.baseline});
    const Rect cell{0, -style.metrics.ascent * size, cluster.width,
                    (style.metrics.ascent - style.metrics.descent) * size};
    geometry_.box = united_boxes(geometry_.box, placement.apply(cell));
    Affine glyph = Affine::scaling({cluster.stretch, 1});
    if (vertical_ && stands_upright(letter.code)) {
      glyph = Affine::translation(cell.center()) * Affine{0, -1, 1, 0} *
              Affine::translation(-cell.center()) * glyph;
    } else if (vertical_) {  // A letter on its side is centred by its x-height, as in resvg.
      glyph = Affine::translation({0, cell.center().y + style.metrics.x_height * size / 2}) * glyph;
    }
    parts_[{letter.owner, 1, letter.owner}].add_path(cluster.path, placement * glyph);

    for (NodeId id = letter.owner; id != no_node; id = frame_.node(id).parent) {
      const Value* const lines = frame_.find(id, "text-decoration"_attr);
      if (lines == nullptr) continue;
      // A line has the paint of the element that asks for it, or of the text if that is further
      // out.
      const NodeId painter = std::max(id, text_);
      int kind = 0;
      for (const auto& [name, height] : {std::pair("underline", style.metrics.underline),
                                         {"overline", style.metrics.ascent},
                                         {"line-through", style.metrics.strikeout}}) {
        ++kind;
        if (index_in(std::string_view(lines->text).substr(0, 128), name) < 0) continue;
        const float thickness = style.metrics.line_thickness * size;
        add_line({letter.owner, kind == 3 ? 2 : -kind, painter},
                 {0, -height * size - thickness / 2, cluster.advance, thickness}, placement);
      }
    }
  }

  using PartKey = std::tuple<NodeId, int, NodeId>;  ///< Owner, order of painting, and style.

  /// A piece that goes straight on from the last joins it, so that a stroke shows no seam.
  void add_line(const PartKey& key, const Rect& rect, const Affine& placement) {
    vertices_.add(5, line_);
    std::vector<std::array<Vec2, 4>>& pieces = lines_[key];
    const std::array piece{placement.apply(rect.min()), placement.apply(Vec2(rect.right(), rect.y)),
                           placement.apply(rect.max()),
                           placement.apply(Vec2(rect.x, rect.bottom()))};
    const float near = rect.height / 1000;
    if (!pieces.empty() && detail::length(pieces.back()[1] - piece[0]) < near &&
        detail::length(pieces.back()[2] - piece[3]) < near) {
      pieces.back()[1] = piece[1];
      pieces.back()[2] = piece[2];
    } else {
      pieces.push_back(piece);
    }
  }

  const Frame& frame_;
  Layout& layout_;
  NodeId text_;
  Tally& vertices_;
  long line_;
  bool vertical_;
  bool right_to_left_;

  std::vector<Letter> letters_;
  bool ends_in_collapsible_space_ = false;
  std::vector<LetterRange> ranges_;  ///< Each after those inside it.
  std::unordered_map<NodeId, TextStyle> styles_;
  std::vector<Cluster> clusters_;
  std::vector<Chunk> chunks_;
  Vec2 pen_{0};

  NodeId track_node_ = no_node;
  Track track_;
  float track_length_ = 0;
  float start_offset_ = 0;
  bool backwards_ = false;

  std::map<PartKey, std::vector<std::array<Vec2, 4>>> lines_;
  std::map<PartKey, Path> parts_;
  Geometry geometry_;
};

}  // namespace

Geometry lay_out_text(const Frame& frame, Layout& layout, NodeId text, Tally& vertices) {
  return TextSetter(frame, layout, text, vertices).set();
}

}  // namespace gnomon::svg
