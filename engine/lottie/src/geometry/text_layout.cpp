#include "geometry/text_layout.hpp"

#include "gnomon/core/internal/utf8.hpp"

#include "model/letter_case.hpp"

namespace gnomon::lottie {
namespace {

/// What cannot be split: a character, or several that a font draws as one.
struct Cluster {
  std::shared_ptr<const Glyph> glyph;
  std::size_t first_byte = 0;
  std::size_t rank = 0;  ///< From the left, which for Arabic or Hebrew is not the reading order.
  bool is_space = false;
  std::array<int, 4> units{};
};

std::size_t character_size(std::string_view text) {
  std::size_t size = 1;
  while (size < text.size() && detail::continues_character(text[size])) ++size;
  return size;
}

/// The longest glyph of the file that `text` starts with, which may hold combining marks.
std::pair<std::shared_ptr<const Glyph>, std::size_t> embedded_glyph(std::string_view text,
                                                                    const Typeface& typeface) {
  constexpr std::size_t longest = 32;
  std::pair<std::shared_ptr<const Glyph>, std::size_t> best{nullptr, character_size(text)};
  for (std::size_t size = 0; size < std::min(text.size(), longest);) {
    size += character_size(text.substr(size));
    const auto found = typeface.glyphs.lower_bound(text.substr(0, size));
    if (found == typeface.glyphs.end() || !found->first.starts_with(text.substr(0, size))) break;
    if (found->first.size() == size) best = {found->second, size};
  }
  return best;
}

/// In reading order.
std::vector<Cluster> clusters_of(std::string_view text, const Typeface& typeface,
                                 MissingGlyphs missing) {
  std::vector<Cluster> clusters;
  const auto add = [&](std::shared_ptr<const Glyph> glyph, std::size_t byte) {
    clusters.push_back({std::move(glyph), byte, clusters.size(), text.substr(byte, 1) == " "});
  };
  for (std::size_t byte = 0; byte < text.size();) {
    auto [glyph, size] = embedded_glyph(text.substr(byte), typeface);
    if (glyph || missing == MissingGlyphs::leave_out) {
      add(glyph ? std::move(glyph) : std::make_shared<Glyph>(), byte);
    } else {  // The whole stretch without embedded glyphs is shaped as one.
      while (byte + size < text.size() &&
             !embedded_glyph(text.substr(byte + size), typeface).first) {
        size += character_size(text.substr(byte + size));
      }
      for (auto& shaped : detail::shape_line(text.substr(byte, size), {&typeface.font, 1})) {
        add(std::make_shared<Glyph>(Glyph{std::move(shaped.path), shaped.advance}),
            byte + std::min(shaped.first_byte, size - 1));
      }
    }
    byte += size;
  }
  std::ranges::stable_sort(clusters, {}, &Cluster::first_byte);
  return clusters;
}

class LineLayout {
 public:
  LineLayout(const TextDocument& document, TextUnit grouping)
      : document_(document), grouping_(grouping) {}

  void add_paragraph(std::span<Cluster> rest) {
    do {
      const auto [length, skipped] = first_line_of(rest);
      add_line(rest.first(length));
      rest = rest.subspan(length + skipped);
    } while (!rest.empty());
  }

  LaidOutText finish() { return std::move(text_); }

 private:
  float advance_of(const Cluster& cluster) const {
    return cluster.glyph->advance * document_.size / glyph_em;
  }
  int& count_of(TextUnit unit) { return text_.unit_counts[static_cast<int>(unit)]; }

  /// How many clusters fit, and whether the space after them is dropped.
  std::pair<std::size_t, std::size_t> first_line_of(std::span<const Cluster> clusters) const {
    std::optional<std::size_t> last_space;
    float width = 0;
    for (std::size_t i = 0; document_.box_width && i < clusters.size(); ++i) {
      width += advance_of(clusters[i]);
      if (clusters[i].is_space) {
        last_space = i;
      } else if (width > *document_.box_width && i > 0) {
        return {last_space.value_or(i), last_space ? 1 : 0};
      }
      width += document_.tracking;
    }
    return {clusters.size(), 0};
  }

  void number_units(std::span<Cluster> line) {
    for (Cluster& cluster : line) {
      cluster.units = text_.unit_counts;
      ++count_of(TextUnit::character);
      ++count_of(cluster.is_space ? TextUnit::word : TextUnit::character_without_spaces);
    }
    ++count_of(TextUnit::word);
    ++count_of(TextUnit::line);
  }

  void add_line(std::span<Cluster> line) {
    const auto line_number = static_cast<float>(count_of(TextUnit::line));
    number_units(line);
    std::ranges::sort(line, {}, &Cluster::rank);

    float width = 0;  // Without spaces at the end.
    float pen = 0;
    for (const Cluster& cluster : line) {
      if (!cluster.is_space) width = pen + advance_of(cluster);
      pen += advance_of(cluster) + document_.tracking;
    }
    const float slack = document_.box_width.value_or(0) - width;
    // lottie-web sets all lines but the first one unit lower.
    Vec2 position =
        document_.origin + Vec2(slack * static_cast<float>(document_.align) / 2,
                                line_number * document_.line_height + std::min(line_number, 1.0F) -
                                    document_.baseline_shift);
    const float line_start = position.x;
    std::size_t group_start = text_.letters.size();
    float group_width = 0;
    for (const Cluster& cluster : line) {
      const float advance = advance_of(cluster);
      text_.letters.push_back(
          {cluster.glyph, position, advance, line_start, width, group_width, 0, cluster.units});
      position.x += advance + document_.tracking;
      const bool ends_word = grouping_ == TextUnit::word && cluster.is_space;
      if (!ends_word) group_width += advance;
      if (grouping_ == TextUnit::character || ends_word || &cluster == &line.back()) {
        for (; group_start < text_.letters.size(); ++group_start) {
          text_.letters[group_start].group_width = group_width;
        }
        group_width = 0;
      }
    }
  }

  const TextDocument& document_;
  TextUnit grouping_;
  LaidOutText text_;
};

}  // namespace

LaidOutText lay_out_text(std::string_view text, const TextDocument& document, TextUnit grouping,
                         MissingGlyphs missing) {
  LineLayout layout(document, grouping);
  const std::string capitals = document.all_caps ? change_case(text, true) : "";
  if (document.all_caps) text = capitals;
  while (true) {
    // U+0003 is After Effects' soft line break.
    const std::size_t end = text.find_first_of("\r\n\x03");
    std::vector<Cluster> clusters = clusters_of(text.substr(0, end), *document.typeface, missing);
    layout.add_paragraph(clusters);
    if (end == std::string_view::npos) return layout.finish();
    text.remove_prefix(end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
  }
}

}  // namespace gnomon::lottie
