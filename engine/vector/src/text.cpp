#include <algorithm>
#include <cmath>
#include <memory>
#include <mutex>

#include <hb.h>
#include <pango/pangocairo.h>

#include "gnomon/core/error.hpp"
#include "gnomon/vector/internal/text_outline.hpp"

namespace gnomon::detail {
namespace {

template <auto Free>
struct FreeWith {
  template <class Object>
  void operator()(Object* object) const {
    Free(object);
  }
};
template <class Object, auto Free>
using Owned = std::unique_ptr<Object, FreeWith<Free>>;

/// Text is laid out at this em, in pixels, and scaled, so its shape does not depend on its size.
constexpr float layout_em = 64;
/// Pango's positions are 32-bit thousandths of a pixel.
constexpr std::size_t max_text_bytes = 16384;

int to_pango(float ems) {
  return static_cast<int>(std::fmin(std::fmax(ems * layout_em * PANGO_SCALE, -1e9F), 1e9F));
}

/// Pango's objects are for one thread at a time, and a font map is too large to have one a thread.
struct Typesetter {
  std::mutex mutex;
  PangoContext* context;
  hb_draw_funcs_t* pen;

  static Typesetter& get() {
    static auto* const instance = new Typesetter;  // Never destroyed: threads may outlive main.
    return *instance;
  }

 private:
  Typesetter();
};

/// Where HarfBuzz draws a glyph.
struct GlyphSink {
  Path& path;
  Vec2 origin;
  Vec2 scale;

  static GlyphSink& from(void* data) { return *static_cast<GlyphSink*>(data); }
  Vec2 at(float x, float y) const { return origin + Vec2(x, y) * scale; }
};

Typesetter::Typesetter()
    : context(pango_font_map_create_context(pango_cairo_font_map_new())),
      pen(hb_draw_funcs_create()) {
  const Owned<cairo_font_options_t, cairo_font_options_destroy> options(
      cairo_font_options_create());
  cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(context, options.get());
  pango_context_set_round_glyph_positions(context, FALSE);
  pango_context_set_language(context, pango_language_from_string("en"));  // Not the locale's.

  using Funcs = hb_draw_funcs_t*;
  using State = hb_draw_state_t*;
  hb_draw_funcs_set_move_to_func(
      pen,
      [](Funcs, void* data, State, float x, float y, void*) {
        GlyphSink& sink = GlyphSink::from(data);
        sink.path.move_to(sink.at(x, y));
      },
      nullptr, nullptr);
  hb_draw_funcs_set_line_to_func(
      pen,
      [](Funcs, void* data, State, float x, float y, void*) {
        GlyphSink& sink = GlyphSink::from(data);
        sink.path.line_to(sink.at(x, y));
      },
      nullptr, nullptr);
  hb_draw_funcs_set_cubic_to_func(  // HarfBuzz raises quadratic curves to these.
      pen,
      [](Funcs, void* data, State, float x1, float y1, float x2, float y2, float x, float y,
         void*) {
        GlyphSink& sink = GlyphSink::from(data);
        sink.path.cubic_to(sink.at(x1, y1), sink.at(x2, y2), sink.at(x, y));
      },
      nullptr, nullptr);
  hb_draw_funcs_set_close_path_func(
      pen, [](Funcs, void* data, State, void*) { GlyphSink::from(data).path.close(); }, nullptr,
      nullptr);
}

Owned<PangoLayout, g_object_unref> make_layout(std::string_view text, const Font& font) {
  if (text.size() > max_text_bytes) {
    throw Error("a text is over " + std::to_string(max_text_bytes) + " bytes long");
  }
  const auto valid = [](std::string_view bytes) {
    return Owned<char, g_free>(
        g_utf8_make_valid(bytes.empty() ? "" : bytes.data(), static_cast<gssize>(bytes.size())));
  };
  const Owned<PangoFontDescription, pango_font_description_free> description(
      pango_font_description_new());
  pango_font_description_set_family(description.get(), valid(font.family).get());
  pango_font_description_set_absolute_size(description.get(), to_pango(1));
  pango_font_description_set_weight(description.get(),
                                    static_cast<PangoWeight>(std::clamp(font.weight, 100, 1000)));
  pango_font_description_set_style(description.get(),
                                   font.italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);

  Owned<PangoLayout, g_object_unref> layout(pango_layout_new(Typesetter::get().context));
  pango_layout_set_font_description(layout.get(), description.get());
  pango_layout_set_text(layout.get(), valid(text).get(), -1);
  return layout;
}

/// The slant that the font map adds to a font without an italic of its own.
float synthetic_slant(PangoFont* font) {
  cairo_matrix_t matrix;
  cairo_scaled_font_get_font_matrix(pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(font)),
                                    &matrix);
  return matrix.yy != 0 ? static_cast<float>(matrix.xy / matrix.yy) : 0;
}

/// `pen` is on the baseline, and `scale` turns Pango's units into the path's.
void add_glyph(Path& path, PangoFont* font, const PangoGlyphInfo& glyph, Vec2 pen, float scale) {
  if (font == nullptr || glyph.glyph == PANGO_GLYPH_EMPTY) return;
  const bool missing = (glyph.glyph & PANGO_GLYPH_UNKNOWN_FLAG) != 0;
  Path outline;
  GlyphSink sink{outline, Vec2(glyph.geometry.x_offset, glyph.geometry.y_offset), {1, -1}};
  hb_font_get_glyph_shape(pango_font_get_hb_font(font), missing ? 0 : glyph.glyph,
                          Typesetter::get().pen, &sink);
  path.add_path(outline, {scale, 0, scale * synthetic_slant(font), scale, pen.x, pen.y});
}

std::span<const PangoGlyphInfo> glyphs_of(const PangoGlyphItem& run) {
  return {run.glyphs->glyphs, static_cast<std::size_t>(run.glyphs->num_glyphs)};
}

}  // namespace

TextOutline outline_text(std::string_view text, const Font& font, const TextLayout& layout) {
  if (!(font.size > 0)) return {};
  const std::lock_guard lock(Typesetter::get().mutex);
  const auto paragraph = make_layout(text, font);
  const bool wraps = layout.wrap_width > 0;
  if (wraps) pango_layout_set_width(paragraph.get(), to_pango(layout.wrap_width / font.size));
  pango_layout_set_wrap(paragraph.get(), PANGO_WRAP_WORD_CHAR);
  if (layout.letter_spacing != 0) {
    const Owned<PangoAttrList, pango_attr_list_unref> attributes(pango_attr_list_new());
    const float ems = std::clamp(layout.letter_spacing / font.size, -1.0F, 16.0F);
    pango_attr_list_insert(attributes.get(), pango_attr_letter_spacing_new(to_pango(ems)));
    pango_layout_set_attributes(paragraph.get(), attributes.get());
  }

  const float scale = font.size / static_cast<float>(to_pango(1));
  int widest = 0;
  pango_layout_get_size(paragraph.get(), &widest, nullptr);
  TextOutline result;
  result.bounds.width = wraps ? layout.wrap_width : static_cast<float>(widest) * scale;
  float top = 0;
  for (const GSList* item = pango_layout_get_lines_readonly(paragraph.get()); item != nullptr;
       item = item->next) {
    auto* line = static_cast<PangoLayoutLine*>(item->data);
    PangoRectangle box;  // From the start of the baseline.
    pango_layout_line_get_extents(line, nullptr, &box);
    const float room = result.bounds.width - static_cast<float>(box.width) * scale;
    Vec2 pen{room * static_cast<float>(layout.align) / 2, top - static_cast<float>(box.y) * scale};
    if (line->start_index == 0) result.baseline = pen.y;
    for (const GSList* runs = line->runs; runs != nullptr; runs = runs->next) {
      const auto& run = *static_cast<const PangoGlyphItem*>(runs->data);
      for (const PangoGlyphInfo& glyph : glyphs_of(run)) {
        add_glyph(result.path, run.item->analysis.font, glyph, pen, scale);
        pen.x += static_cast<float>(glyph.geometry.width) * scale;
      }
    }
    const float height = static_cast<float>(box.height) * scale;
    result.bounds.height = top + height;
    top += height * layout.line_spacing;
  }
  return result;
}

std::vector<TextCluster> shape_line(std::string_view text, const Font& font) {
  const std::lock_guard lock(Typesetter::get().mutex);
  const auto paragraph = make_layout(text, font);
  pango_layout_set_single_paragraph_mode(paragraph.get(), TRUE);
  const float scale = font.size / static_cast<float>(to_pango(1));
  std::vector<TextCluster> clusters;
  for (const GSList* runs = pango_layout_get_line_readonly(paragraph.get(), 0)->runs;
       runs != nullptr; runs = runs->next) {
    const auto& run = *static_cast<const PangoGlyphItem*>(runs->data);
    const int* offset = run.glyphs->log_clusters;
    for (const PangoGlyphInfo& glyph : glyphs_of(run)) {
      const std::size_t first_byte = run.item->offset + *offset++;
      if (clusters.empty() || clusters.back().first_byte != first_byte) {
        clusters.push_back({first_byte});
      }
      TextCluster& cluster = clusters.back();
      add_glyph(cluster.path, run.item->analysis.font, glyph, {cluster.advance, 0}, scale);
      cluster.advance += static_cast<float>(glyph.geometry.width) * scale;
    }
  }
  return clusters;
}

}  // namespace gnomon::detail
