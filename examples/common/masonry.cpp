#include "masonry.hpp"

#include <cmath>
#include <numbers>

namespace examples {
namespace {

std::array<gn::Vec3, 8> corners_of(gn::Vec3 least, gn::Vec3 most) {
  std::array<gn::Vec3, 8> corners{};
  for (int i = 0; i < 8; ++i)
    corners.at(i) = glm::mix(least, most, glm::bvec3((i & 1) != 0, (i & 2) != 0, (i & 4) != 0));
  return corners;
}

}  // namespace

void Masonry::solid(const std::array<gn::Vec3, 8>& corners) {
  using Face = std::array<int, 4>;
  for (const Face face : {Face{0, 4, 6, 2}, Face{1, 3, 7, 5}, Face{0, 1, 5, 4}, Face{2, 6, 7, 3},
                          Face{0, 2, 3, 1}, Face{4, 5, 7, 6}}) {
    const gn::Vec3 facing = glm::abs(glm::cross(corners.at(face[2]) - corners.at(face[0]),
                                                corners.at(face[3]) - corners.at(face[1])));
    for (const int corner : {0, 1, 2, 0, 2, 3}) {
      const gn::Vec3 point = corners.at(face.at(corner));
      data_.positions.push_back(point);
      data_.uvs.emplace_back(facing.x > std::max(facing.y, facing.z) ? point.z : point.x,
                             facing.y > std::max(facing.x, facing.z) ? point.z : point.y);
    }
  }
}

Masonry& Masonry::block(gn::Vec3 least, gn::Vec3 most) {
  solid(corners_of(least, most));
  return *this;
}

Masonry& Masonry::arch(gn::Vec3 least, gn::Vec3 most, float width, float sill, float crown) {
  const int along = most.x - least.x > most.z - least.z ? 0 : 2;
  const float middle = (least[along] + most[along]) / 2;
  const float radius = width / 2;
  // A slice of the wall, whose underside may slope.
  const auto slice = [&](gn::Vec2 from, gn::Vec2 to, float top) {
    std::array<gn::Vec3, 8> corners = corners_of(least, most);
    for (int i = 0; i < 8; ++i) {
      const gn::Vec2 end = (i >> along & 1) != 0 ? to : from;
      corners.at(i)[along] = end.x;
      corners.at(i).y = (i & 2) != 0 ? top : end.y;
    }
    solid(corners);
  };
  slice({least[along], least.y}, {middle - radius, least.y}, most.y);
  slice({middle + radius, least.y}, {most[along], least.y}, most.y);
  if (sill > least.y) slice({middle - radius, least.y}, {middle + radius, least.y}, sill);
  constexpr int steps = 16;
  const auto soffit = [&](int step) {
    const float angle = std::numbers::pi_v<float> * static_cast<float>(step) / steps;
    return gn::Vec2(middle - radius * std::cos(angle), crown - radius * (1 - std::sin(angle)));
  };
  for (int step = 0; step < steps; ++step) slice(soffit(step), soffit(step + 1), most.y);
  return *this;
}

gn::Node Masonry::add_to(gn::Node parent, std::string name, gn::Material material) {
  return parent.add(std::move(name), gn::Model{gn::mesh(std::move(data_)), std::move(material)});
}

gn::Texture stonework(gn::Color light, gn::Color dark, int courses, int stones, bool chequered) {
  constexpr int side = 256;
  gn::Image image({side, side});
  for (int y = 0; y < side; ++y) {
    const int course = y * courses / side;
    for (int x = 0; x < side; ++x) {
      const int shifted = (x + (chequered ? 0 : course % 2 * side / stones / 2)) % side;
      const int stone = shifted * stones / side;
      const bool joint = y * courses % side < 2 * courses || shifted * stones % side < 2 * stones;
      const auto pick = static_cast<float>(chequered ? (course + stone) % 2 * 6
                                                     : (5 * course * course + 3 * stone) % 7);
      const gn::Vec3 color = glm::mix(gn::Vec3(light.r, light.g, light.b),
                                      gn::Vec3(dark.r, dark.g, dark.b), pick / 6) *
                             (joint ? 0.7F : 1.0F);
      image.at(x, y) = gn::to_rgba8({color.r, color.g, color.b});
    }
  }
  return gn::texture(std::move(image));
}

}  // namespace examples
