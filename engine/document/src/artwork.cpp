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

std::optional<ArtworkFile> file_of(const ItemContent& content) {
  using Kind = ArtworkFile::Kind;
  const auto* baked = std::get_if<BakedLottie>(&content);
  if (const Lottie* lottie = baked != nullptr ? &baked->lottie() : std::get_if<Lottie>(&content)) {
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

ItemContent load_artwork_again(const ItemContent& content) {
  if (const auto* baked = std::get_if<BakedLottie>(&content)) return load_again(baked->lottie());
  if (const auto* lottie = std::get_if<Lottie>(&content)) return load_again(*lottie);
  if (const auto* svg = std::get_if<Svg>(&content)) return load_again(*svg);
  return load_again(std::get<Picture>(content));
}

ArtworkState ArtworkState::of(const Item& item) {
  const ItemContent content = item.content();
  const bool live = std::holds_alternative<Lottie>(content);
  if (std::holds_alternative<Svg>(content)) return {.paints = SvgItem(item).overrides()};
  if (!live && !std::holds_alternative<BakedLottie>(content)) return {};

  const Player player(item);
  ArtworkState state{player.marker(),  player.play_options(), player.frame(),
                     player.playing(), player.returning(),    dwell_of(player)};
  if (live) {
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
  if (!live && !std::holds_alternative<BakedLottie>(content)) return;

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
  const ArtworkState state = ArtworkState::of(item);
  const ItemContent old = item.content();
  const auto* baked = std::get_if<BakedLottie>(&old);
  item.set_content(baked != nullptr ? BakedLottie(std::get<Lottie>(fresh), baked->options())
                                    : fresh);
  state.restore(item);
}

}  // namespace gnomon::detail
