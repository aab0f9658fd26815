#pragma once

#include <algorithm>
#include <concepts>
#include <filesystem>
#include <initializer_list>

#include <gnomon/gnomon.hpp>

#include "support/support.hpp"

// Programs as they were written against release 0.1.
namespace release_0_1 {

namespace gn = gnomon;
using namespace gn::literals;
using gn::test::TempFolder;

inline constexpr gn::Color red{1, 0, 0};
inline constexpr gn::Rgba8 red_pixel{255, 0, 0, 255};

/// Whether these are 0, 1, 2 and so on. Users' components store enums as such numbers.
template <class Enum>
constexpr bool numbered(std::initializer_list<Enum> values) {
  int expected = 0;
  for (const Enum value : values) {
    if (static_cast<int>(value) != expected++) return false;
  }
  return true;
}

template <class... Types>
inline constexpr bool copyable = (std::copyable<Types> && ...);
template <class... Types>
inline constexpr bool movable = (std::movable<Types> && ...);

/// A red square, 8 pixels a side.
inline constexpr const char* square_svg =
    R"(<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">
       <rect id="square" width="8" height="8" fill="#f00"/></svg>)";

/// A green square of that size, and an empty text, for one second at ten frames a second.
inline constexpr const char* square_lottie = R"({"w": 8, "h": 8, "fr": 10, "ip": 0, "op": 10,
  "markers": [{"cm": "late", "tm": 5, "dr": 5}],
  "layers": [
    {"ty": 5, "nm": "title", "ip": 0, "op": 10, "ks": {},
     "t": {"d": {"k": [{"t": 0, "s": {"t": "", "s": 4, "f": "Sans", "fc": [1, 1, 1]}}]}}},
    {"ty": 4, "nm": "square", "ip": 0, "op": 10, "ks": {},
     "shapes": [{"ty": "rc", "p": {"k": [4, 4]}, "s": {"k": [8, 8]}, "r": {"k": 0}},
                {"ty": "fl", "nm": "paint", "c": {"k": [0, 1, 0]}, "o": {"k": 100}}]}]})";

/// The triangle (0, 0, 0), (1, 0, 0), (0, 1, 0), the camera "eye", and the clip "slide".
inline constexpr const char* triangle_gltf = R"({"asset": {"version": "2.0"},
  "scenes": [{"nodes": [0, 1]}],
  "nodes": [{"name": "sail", "mesh": 0}, {"name": "eye", "camera": 0, "translation": [0, 0, 3]}],
  "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
  "animations": [{"name": "slide", "samplers": [{"input": 1, "output": 2}],
                  "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
  "buffers": [{"byteLength": 36, "uri":
    "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "accessors": [
    {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
    {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "SCALAR"},
    {"bufferView": 0, "componentType": 5126, "count": 2, "type": "VEC3"}]})";

/// Two pixels of one nit.
inline constexpr const char* grey_hdr =
    "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x80\x80\x81\x80\x80\x80\x81";

}  // namespace release_0_1
