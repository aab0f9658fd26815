#include <nlohmann/json.hpp>

#include "gnomon/lottie/lottie.hpp"
#include "gnomon/svg/svg.hpp"

#include "commands.hpp"
#include "files.hpp"

namespace gnomon::cli {
namespace {

using Facts = nlohmann::ordered_json;

Facts describe_lottie(const Lottie& lottie) {
  Facts facts;
  facts["kind"] = "lottie";
  facts["width"] = lottie.size().x;
  facts["height"] = lottie.size().y;
  facts["frames"] = lottie.frame_count();
  facts["frame_rate"] = lottie.frame_rate();
  facts["seconds"] = lottie.duration().count();
  if (!lottie.animations().empty()) facts["animations"] = lottie.animations();
  if (!lottie.themes().empty()) facts["themes"] = lottie.themes();
  facts["markers"] = Facts::array();
  for (const LottieMarker& marker : lottie.markers()) {
    facts["markers"].push_back(
        {{"name", marker.name}, {"start", marker.start}, {"end", marker.end}});
  }
  facts["keypaths"] = lottie.keypaths();
  facts["unsupported"] = lottie.unsupported_features();
  return facts;
}

Facts describe_svg(const Svg& svg) {
  const Rect box = svg.view_box();
  Facts facts;
  facts["kind"] = "svg";
  facts["width"] = svg.size().x;
  facts["height"] = svg.size().y;
  facts["view_box"] = {box.x, box.y, box.width, box.height};
  facts["frames"] = svg.duration().count() * Svg::frame_rate;
  facts["frame_rate"] = Svg::frame_rate;
  facts["seconds"] = svg.duration().count();
  facts["period"] = svg.period().count();
  facts["selectors"] = svg.selectors();
  facts["unsupported"] = svg.unsupported_features();
  return facts;
}

}  // namespace

nlohmann::ordered_json describe_artwork(const std::filesystem::path& file) {
  return kind_of(file) == FileKind::svg ? describe_svg(load_svg(file))
                                        : describe_lottie(load_lottie(file));
}

}  // namespace gnomon::cli
