#pragma once

#include <array>
#include <span>

#include "gnomon/render/settings.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/material.hpp"

// Enumerations as C++ spells them, which is also how the panel shows them.
namespace gnomon::debug {

struct EnumNames {
  const char* type;
  std::array<const char*, 8> storage;

  std::span<const char* const> values() const {
    std::size_t count = 0;
    while (count < storage.size() && storage[count] != nullptr) ++count;
    return {storage.data(), count};
  }
};

template <class Enum>
inline constexpr EnumNames enum_names{};

template <>
inline constexpr EnumNames enum_names<Pipeline>{"Pipeline", {"deferred", "forward"}};
template <>
inline constexpr EnumNames enum_names<ShadowFit>{"ShadowFit", {"stable", "tight"}};
template <>
inline constexpr EnumNames enum_names<ShadowFilter>{"ShadowFilter", {"hard", "filtered", "soft"}};
template <>
inline constexpr EnumNames enum_names<Metering>{"Metering", {"manual", "lights", "picture"}};
template <>
inline constexpr EnumNames enum_names<ToneMapper>{"ToneMapper",
                                                  {"none", "neutral", "aces", "reinhard"}};
template <>
inline constexpr EnumNames enum_names<AntiAliasing>{"AntiAliasing", {"none", "fxaa", "ssaa"}};
template <>
inline constexpr EnumNames enum_names<View>{
    "View", {"lit", "albedo", "normal", "depth", "cascades", "lights"}};
template <>
inline constexpr EnumNames enum_names<LightType>{"LightType",
                                                 {"point", "spot", "directional", "headlight"}};
template <>
inline constexpr EnumNames enum_names<Projection>{"Projection", {"perspective", "orthographic"}};
template <>
inline constexpr EnumNames enum_names<AlphaMode>{"AlphaMode", {"opaque", "cut_out", "blend"}};

}  // namespace gnomon::debug
