#include "gnomon/document/internal/artwork.hpp"

#include "gnomon/core/error.hpp"
#include "gnomon/core/log.hpp"

namespace gnomon::detail {
namespace {

template <class Action>
void warn_if_it_fails(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    warn(error.what());
  }
}

}  // namespace

ItemContent unbaked(const ItemContent& content) {
  if (const auto* baked = std::get_if<BakedLottie>(&content)) return baked->lottie();
  if (const auto* baked = std::get_if<BakedSvg>(&content)) return baked->svg();
  return content;
}

std::optional<BakeOptions> baking_of(const ItemContent& content) {
  if (const auto* baked = std::get_if<BakedLottie>(&content)) return baked->options();
  if (const auto* baked = std::get_if<BakedSvg>(&content)) return baked->options();
  return std::nullopt;
}

ItemContent bake(const ItemContent& artwork, const BakeOptions& options) {
  if (const auto* svg = std::get_if<Svg>(&artwork)) return BakedSvg(*svg, options);
  return BakedLottie(std::get<Lottie>(artwork), options);
}

std::optional<ArtworkFile> file_of(const ItemContent& shown) {
  using Kind = ArtworkFile::Kind;
  const ItemContent content = unbaked(shown);
  if (const auto* lottie = std::get_if<Lottie>(&content)) {
    return ArtworkFile{Kind::lottie, lottie->path(), lottie->animation()};
  }
  if (const auto* svg = std::get_if<Svg>(&content)) {
    return ArtworkFile{Kind::svg, svg->path(), svg->element()};
  }
  const auto* picture = std::get_if<Picture>(&content);
  if (picture == nullptr || picture->path().empty()) return {};
  return ArtworkFile{Kind::picture, picture->path()};
}

ItemContent load_artwork(const ArtworkFile& file, const LottieLimits& lottie_limits,
                         const SvgLimits& svg_limits) {
  if (file.kind == ArtworkFile::Kind::lottie)
    return load_lottie(file.path, {file.part, lottie_limits});
  if (file.kind == ArtworkFile::Kind::svg) return load_svg(file.path, {file.part, svg_limits});
  return load_picture(file.path);
}

ItemContent load_artwork_again(const ItemContent& shown) {
  const ItemContent content = unbaked(shown);
  if (const auto* lottie = std::get_if<Lottie>(&content)) return load_again(*lottie);
  if (const auto* svg = std::get_if<Svg>(&content)) return load_again(*svg);
  return load_again(std::get<Picture>(content));
}

ArtworkState ArtworkState::of(const Item& item) {
  const ItemContent content = item.content();
  const bool live = std::holds_alternative<Lottie>(content);
  ArtworkState state;
  if (is_animated(content)) {
    const Player player(item);
    state = {player.marker(),  player.play_options(), player.frame(),
             player.playing(), player.returning(),    dwell_of(player)};
    state.has_svg_playback = std::holds_alternative<Svg>(unbaked(content));
  }
  if (std::holds_alternative<Svg>(content)) state.paints = SvgItem(item).overrides();
  if (live) {
    const Player player(item);
    state.settings = player.settings();
    state.values = player.overrides();
    state.texts = player.text_overrides();
    if (player.theme() != std::get<Lottie>(content).initial_theme()) state.theme = player.theme();
  }
  return state;
}

void ArtworkState::restore(const Item& item) const {
  const ItemContent content = item.content();
  const bool live = std::holds_alternative<Lottie>(content);
  for (const SvgOverride& paint : paints) {
    warn_if_it_fails([&] {
      if (paint.fill) SvgItem(item).set_fill(paint.selector, *paint.fill);
      if (paint.stroke) SvgItem(item).set_stroke(paint.selector, *paint.stroke);
    });
  }
  // An SVG of which nothing is known plays by itself.
  if (!is_animated(content) || (std::holds_alternative<Svg>(unbaked(content)) && !has_svg_playback))
    return;

  const Player player(item);
  warn_if_it_fails([&] {
    player.play(marker, play);
    player.seek(frame);
    if (returning && play.ping_pong) player.reverse();
    add_dwell(player, dwell);
    if (!playing) player.pause();
  });
  if (live) player.set_settings(settings);
  if (theme) warn_if_it_fails([&] { player.set_theme(*theme); });
  for (const KeypathOverride& value : values) {
    warn_if_it_fails([&] { player.set_value(value.keypath, value.property, value.value); });
  }
  for (const TextOverride& text : texts) {
    warn_if_it_fails([&] { player.set_text(text.keypath, text.text); });
  }
}

void replace_artwork(const Item& item, const ItemContent& fresh) {
  ArtworkState state = ArtworkState::of(item);
  const ItemContent old = unbaked(item.content());
  // One that has become endless, or has got an end, starts over as its file says.
  if (const auto* svg = std::get_if<Svg>(&old)) {
    state.has_svg_playback &= (svg->period() > 0s) == (std::get<Svg>(fresh).period() > 0s);
  }
  const std::optional<BakeOptions> baking = baking_of(item.content());
  item.set_content(baking ? bake(fresh, *baking) : fresh);
  state.restore(item);
}

}  // namespace gnomon::detail
