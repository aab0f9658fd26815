#include "draw/primitives.hpp"

namespace gnomon::svg {
namespace {

using ColorRows = std::array<float, 9>;

constexpr ColorRows unchanged_colors{1, 0, 0, 0, 1, 0, 0, 0, 1};
constexpr ColorRows grey_colors{0.213F, 0.715F, 0.072F, 0.213F, 0.715F,
                                0.072F, 0.213F, 0.715F, 0.072F};
constexpr ColorRows sepia_colors{0.393F, 0.769F, 0.189F, 0.349F, 0.686F,
                                 0.168F, 0.272F, 0.534F, 0.131F};
constexpr ColorRows quarter_turn_of_hue{-0.213F, -0.715F, 0.928F, 0.143F, 0.140F,
                                        -0.283F, -0.787F, 0.715F, 0.072F};

float transfer_function(const Frame& frame, NodeId function, int type, float x) {
  const auto number = [&](Attr attr) { return frame.number(function, attr); };
  const std::vector<float>& table = frame.get(function, "tableValues"_attr).numbers;
  const auto count = static_cast<float>(table.size());
  if (type == 0 && !table.empty()) {
    const float place = x * (count - 1);
    const std::size_t index = std::min(static_cast<std::size_t>(place), table.size() - 1);
    return std::lerp(table[index], table[std::min(index + 1, table.size() - 1)],
                     place - std::floor(place));
  }
  if (type == 1 && !table.empty())
    return table[std::min(static_cast<std::size_t>(x * count), table.size() - 1)];
  if (type == 2) return x * number("slope"_attr) + number("intercept"_attr);
  if (type != 3) return x;
  return number("amplitude"_attr) * std::pow(x, number("exponent"_attr)) + number("offset"_attr);
}

}  // namespace

int whole_pixels(float pixels) {
  return static_cast<int>(std::round(std::fmin(std::fmax(pixels, -1e6F), 1e6F)));
}

Vec4 flood_color(const Frame& frame, NodeId primitive) {
  return frame.color(primitive, frame.get(primitive, "flood-color"_attr)) *
         Vec4(1, 1, 1, frame.opacity(primitive, "flood-opacity"_attr));
}

detail::ColorMatrix color_matrix_of(char letter, float amount) {
  const float share = std::min(amount, 1.0F);
  detail::ColorMatrix matrix{};
  for (std::size_t i = 0; i < 9; ++i) {
    const float same = unchanged_colors[i];
    float& entry = matrix[i / 3 * 5 + i % 3] = same;
    switch (letter) {
      case 'B':
      case 'c': entry *= amount; break;
      case 'i': entry *= 1 - 2 * share; break;
      case 'g': entry = std::lerp(same, grey_colors[i], share); break;
      case 's': entry = std::lerp(grey_colors[i], same, amount); break;
      case 'S': entry = std::lerp(same, sepia_colors[i], share); break;
      case 'h':
        entry = std::lerp(grey_colors[i], same, std::cos(glm::radians(amount))) +
                quarter_turn_of_hue[i] * std::sin(glm::radians(amount));
        break;
      default: break;
    }
  }
  if (letter == 'c') matrix[4] = matrix[9] = matrix[14] = (1 - amount) / 2;
  if (letter == 'i') matrix[4] = matrix[9] = matrix[14] = share;
  matrix[18] = letter == 'o' ? share : 1;
  return matrix;
}

detail::ColorMatrix read_color_matrix(const Frame& frame, NodeId primitive) {
  const Value& type = frame.get(primitive, "type"_attr);
  const Value& values = frame.get(primitive, "values"_attr);
  if (type.is("saturate"))
    return color_matrix_of('s', values.numbers.size() == 1 ? values.number() : 1);
  if (type.is("hueRotate"))
    return color_matrix_of('h', values.numbers.size() == 1 ? values.number() : 0);
  detail::ColorMatrix matrix{};
  if (type.is("luminanceToAlpha")) {
    std::copy_n(grey_colors.begin(), 3, &matrix[15]);
  } else if (values.numbers.size() == matrix.size()) {
    std::ranges::copy(values.numbers, matrix.begin());
  } else {
    matrix = color_matrix_of('o', 1);
  }
  return matrix;
}

detail::TransferTables read_transfer(const Frame& frame, NodeId primitive) {
  std::array<NodeId, 4> functions{primitive, primitive, primitive, primitive};
  for (const NodeId child : frame.node(primitive).children) {
    const Tag tag = frame.node(child).tag;
    if (tag < "feFuncR"_tag || tag > "feFuncA"_tag) continue;
    functions[static_cast<std::size_t>(tag) - static_cast<std::size_t>("feFuncR"_tag)] = child;
  }
  detail::TransferTables tables{};
  for (std::size_t channel = 0; channel < 4; ++channel) {
    const NodeId function = functions[channel];
    const int type = index_in("table discrete linear gamma", frame.get(function, "type"_attr).text);
    for (std::size_t i = 0; i < 256; ++i) {
      tables[channel][i] =
          transfer_function(frame, function, type, static_cast<float>(i) / 255) * 255;
    }
  }
  return tables;
}

std::optional<detail::Convolution> read_convolution(const Frame& frame, NodeId primitive) {
  const auto whole = [](float number) { return whole_pixels(std::trunc(number)); };
  const std::vector<float>& order = frame.get(primitive, "order"_attr).numbers;
  detail::Convolution result{
      .order = order.empty() ? Size{3, 3} : Size{whole(order.front()), whole(order.back())},
      .weights = frame.get(primitive, "kernelMatrix"_attr).numbers,
      .bias = frame.number(primitive, "bias"_attr),
      .edge = static_cast<detail::Convolution::Edge>(frame.choice(primitive, "edgeMode"_attr)),
      .preserves_alpha = frame.choice(primitive, "preserveAlpha"_attr) == 1};
  const auto target = [&](Attr attr, int side) {
    return frame.find(primitive, attr) != nullptr ? whole(frame.number(primitive, attr)) : side / 2;
  };
  result.target_x = target("targetX"_attr, result.order.width);
  result.target_y = target("targetY"_attr, result.order.height);
  if (result.order.empty() || result.order.area() != result.weights.size() || result.target_x < 0 ||
      result.target_y < 0 || result.target_x >= result.order.width ||
      result.target_y >= result.order.height) {
    return std::nullopt;
  }
  float sum = 0;
  for (const float weight : result.weights) sum += weight;
  float divisor = frame.number(primitive, "divisor"_attr);
  if (divisor == 0) divisor = std::abs(sum) > 1e-6F ? sum : 1;
  std::ranges::reverse(result.weights);
  for (float& weight : result.weights) weight /= divisor;
  return result;
}

std::optional<detail::Lighting> read_lighting(const Frame& frame, NodeId primitive,
                                              const Affine& to_pixels, bool linear) {
  const std::vector<NodeId>& children = frame.node(primitive).children;
  const auto light = std::ranges::find_if(children, [&](NodeId child) {
    return frame.node(child).tag >= "feDistantLight"_tag &&
           frame.node(child).tag <= "feSpotLight"_tag;
  });
  if (light == children.end()) return std::nullopt;
  const bool specular = frame.node(primitive).tag == "feSpecularLighting"_tag;
  detail::Lighting lighting{
      .distant = frame.node(*light).tag == "feDistantLight"_tag,
      .color = Vec3(frame.color(primitive, frame.get(primitive, "lighting-color"_attr))),
      .surface_scale = frame.number(primitive, "surfaceScale"_attr),
      .constant = std::max(
          frame.number(primitive, specular ? "specularConstant"_attr : "diffuseConstant"_attr),
          0.0F),
      .specular = specular,
      .specular_exponent =
          std::clamp(frame.number(primitive, "specularExponent"_attr), 1.0F, 128.0F)};
  for (int i = 0; linear && i < 3; ++i) lighting.color[i] = linear_from_srgb(lighting.color[i]);

  const auto number = [&](Attr attr) { return frame.number(*light, attr); };
  if (lighting.distant) {
    const float azimuth = glm::radians(number("azimuth"_attr));
    const float elevation = glm::radians(number("elevation"_attr));
    lighting.light = {Vec2(std::cos(azimuth), std::sin(azimuth)) * std::cos(elevation),
                      std::sin(elevation)};
    return lighting;
  }
  const auto position = [&](Attr x, Attr y, Attr z) {
    return Vec3(to_pixels.apply(Vec2(number(x), number(y))),
                number(z) * side_of({to_pixels.a, to_pixels.d}, Axis::diagonal));
  };
  lighting.light = position("x"_attr, "y"_attr, "z"_attr);
  if (frame.node(*light).tag == "fePointLight"_tag) return lighting;
  const Vec3 axis = position("pointsAtX"_attr, "pointsAtY"_attr, "pointsAtZ"_attr) - lighting.light;
  if (axis == Vec3(0)) lighting.constant = 0;
  if (axis != Vec3(0)) lighting.spot_axis = glm::normalize(axis);
  if (number("specularExponent"_attr) > 0) lighting.spot_exponent = number("specularExponent"_attr);
  if (frame.find(*light, "limitingConeAngle"_attr) != nullptr) {
    lighting.cone_cosine = std::cos(glm::radians(number("limitingConeAngle"_attr)));
  }
  return lighting;
}

detail::Turbulence read_turbulence(const Frame& frame, NodeId primitive, const Rect& region,
                                   const Affine& to_pixels) {
  const std::vector<float>& frequency = frame.get(primitive, "baseFrequency"_attr).numbers;
  return {.point_from_pixel = to_pixels.inverse().value_or(Affine{}),
          .frequency = frequency.empty() || frequency.size() > 2
                           ? Vec2(0)
                           : Vec2(frequency.front(), frequency.back()),
          .octaves = std::clamp(
              whole_pixels(std::trunc(frame.number(primitive, "numOctaves"_attr))), 0, 9),
          .seed = frame.number(primitive, "seed"_attr),
          .fractal = frame.get(primitive, "type"_attr).is("fractalNoise"),
          .stitched_tile = frame.get(primitive, "stitchTiles"_attr).is("stitch") ? region : Rect{}};
}

}  // namespace gnomon::svg
