#pragma once

#include <string>

#include <fmt/format.h>

namespace gnomon::bench {

/// A Lottie file of `depth` precomps, one inside the other, each translucent and with a shadow.
/// The innermost disc moves, so every level is drawn again in every frame.
inline std::string nested_precomps(int depth, float softness = 8) {
  const auto precomp_layer = [&](int level) {
    return fmt::format(
        R"({{"ty":0,"refId":"{}","w":256,"h":256,"ks":{{"o":{{"k":99}}}},"ef":[{{"ty":25,"ef":[
            {{"v":{{"k":[0,0,0]}}}},{{"v":{{"k":20}}}},{{"v":{{"k":{}}}}},{{"v":{{"k":3}}}},
            {{"v":{{"k":{}}}}}]}}]}})",
        level, level * 137, softness);
  };
  const auto shape_layer = [](std::string_view outline) {
    return fmt::format(R"({{"ty":4,"shapes":[{},{{"ty":"fl","c":{{"k":[0.9,0.3,0.2]}}}}]}})",
                       outline);
  };
  // A frame gives every level the same bounds.
  const std::string frame = shape_layer(
      R"({"ty":"rc","p":{"k":[128,128]},"s":{"k":[256,256]}},
         {"ty":"rc","p":{"k":[128,128]},"s":{"k":[248,248]},"d":3})");
  const std::string disc = shape_layer(
      R"({"ty":"el","s":{"k":[80,80]},"p":{"k":[{"t":0,"s":[60,128]},{"t":10,"s":[196,128]}]}})");

  std::string assets = fmt::format(R"({{"id":"1","layers":[{},{}]}})", disc, frame);
  for (int level = 2; level <= depth; ++level) {
    assets += fmt::format(R"(,{{"id":"{}","layers":[{}]}})", level, precomp_layer(level - 1));
  }
  return fmt::format(R"({{"fr":10,"ip":0,"op":10,"w":256,"h":256,"assets":[{}],"layers":[{}]}})",
                     assets, precomp_layer(depth));
}

}  // namespace gnomon::bench
