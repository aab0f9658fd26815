#include <cstdio>

#include <fmt/format.h>

#include "model/quote.hpp"
#include "parse/linker.hpp"
#include "parse/themes.hpp"

namespace gnomon::lottie {
namespace {

constexpr std::size_t max_listed_features = 100;

bool is_older_than(Json version, std::array<int, 3> release) {
  std::array<int, 3> parts{};
  return std::sscanf(version.id().c_str(), "%4d.%4d.%4d", parts.data(), &parts[1], &parts[2]) ==
             3 &&
         parts[0] > 0 && parts < release;
}

/// A comment is the name itself, or holds it as JSON or in a line such as "name: intro".
std::string marker_name(std::string_view comment) {
  if (comment.starts_with('{') && comment.size() < 4096 && JsonDocument::accepts(comment)) {
    const JsonDocument fields(comment, "marker", {.nesting = 4096});
    if (fields.root()["name"]) return fields.root()["name"].id();
  }
  for (std::size_t line = 0; line < comment.size();) {
    const std::size_t end = std::min(comment.find_first_of("\r\n", line), comment.size());
    if (comment.substr(line).starts_with("name:")) {
      line = std::min(comment.find_first_not_of(' ', line + 5), end);
      comment = comment.substr(line, end - line);
      break;
    }
    line = end + 1;
  }
  return std::string(comment.substr(0, comment.find_last_not_of("\r\n ") + 1));
}

}  // namespace

Parser::Parser(Json root, Package& package, Composition& composition)
    : root_(root), layer_(root.at(0)), package_(package), composition_(composition) {}
Parser::~Parser() = default;

Parser::Nested::Nested(Parser& parser, Json place) : depth_(parser.depth_) {
  const std::uint64_t limit = parser.composition_.limits.nesting;
  if (depth_ > limit) place.fail(detail::over_limit(limit, "levels of nesting", "nesting"));
  ++depth_;
}

void Parser::note_unsupported(const std::string& feature) {
  if (unsupported_.size() < max_listed_features) unsupported_.insert(feature);
}

void Parser::count_nodes(Json place, std::uint64_t count) {
  if (const std::uint64_t limit = composition_.limits.nodes; (nodes_ += count) > limit) {
    place.fail(detail::over_limit(limit, "layers, shapes and letters", "nodes"));
  }
}

void Parser::count_numbers(Json place, std::uint64_t count) {
  if (const std::uint64_t limit = composition_.limits.json_values; (numbers_ += count) > limit) {
    place.fail(detail::over_limit(limit, "JSON values, with slots filled in", "json_values"));
  }
}

void Parser::parse() {
  if (!root_["layers"].is_array()) root_.fail("not a Lottie animation: it has no \"layers\"");
  const auto positive = [&](std::string_view key, std::string_view meaning) {
    const auto value = static_cast<float>(root_[key].number(0));
    if (!(value >= 1e-6F)) root_.fail(fmt::format("{}: the {} must be above 0", key, meaning));
    return root_[key].number(0);
  };
  composition_.size = {positive("w", "width"), positive("h", "height")};
  composition_.frame_rate = positive("fr", "frame rate");
  composition_.in_point = root_["ip"].number(0);
  composition_.frame_count = root_["op"].number(composition_.in_point + 1) - composition_.in_point;
  if (composition_.frame_count < 0) root_["op"].fail("the out-point is before the in-point");
  // At 29.97 frames a second, exporters write 90 frames as 90.0000036657751.
  const double whole_frames = std::round(composition_.frame_count);
  if (std::abs(composition_.frame_count - whole_frames) < 1e-3) {
    composition_.frame_count = whole_frames;
  }
  colors_are_bytes_ = is_older_than(root_["v"], {4, 1, 9});
  glyphs_are_obsolete_ = is_older_than(root_["v"], {4, 7, 99});

  for (const Json asset : root_["assets"]) assets_.try_emplace(asset["id"].id(), Asset{asset});
  parse_themes();
  parse_typefaces();
  composition_.main = parse_layers(root_["layers"]);
  parse_markers();
  composition_.unsupported.assign(unsupported_.begin(), unsupported_.end());
}

void Parser::parse_themes() {
  if (package_.has_state_machines()) note_unsupported("dotLottie state machines");
  for (const std::string& id : package_.themes()) {
    const std::optional<std::string> text = package_.read_theme(id);
    if (!text) {
      note_unsupported("theme " + in_quotes(id) + ", which is not in the archive as JSON");
      continue;
    }
    const std::string name = fmt::format("{}: theme {}", composition_.name, in_quotes(id));
    const JsonDocument rules(*text, name, composition_.limits);
    const Json theme = themes_
                           .emplace_back(theme_as_slots(rules.root(), package_.animation()), name,
                                         composition_.limits)
                           .root();
    count_numbers(theme, text->size() / 4);  // All themes stay in memory until the end.
    const auto number = static_cast<int>(composition_.themes.size());
    composition_.themes.push_back(id);
    if (id == package_.initial_theme()) composition_.initial_theme = number;
    for (const Json type : theme["unknown"])
      note_unsupported("theme rules of type " + in_quotes(type.text()));
    for (const Json slot : theme["slots"]) {
      auto& variants = themed_slots_[slot["sid"].text()];
      if (!variants.empty() && variants.back().first == number)
        variants.pop_back();  // The last rule wins.
      variants.emplace_back(number, slot);
    }
  }
}

void Parser::parse_markers() {
  for (const Json marker : root_["markers"]) {
    const double start = marker["tm"].number(0) - composition_.in_point;
    const double end = start + std::max(marker["dr"].number(0), 0.0);
    composition_.markers.push_back({marker_name(marker["cm"].id()),
                                    std::clamp(start, 0.0, composition_.frame_count),
                                    std::clamp(end, 0.0, composition_.frame_count)});
  }
}

Parser::Asset* Parser::find_asset(Json layer) {
  const std::string id = layer["refId"].id();
  const auto found = assets_.find(id);
  if (found != assets_.end()) return &found->second;
  note_unsupported("missing asset " + in_quotes(id));
  return nullptr;
}

const LayerList* Parser::parse_precomp_layers(Json layer, Asset& asset) {
  if (asset.is_open) {
    layer.fail("the precomp " + in_quotes(layer["refId"].id()) + " contains itself");
  }
  if (asset.layers == nullptr) {
    asset.is_open = true;
    LayerList layers = parse_layers(asset.json["layers"]);
    asset.layers = &composition_.precomps.emplace_back(std::move(layers));
    asset.is_open = false;
  }
  return asset.layers;
}

}  // namespace gnomon::lottie
