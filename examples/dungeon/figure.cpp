#include "figure.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace dungeon {
namespace {

/// Joins shapes into one mesh, each on a bone of its own.
class Sculptor {
 public:
  explicit Sculptor(gn::Node hero) : hero_(hero) {}

  gn::Node bone(gn::Node parent, std::string name, gn::DVec3 offset) {
    const gn::Node node = parent.add(std::move(name), gn::Transform{offset});
    origin_ = node.world().position - hero_.world().position;
    skin_.joints.push_back(node);
    skin_.joint_from_mesh.push_back(glm::translate(gn::Mat4(1), -origin_));
    return node;
  }
  /// On the last bone.
  void shape(const gn::Mesh& mesh, gn::Vec3 offset, gn::Color color) {
    for (const std::uint32_t index : mesh->indices)
      data_.indices.push_back(data_.positions.size() + index);
    for (const gn::Vec3 position : mesh->positions)
      data_.positions.push_back(origin_ + offset + position);
    data_.normals.insert(data_.normals.end(), mesh->normals.begin(), mesh->normals.end());
    data_.colors.resize(data_.positions.size(), color);
    data_.joints.resize(data_.positions.size(),
                        {static_cast<std::uint16_t>(skin_.joints.size() - 1)});
    data_.joint_weights.resize(data_.positions.size(), {1, 0, 0, 0});
  }
  void finish() {
    hero_.add("body",
              gn::Model{gn::mesh(std::move(data_)),
                        gn::material({.color = {1, 1, 1}, .roughness = 0.8F})},
              std::move(skin_));
  }

 private:
  gn::Node hero_;
  gn::Vec3 origin_{0};
  gn::MeshData data_;
  gn::Skin skin_;
};

/// Evenly spaced turns of one bone, in degrees. A positive one about X swings a limb back.
struct Swing {
  std::string bone;
  std::vector<float> degrees;
  gn::Vec3 axis{1, 0, 0};
};

gn::Clip clip_of(std::string name, float seconds, const std::vector<Swing>& swings) {
  gn::ClipData data{std::move(name)};
  for (const Swing& swing : swings) {
    gn::Track& track =
        data.tracks.emplace_back(gn::Track{swing.bone, gn::Track::Property::rotation});
    for (const float angle : swing.degrees) {
      const gn::Quat turn = gn::rotation(gn::degrees(angle), swing.axis);
      track.times.push_back(seconds * static_cast<float>(track.times.size()) /
                            static_cast<float>(swing.degrees.size() - 1));
      track.values.insert(track.values.end(), {turn.x, turn.y, turn.z, turn.w});
    }
  }
  return gn::clip(std::move(data));
}

gn::Clip gait(std::string name, float seconds, float stride, float knee, float elbow, float lean) {
  return clip_of(std::move(name), seconds,
                 {{"left thigh", {-stride, 0, stride, 0, -stride}},
                  {"right thigh", {stride, 0, -stride, 0, stride}},
                  {"left shin", {5, 5, knee / 2, knee, 5}},
                  {"right shin", {knee / 2, knee, 5, 5, knee / 2}},
                  {"left arm", {stride, 0, -stride, 0, stride}},
                  {"right arm", {-stride, 0, stride, 0, -stride}},
                  {"left forearm", {-elbow, -elbow}},
                  {"right forearm", {-elbow, -elbow}},
                  {"spine", {lean, lean + 2, lean, lean + 2, lean}}});
}

}  // namespace

void build_figure(gn::Node hero) {
  const gn::Color robe = 0x2F56A8_rgb;
  const gn::Color skin = 0xE8B48E_rgb;
  const gn::Color leather = 0x5A3A22_rgb;
  const gn::Color gold = 0xE2B13C_rgb;
  Sculptor sculptor(hero);
  const gn::Node hips = sculptor.bone(hero, "hips", {0, 0.88, 0});
  sculptor.shape(gn::cone(0.33F, 1, 12), {0, 0.2F, 0}, robe);
  sculptor.shape(gn::cylinder(0.2F, 0.08F, 12), {0, 0.12F, 0}, gold);
  const gn::Node spine = sculptor.bone(hips, "spine", {0, 0.12, 0});
  sculptor.shape(gn::cylinder(0.185F, 0.32F, 12), {0, 0.17F, 0}, robe);
  sculptor.shape(gn::sphere(0.2F, 12), {0, 0.3F, 0}, robe);
  sculptor.bone(spine, "head", {0, 0.5, 0});
  sculptor.shape(gn::sphere(0.15F, 14), {0, 0.1F, 0}, skin);
  sculptor.shape(gn::sphere(0.11F, 8), {0, -0.01F, 0.09F}, 0xEEEAE2_rgb);
  sculptor.shape(gn::cylinder(0.3F, 0.025F, 14), {0, 0.19F, 0}, robe);
  sculptor.shape(gn::cylinder(0.165F, 0.06F, 14), {0, 0.23F, 0}, gold);
  sculptor.shape(gn::cone(0.17F, 0.46F, 12), {0, 0.43F, 0}, robe);
  for (const auto& [side, x] : {std::pair("left ", 1.0), std::pair("right ", -1.0)}) {
    const std::string prefix = side;
    const gn::Node arm = sculptor.bone(spine, prefix + "arm", {0.25 * x, 0.36, 0});
    sculptor.shape(gn::sphere(0.09F, 8), {0, 0, 0}, robe);
    sculptor.shape(gn::cylinder(0.065F, 0.28F, 8), {0, -0.14F, 0}, robe);
    const gn::Node forearm = sculptor.bone(arm, prefix + "forearm", {0, -0.27, 0});
    sculptor.shape(gn::cylinder(0.07F, 0.22F, 8), {0, -0.09F, 0}, robe);
    sculptor.bone(forearm, prefix + "hand", {0, -0.25, 0});
    sculptor.shape(gn::sphere(0.06F, 8), {0, 0, 0}, skin);
    const gn::Node thigh = sculptor.bone(hips, prefix + "thigh", {0.1 * x, -0.04, 0});
    sculptor.shape(gn::cylinder(0.075F, 0.42F, 8), {0, -0.2F, 0}, 0x3A3440_rgb);
    sculptor.bone(thigh, prefix + "shin", {0, -0.41, 0});
    sculptor.shape(gn::cylinder(0.075F, 0.42F, 8), {0, -0.22F, 0}, leather);
    sculptor.shape(gn::sphere(0.075F, 8), {0, -0.36F, 0.08F}, leather);
  }
  sculptor.finish();

  gn::Animator animator({gait("idle", 4, 1, 5, 12, 0), gait("walk", 1.1F, 24, 45, 20, 3),
                         gait("run", 0.66F, 44, 95, 75, 12),
                         clip_of("cast", 0.5F,
                                 {{"right arm", {-60, -170, -95, -85, -50}},
                                  {"right forearm", {-80, -90, -5, -5, -40}},
                                  {"spine", {0, -28, 22, 18, 0}, {0, 1, 0}}})});
  animator.set_layer(1, {.mask = {spine}});
  hero.set(std::move(animator));
}

}  // namespace dungeon
