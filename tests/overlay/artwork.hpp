#pragma once

#include <string>

#include "gnomon/lottie/lottie.hpp"
#include "gnomon/svg/svg.hpp"

namespace gnomon::test {

/// 40 by 20 pixels and 30 frames at 10 a second, from an in-point of 100. The layer "hero" is a red
/// square of 10 pixels whose left edge is at the frame number. "idle" is frames 0 to 10, and "walk"
/// 10 to 30. The layer "v1.2" is a blue strip along the bottom.
inline Lottie walking_square() {
  return parse_lottie(R"({"v":"5.7.0","fr":10,"ip":100,"op":130,"w":40,"h":20,
    "markers":[{"cm":"idle","tm":100,"dr":10},{"cm":"walk","tm":110,"dr":20}],
    "layers":[
      {"ty":4,"nm":"hero","ip":100,"op":130,"st":0,
       "ks":{"p":{"a":1,"k":[{"t":100,"s":[0,0],"o":{"x":0,"y":0},"i":{"x":1,"y":1}},
                             {"t":130,"s":[30,0]}]}},
       "ef":[{"ty":25,"nm":"shade","en":1,"ef":[
         {"ty":2,"v":{"a":0,"k":[0,0,0,1]}},{"ty":0,"v":{"a":0,"k":0}},{"ty":0,"v":{"a":0,"k":0}},
         {"ty":0,"v":{"a":0,"k":0}},{"ty":0,"v":{"a":0,"k":0}},{"ty":7,"v":{"a":0,"k":0}}]}],
       "shapes":[{"ty":"gr","nm":"palette","it":[
         {"ty":"rc","p":{"a":0,"k":[5,5]},"s":{"a":0,"k":[10,10]},"r":{"a":0,"k":0}},
         {"ty":"fl","nm":"base","c":{"a":0,"k":[1,0,0,1]},"o":{"a":0,"k":100}},{"ty":"tr"}]}]},
      {"ty":4,"nm":"v1.2","ip":100,"op":130,"st":0,"ks":{},"shapes":[
         {"ty":"sh","ks":{"a":0,"k":{"c":false,"v":[[0,19],[40,19]],
                                     "i":[[0,0],[0,0]],"o":[[0,0],[0,0]]}}},
         {"ty":"st","nm":"edge","c":{"a":0,"k":[0,0,1,1]},"o":{"a":0,"k":100},
          "w":{"a":0,"k":2}}]}]})",
                      "walker");
}

/// Whose own size is that of its viewBox.
inline Svg svg_of(const std::string& view_box, const std::string& body) {
  return parse_svg(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox=")" + view_box + "\">" +
                   body + "</svg>");
}

}  // namespace gnomon::test
