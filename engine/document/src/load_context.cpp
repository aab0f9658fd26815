#include "load_context.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "gnomon/core/internal/base64.hpp"
#include "gnomon/core/internal/limits.hpp"
#include "gnomon/core/log.hpp"
#include "gnomon/io/internal/loading.hpp"
#include "gnomon/scene/particles.hpp"

#include "asset_paths.hpp"

namespace gnomon::document {
namespace {

constexpr std::size_t max_warnings = 50;

}  // namespace

LoadContext::LoadContext(const std::filesystem::path& file, const SceneFileOptions& options)
    : file_(file), options_(options) {
  require_asset_root(options.asset_root);
}

void LoadContext::warn(Json place, std::string_view message) {
  if (warned_.size() >= max_warnings || !warned_.emplace(message).second) return;
  gnomon::warn(
      detail::printable(fmt::format("{}: {}: {}", file_.string(), place.place(), message)));
}

std::filesystem::path LoadContext::resolve(std::string_view written) const {
  std::filesystem::path path = resolve_path(written, file_, options_.asset_root);
  if (!detail::lies_within(path, options_.confine_to)) {
    throw Error(fmt::format("\"{}\" {}", written, detail::outside_of(options_.confine_to)));
  }
  return path;
}

bool LoadContext::misses(const std::filesystem::path& asset, Json place) {
  const auto need = needs_.find(asset);
  if (need == needs_.end() && !is_missing(asset)) return false;
  const std::filesystem::path& missing = need == needs_.end() ? asset : need->second;
  warn(place, fmt::format("{} is missing, and is not shown; saving keeps the reference",
                          missing.string()));
  return true;
}

void LoadContext::charge_file(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (!error) charge_file_bytes(size);
}

void LoadContext::charge_file_bytes(std::uint64_t bytes) {
  file_bytes_ = detail::sum_within(file_bytes_, bytes, options_.model_limits.file_bytes, "bytes",
                                   "file_bytes");
}

void LoadContext::charge_pixels(std::uint64_t count) {
  pixels_ = detail::sum_within(pixels_, count, options_.model_limits.image_pixels,
                               "pixels in images and baked frames", "image_pixels");
}

void LoadContext::charge_unpacked(std::uint64_t bytes) {
  unpacked_ = detail::sum_within(unpacked_, bytes, options_.model_limits.unpacked_bytes,
                                 "unpacked bytes", "unpacked_bytes");
}

void LoadContext::charge_nodes(std::size_t count) {
  nodes_ = detail::sum_within(nodes_, count, options_.model_limits.nodes, "nodes", "nodes");
}

/// Particles take their memory only once the scene runs.
void LoadContext::charge_particles(Node node) {
  constexpr double bytes_each = 128;
  if (!node.has<Particles>()) return;
  const ParticleOptions& options = node.get<Particles>().options();
  const double alive =
      std::min<double>(options.limit, options.burst + options.rate * options.lifetime.count());
  charge_unpacked(static_cast<std::uint64_t>(alive * bytes_each));
}

std::string embedded_bytes(std::string_view base64) {
  std::optional<std::string> bytes = detail::decode_base64(base64);
  if (!bytes) throw Error("its data is not valid base64");
  return std::move(*bytes);
}

void LoadContext::define(std::string_view id, Handle handle, Json place) {
  if (!handles_.emplace(id, std::move(handle)).second) {
    place.fail(fmt::format("the id \"{}\" is used twice", id));
  }
}

void LoadContext::define_item(const std::string& id, const Item& item) {
  if (!items_.emplace('@' + id, item).second) {
    throw Error(fmt::format("the id \"{}\" is used twice", id));
  }
}

void LoadContext::define_data(Json table) {
  for (const auto& [id, entry] : table.members()) {
    if (!data_.emplace(id, entry.text()).second) entry.fail("is given twice");
  }
}

std::string_view LoadContext::find_data(std::string_view reference) const {
  const auto found = reference.starts_with('@') ? data_.find(reference.substr(1)) : data_.end();
  if (found == data_.end()) throw Error(R"(its "data" must be "@" and an id in the table "data")");
  return found->second;
}

Item LoadContext::find_item(Json reference) const {
  const auto found = items_.find(reference.text());
  if (found == items_.end()) reference.fail("must be \"@\" and the id of an overlay item");
  return found->second;
}

const Handle& LoadContext::find(Json reference) const {
  const std::string_view text = reference.text();
  if (!text.starts_with('@')) reference.fail("must be \"@\" and an id");
  const auto found = handles_.find(text.substr(1));
  if (found == handles_.end())
    reference.fail(fmt::format("nothing has the id \"{}\"", text.substr(1)));
  return found->second;
}

}  // namespace gnomon::document
