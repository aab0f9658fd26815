#include "gnomon/lottie/lottie.hpp"

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/log.hpp"

#include "model/quote.hpp"
#include "overrides/keypaths.hpp"
#include "parse/expansion.hpp"
#include "parse/parser.hpp"

namespace gnomon {
namespace {

Lottie read_package(const detail::LazyBytes& bytes, const std::string& name,
                    const std::filesystem::path& file, const LottieOptions& options) {
  const auto folder = file.empty() ? std::nullopt : std::optional(file.parent_path());
  lottie::Package package(bytes, name, folder, options);
  const lottie::JsonDocument document(package.json(), name, options.limits);
  auto composition = std::make_shared<lottie::Composition>();
  composition->name = name;
  composition->file = file;
  composition->animation = package.animation();
  composition->animations = package.animations();
  composition->limits = options.limits;
  lottie::Parser(document.root(), package, *composition).parse();
  lottie::check_expansion(*composition);
  composition->source = bytes.read();
  for (const std::string& feature : composition->unsupported) {
    warn(fmt::format("{}: not supported: {}", name, feature));
  }
  return lottie::Composition::share(std::move(composition));
}

}  // namespace

Lottie load_lottie(const std::filesystem::path& path, const LottieOptions& options) {
  const auto bytes = detail::LazyBytes::of_file(path);  // First, to refuse an empty path.
  return read_package(bytes, path.string(), std::filesystem::absolute(path), options);
}

Lottie parse_lottie(std::string_view bytes, std::string_view name, const LottieOptions& options) {
  return read_package(detail::LazyBytes(bytes), std::string(name), {}, options);
}

Lottie detail::load_again(const Lottie& lottie) {
  return load_lottie(lottie.path(), {lottie.animation(), lottie::Composition::of(lottie).limits});
}

std::string detail::font_families_of(const Lottie& lottie) {
  return lottie::Composition::of(lottie).font_families;
}

std::string_view detail::source_of(const Lottie& lottie) {
  return lottie::Composition::of(lottie).source;
}

double LottieMarker::frame_at(double frame) const {
  return start + (frame > 0 ? std::min(frame, std::max(end - start - 1, 0.0)) : 0);
}

Lottie::Lottie(std::shared_ptr<const lottie::Composition> composition)
    : composition_(std::move(composition)) {}

const std::string& Lottie::name() const { return composition_->name; }
const std::filesystem::path& Lottie::path() const { return composition_->file; }
Vec2 Lottie::size() const { return composition_->size; }
double Lottie::frame_count() const { return composition_->frame_count; }
double Lottie::last_frame() const { return std::max(frame_count() - 1, 0.0); }
double Lottie::frame_rate() const { return composition_->frame_rate; }
std::vector<LottieMarker> Lottie::markers() const { return composition_->markers; }
std::vector<std::string> Lottie::keypaths() const { return lottie::list_keypaths(*composition_); }
const std::string& Lottie::animation() const { return composition_->animation; }
std::vector<std::string> Lottie::animations() const { return composition_->animations; }
std::vector<std::string> Lottie::themes() const { return composition_->themes; }
std::string Lottie::initial_theme() const {
  const int theme = composition_->initial_theme;
  return theme == lottie::no_theme ? "" : composition_->themes[theme];
}
std::vector<std::string> Lottie::unsupported_features() const { return composition_->unsupported; }

LottieMarker Lottie::marker(std::string_view name) const {
  const std::span<const LottieMarker> all = composition_->markers;
  const auto found = std::ranges::find(all, name, &LottieMarker::name);
  if (found != all.end()) return *found;
  constexpr std::size_t most_named = 20;
  std::string known;
  for (const LottieMarker& marker : all.first(std::min(all.size(), most_named))) {
    known += (known.empty() ? "" : ", ") + lottie::in_quotes(marker.name);
  }
  throw Error(fmt::format("{}: no marker {}; it has {}{}", this->name(), lottie::in_quotes(name),
                          known.empty() ? "none" : known,
                          all.size() > most_named ? " and more" : ""));
}

}  // namespace gnomon
