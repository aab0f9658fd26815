// Seeded random edits to a scene, against a plain tree that works everything out afresh.

#include <algorithm>
#include <map>
#include <memory>

#include <glm/gtc/quaternion.hpp>

#include "gnomon/scene/internal/graph.hpp"
#include "gnomon/scene/scene.hpp"

#include "support/dice.hpp"
#include "support/support.hpp"

namespace gnomon {
namespace {

struct Score {
  int points = 0;
};

struct PlainNode {
  Node node;
  int parent = -1;
  Transform local;
  std::vector<int> children;
  std::shared_ptr<int> score;
};

class AnyEdits : public testing::TestWithParam<unsigned> {
 protected:
  int any() { return std::next(tree.begin(), dice.below(std::ssize(tree)))->first; }

  Transform any_transform() {
    const float mirror = dice.below(8) == 0 ? -1 : 1;
    return {dice.point(5), dice.rotation(), (dice.point(0.2F) + 1.0F) * Vec3(mirror, 1, 1)};
  }

  bool is_below(int id, int top) const {
    while (id >= 0 && id != top) id = tree.at(id).parent;
    return id == top;
  }

  DVec3 to_world(int id, DVec3 point) const {
    for (; id >= 0; id = tree.at(id).parent) {
      const Transform& local = tree.at(id).local;
      point = local.position + glm::dquat(local.rotation) * (point * DVec3(local.scale));
    }
    return point;
  }

  void reparent(int id, int parent, Keep keep) {
    PlainNode& plain = tree.at(id);
    if (is_below(parent, id)) {
      EXPECT_THROW(plain.node.set_parent(tree.at(parent).node, keep), Error);
      return;
    }
    const DVec3 before = to_world(id, DVec3(0));
    plain.node.set_parent(tree.at(parent).node, keep);
    std::erase(tree.at(plain.parent).children, id);
    tree.at(parent).children.push_back(id);
    plain.parent = parent;
    if (keep == Keep::local_transform) return;
    plain.local = plain.node.get<Transform>();
    EXPECT_LT(glm::distance(to_world(id, DVec3(0)), before), 1e-2);
  }

  void remove(int id) {
    tree.at(id).node.remove();
    std::erase(tree.at(tree.at(id).parent).children, id);
    for (const auto& [other, plain] : tree) EXPECT_EQ(!plain.node, is_below(other, id));
    std::erase_if(tree, [&](const auto& entry) {
      if (!entry.second.node) removed.push_back(entry.second.node);
      return !entry.second.node;
    });
  }

  void edit(int step) {
    const int id = any();
    const int other = any();
    PlainNode& plain = tree.at(id);
    const int action = id == 0 ? 0 : dice.below(16);
    if (action < 6) {
      const Transform local = any_transform();
      tree[step] = {plain.node.add(std::to_string(step), local), id, local};
      plain.children.push_back(step);
    } else if (action < 8) {
      plain.node.set(plain.local = any_transform());
    } else if (action < 11) {
      reparent(id, other, action == 8 ? Keep::world_transform : Keep::local_transform);
    } else if (action == 11) {
      remove(id);
    } else if (action < 14) {
      if (!plain.score) plain.score = std::make_shared<int>();
      plain.node.set(Score{* plain.score = step});
    } else if (tree.at(other).score) {
      plain.node.share<Score>(tree.at(other).node);
      plain.score = tree.at(other).score;
    } else if (action == 15) {
      plain.node.erase<Score>();
      plain.score.reset();
    }
  }

  void compare(int id) {
    const PlainNode& plain = tree.at(id);
    const DVec3 point = dice.point(1);
    EXPECT_LT(glm::distance(plain.node.world().to_world(point), to_world(id, point)), 1e-3);
    std::vector<Node> children;
    for (const int child : plain.children) children.push_back(tree.at(child).node);
    EXPECT_TRUE(plain.node.children() == children);
    EXPECT_TRUE(id == 0 || scene.find(plain.node.path()) == plain.node);
    const auto* score = plain.node.try_get<Score>();
    EXPECT_EQ(score != nullptr ? score->points : 0, plain.score ? *plain.score : 0);
  }

  void list_scored(int id, std::vector<Node>& scored) const {
    if (tree.at(id).score) scored.push_back(tree.at(id).node);
    for (const int child : tree.at(id).children) list_scored(child, scored);
  }

  /// Keeps a copy of all positions from the scene's log alone, as the renderer does.
  void follow_log() {
    detail::Graph& graph = detail::Graph::of(scene.root());
    const auto copy = [&](std::uint32_t index) {
      if (graph.alive(index)) logged[graph.handle(index).name()] = graph.world(index).position;
    };
    if (const auto changes = graph.changes_since(cursor)) {
      for (const detail::NodeChange change : *changes) copy(change.node);
    } else {
      for (std::uint32_t index = 0; index < graph.capacity(); ++index) copy(index);
    }
  }

  test::Dice dice{GetParam()};
  Scene scene;
  std::map<int, PlainNode> tree{{0, {scene.root()}}};
  std::vector<Node> removed;
  std::uint64_t cursor = 0;
  std::map<std::string, DVec3> logged;
};

TEST_P(AnyEdits, AgreeWithAPlainTree) {
  for (int step = 1; step <= 2000 && !HasFailure(); ++step) {
    SCOPED_TRACE(step);
    edit(step);
    compare(any());  // One only, so that most transforms are out of date at the next edit.
    EXPECT_EQ(scene.size(), tree.size() - 1);
    if (dice.below(50) != 0) continue;
    follow_log();
    for (const auto& [id, plain] : tree) {
      EXPECT_LT(glm::distance(logged.at(plain.node.name()), to_world(id, DVec3(0))), 1e-3);
    }
    std::vector<Node> scored;
    list_scored(0, scored);
    EXPECT_TRUE(scene.nodes_with<Score>() == scored);
  }
  EXPECT_GT(removed.size(), 50);
  EXPECT_TRUE(std::ranges::none_of(removed, [](Node node) { return static_cast<bool>(node); }));
}

INSTANTIATE_TEST_SUITE_P(Seeds, AnyEdits, testing::Range(1U, 7U));

}  // namespace
}  // namespace gnomon
