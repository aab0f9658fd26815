#include <algorithm>
#include <cmath>
#include <memory>
#include <mutex>

#include <hb-ot.h>

#include "gnomon/core/error.hpp"
#include "gnomon/vector/internal/text_outline.hpp"

#include "typesetter.hpp"

namespace gnomon::detail {
namespace {

/// Text is laid out at this em, in pixels, and scaled, so its shape does not depend on its size.
constexpr float layout_em = 64;
/// Pango's positions are 32-bit thousandths of a pixel.
constexpr std::size_t max_text_bytes = 16384;
/// Several times what the most ornate fonts have.
constexpr std::size_t max_points_per_byte = 8192;

int to_pango(float ems) {
  return static_cast<int>(std::fmin(std::fmax(ems * layout_em * PANGO_SCALE, -1e9F), 1e9F));
}

/// Where HarfBuzz draws a glyph.
struct GlyphSink {
  Path& path;
  Vec2 origin;
  Vec2 scale;

  static GlyphSink& from(void* data) { return *static_cast<GlyphSink*>(data); }
  Vec2 at(float x, float y) const { return origin + Vec2(x, y) * scale; }
};

hb_draw_funcs_t* make_pen() {
  hb_draw_funcs_t* const pen = hb_draw_funcs_create();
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
  return pen;
}

/// `offset` is in the font's units, and `transform` maps those, with y down, to the path's.
void add_outline(Path& path, hb_font_t* font, hb_codepoint_t glyph, Vec2 offset,
                 const Affine& transform) {
  static hb_draw_funcs_t* const pen = make_pen();
  Path outline;
  GlyphSink sink{outline, offset, {1, -1}};
#if HB_VERSION_ATLEAST(7, 0, 0)
  hb_font_draw_glyph(font, glyph, pen, &sink);
#else
  hb_font_get_glyph_shape(font, glyph, pen, &sink);
#endif
  path.add_path(outline, transform);
}

Freed<char, g_free> valid_utf8(std::string_view bytes) {
  return Freed<char, g_free>(
      g_utf8_make_valid(bytes.empty() ? "" : bytes.data(), static_cast<gssize>(bytes.size())));
}

Freed<PangoFontDescription, pango_font_description_free> describe_font(const Font& font,
                                                                       float stretch = 1) {
  Freed<PangoFontDescription, pango_font_description_free> description(
      pango_font_description_new());
  pango_font_description_set_family(description.get(), valid_utf8(font.family).get());
  pango_font_description_set_absolute_size(description.get(), to_pango(1));
  pango_font_description_set_weight(description.get(),
                                    static_cast<PangoWeight>(std::clamp(font.weight, 100, 1000)));
  pango_font_description_set_style(description.get(),
                                   font.italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
  constexpr std::array widest{0.56F, 0.69F, 0.81F, 0.94F, 1.06F, 1.19F, 1.37F, 1.75F};
  pango_font_description_set_stretch(
      description.get(),
      static_cast<PangoStretch>(std::ranges::lower_bound(widest, stretch) - widest.begin()));
  return description;
}

Freed<PangoLayout, g_object_unref> make_layout(std::string_view text, const Font& font) {
  if (text.size() > max_text_bytes) {
    throw Error("a text is over " + std::to_string(max_text_bytes) + " bytes long");
  }
  Freed<PangoLayout, g_object_unref> layout(pango_layout_new(Typesetter::get().context));
  pango_layout_set_font_description(layout.get(), describe_font(font).get());
  pango_layout_set_text(layout.get(), valid_utf8(text).get(), -1);
  return layout;
}

/// `pen` is on the baseline, and `scale` turns Pango's units into the path's. HarfBuzz itself
/// slants a font that has no italic.
void add_glyph(Path& path, PangoFont* font, const PangoGlyphInfo& glyph, Vec2 pen, float scale) {
  if (font == nullptr || glyph.glyph == PANGO_GLYPH_EMPTY) return;
  const bool missing = (glyph.glyph & PANGO_GLYPH_UNKNOWN_FLAG) != 0;
  add_outline(path, pango_font_get_hb_font(font), missing ? 0 : glyph.glyph,
              Vec2(glyph.geometry.x_offset, glyph.geometry.y_offset),
              {scale, 0, 0, scale, pen.x, pen.y});
}

std::span<const PangoGlyphInfo> glyphs_of(const PangoGlyphItem& run) {
  return {run.glyphs->glyphs, static_cast<std::size_t>(run.glyphs->num_glyphs)};
}

/// Null if none of the run's own has it.
const Typeface* typeface_for(const TextRun& run, gunichar character) {
  for (const Typeface& typeface : run.typefaces) {
    hb_codepoint_t glyph = 0;
    if (hb_font_get_nominal_glyph(typeface.font(), character, &glyph) != 0) return &typeface;
  }
  return nullptr;
}

/// Gives the bytes of `run`, up to `end`, their font. Pango knows nothing of a run's typefaces, so
/// a colour makes it end its items where they change.
void add_attributes(PangoAttrList* list, const char* text, const TextRun& run, std::size_t end) {
  const auto add = [&](PangoAttribute* attribute, std::size_t from, std::size_t to) {
    attribute->start_index = from;
    attribute->end_index = to;
    pango_attr_list_change(list, attribute);  // It joins equal neighbours, which then kern.
  };
  add(pango_attr_font_desc_new(describe_font(run.font, run.stretch).get()), run.first_byte, end);
  if (!run.features.empty()) {
    add(pango_attr_font_features_new(run.features.c_str()), run.first_byte, end);
  }
  for (std::size_t at = run.first_byte; !run.typefaces.empty() && at < end;) {
    const std::size_t from = at;
    const Typeface* const typeface = typeface_for(run, g_utf8_get_char(text + at));
    while (at < end && typeface_for(run, g_utf8_get_char(text + at)) == typeface) {
      at = g_utf8_next_char(text + at) - text;
    }
    add(pango_attr_foreground_new(static_cast<guint16>(from), 0, 0), from, at);
  }
}

TextCluster& cluster_at(std::vector<TextCluster>& clusters, std::size_t first_byte) {
  if (clusters.empty() || clusters.back().first_byte != first_byte) {
    clusters.push_back({first_byte});
  }
  return clusters.back();
}

/// Shapes an item anew, with a typeface that Pango does not know.
void add_clusters(std::vector<TextCluster>& clusters, const char* text, const PangoItem& item,
                  const TextRun& run, const Typeface& typeface, FontShortfalls& shortfalls) {
  const Freed<hb_buffer_t, hb_buffer_destroy> buffer(hb_buffer_create());
  hb_buffer_add_utf8(buffer.get(), text + item.offset, item.length, 0, item.length);
  hb_buffer_set_direction(buffer.get(),
                          item.analysis.level % 2 == 0 ? HB_DIRECTION_LTR : HB_DIRECTION_RTL);
  hb_buffer_set_language(buffer.get(), hb_language_from_string("en", -1));
  hb_buffer_guess_segment_properties(buffer.get());
  std::vector<hb_feature_t> features;
  for (const std::string& name : split_at_commas(run.features)) {
    hb_feature_t feature;
    if (hb_feature_from_string(name.c_str(), -1, &feature) != 0) features.push_back(feature);
  }
  const Freed<hb_font_t, hb_font_destroy> font(hb_font_create(hb_font_get_face(typeface.font())));
  const hb_variation_t weight{HB_OT_TAG_VAR_AXIS_WEIGHT, static_cast<float>(run.font.weight)};
  hb_font_set_variations(font.get(), &weight, 1);
  shortfalls.check(font.get(), run.font, run.features);
  hb_shape(font.get(), buffer.get(), features.data(), features.size());

  const float scale =
      run.font.size / static_cast<float>(hb_face_get_upem(hb_font_get_face(font.get())));
  const float slant = run.font.italic && !typeface.italic() ? -0.25F : 0;
  unsigned count = 0;
  const hb_glyph_info_t* const glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
  const hb_glyph_position_t* const places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
  std::size_t points = 0;
  for (unsigned i = 0; i < count; ++i) {
    TextCluster& cluster = cluster_at(clusters, item.offset + glyphs[i].cluster);
    const std::size_t before = cluster.path.points().size();
    add_outline(cluster.path, font.get(), glyphs[i].codepoint,
                Vec2(places[i].x_offset, places[i].y_offset) * Vec2(1, -1),
                {scale, 0, scale * slant, scale, cluster.advance, 0});
    cluster.advance += static_cast<float>(places[i].x_advance) * scale;
    points += cluster.path.points().size() - before;
    if (points > max_points_per_byte * item.length) {
      throw Error("an embedded font's letters have too many vertices");
    }
  }
}

}  // namespace

TextOutline outline_text(std::string_view text, const Font& font, const TextLayout& layout) {
  if (!(font.size > 0)) return {};
  warn_if_missing(font.family);
  FontShortfalls shortfalls;
  std::unique_lock lock(Typesetter::get().mutex);
  auto paragraph = make_layout(text, font);
  const bool wraps = layout.wrap_width > 0;
  if (wraps) pango_layout_set_width(paragraph.get(), to_pango(layout.wrap_width / font.size));
  pango_layout_set_wrap(paragraph.get(), PANGO_WRAP_WORD_CHAR);
  if (layout.letter_spacing != 0) {
    const Freed<PangoAttrList, pango_attr_list_unref> attributes(pango_attr_list_new());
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
      if (PangoFont* used = run.item->analysis.font)
        shortfalls.check(pango_font_get_hb_font(used), font);
      for (const PangoGlyphInfo& glyph : glyphs_of(run)) {
        add_glyph(result.path, run.item->analysis.font, glyph, pen, scale);
        pen.x += static_cast<float>(glyph.geometry.width) * scale;
      }
    }
    const float height = static_cast<float>(box.height) * scale;
    result.bounds.height = top + height;
    top += height * layout.line_spacing;
  }
  paragraph.reset();
  lock.unlock();
  shortfalls.warn();
  return result;
}

std::vector<TextCluster> shape_line(std::string_view text, std::span<const TextRun> runs,
                                    bool right_to_left) {
  for (const TextRun& run : runs) {
    if (run.typefaces.empty()) warn_if_missing(run.font.family);
  }
  FontShortfalls shortfalls;
  std::unique_lock lock(Typesetter::get().mutex);
  auto paragraph = make_layout(text, runs.front().font);
  const std::string_view valid = pango_layout_get_text(paragraph.get());
  pango_layout_set_single_paragraph_mode(paragraph.get(), TRUE);
  const Freed<PangoAttrList, pango_attr_list_unref> attributes(pango_attr_list_new());
  for (std::size_t i = 0; i < runs.size(); ++i) {
    add_attributes(attributes.get(), valid.data(), runs[i],
                   i + 1 < runs.size() ? runs[i + 1].first_byte : valid.size());
  }
  pango_layout_set_attributes(paragraph.get(), attributes.get());
  if (right_to_left) {
    pango_layout_set_auto_dir(paragraph.get(), static_cast<gboolean>(false));
    pango_context_set_base_dir(Typesetter::get().context, PANGO_DIRECTION_RTL);
  }
  const PangoLayoutLine* const line = pango_layout_get_line_readonly(paragraph.get(), 0);
  pango_context_set_base_dir(Typesetter::get().context, PANGO_DIRECTION_WEAK_LTR);

  const auto run_at = [&](std::size_t byte) -> const TextRun& {
    return std::ranges::upper_bound(runs, byte, {}, &TextRun::first_byte)[-1];
  };
  std::vector<TextCluster> clusters;
  for (const GSList* items = line->runs; items != nullptr; items = items->next) {
    const auto& shaped = *static_cast<const PangoGlyphItem*>(items->data);
    const PangoItem& item = *shaped.item;
    const TextRun& run = run_at(item.offset);
    if (const Typeface* own = typeface_for(run, g_utf8_get_char(valid.data() + item.offset))) {
      add_clusters(clusters, valid.data(), item, run, *own, shortfalls);
      continue;
    }
    if (PangoFont* used = item.analysis.font)
      shortfalls.check(pango_font_get_hb_font(used), run.font, run.features);
    const int* offset = shaped.glyphs->log_clusters;
    for (const PangoGlyphInfo& glyph : glyphs_of(shaped)) {
      TextCluster& cluster = cluster_at(clusters, item.offset + *offset++);
      const float scale = run_at(cluster.first_byte).font.size / static_cast<float>(to_pango(1));
      add_glyph(cluster.path, item.analysis.font, glyph, {cluster.advance, 0}, scale);
      cluster.advance += static_cast<float>(glyph.geometry.width) * scale;
    }
  }
  paragraph.reset();
  lock.unlock();
  shortfalls.warn();
  return clusters;
}

std::vector<TextCluster> shape_line(std::string_view text, const Font& font) {
  return shape_line(text, std::array{TextRun{.font = font}});
}

FontMetrics metrics_of(const TextRun& run) {
  const std::lock_guard lock(Typesetter::get().mutex);
  Freed<PangoFont, g_object_unref> system_font;
  if (run.typefaces.empty()) {
    system_font.reset(pango_context_load_font(Typesetter::get().context,
                                              describe_font(run.font, run.stretch).get()));
    if (!system_font) return {};
  }
  hb_font_t* const font =
      system_font ? pango_font_get_hb_font(system_font.get()) : run.typefaces.front().font();
  int em = 0;
  hb_font_get_scale(font, nullptr, &em);
  const auto metric = [&](hb_ot_metrics_tag_t tag) {
    hb_position_t position = 0;
    hb_ot_metrics_get_position_with_fallback(font, tag, &position);
    return static_cast<float>(position) / static_cast<float>(std::max(em, 1));
  };
  FontMetrics metrics{metric(HB_OT_METRICS_TAG_HORIZONTAL_ASCENDER),
                      metric(HB_OT_METRICS_TAG_HORIZONTAL_DESCENDER),
                      metric(HB_OT_METRICS_TAG_X_HEIGHT),
                      metric(HB_OT_METRICS_TAG_UNDERLINE_OFFSET),
                      metric(HB_OT_METRICS_TAG_STRIKEOUT_OFFSET),
                      metric(HB_OT_METRICS_TAG_UNDERLINE_SIZE),
                      -metric(HB_OT_METRICS_TAG_SUBSCRIPT_EM_Y_OFFSET),
                      metric(HB_OT_METRICS_TAG_SUPERSCRIPT_EM_Y_OFFSET)};
  // The fallback for an old font is the height of "o", which overshoots.
  hb_codepoint_t x = 0;
  hb_glyph_extents_t extents{};
  if (hb_ot_metrics_get_position(font, HB_OT_METRICS_TAG_X_HEIGHT, nullptr) == 0 &&
      hb_font_get_nominal_glyph(font, 'x', &x) != 0 &&
      hb_font_get_glyph_extents(font, x, &extents) != 0) {
    metrics.x_height = static_cast<float>(extents.y_bearing) / static_cast<float>(std::max(em, 1));
  }
  return metrics;
}

}  // namespace gnomon::detail
