#include "physics.hpp"

#include <list>

#include <btBulletDynamicsCommon.h>

#include "hero.hpp"
#include "level.hpp"

namespace dungeon {
namespace {

btVector3 to_bullet(gn::Vec3 vector) { return {vector.x, vector.y, vector.z}; }

/// Bullet reads a node's place through this, and writes it back. A node that it moves has no parent
/// that is moved, turned or scaled.
class NodeMotion final : public btMotionState {
 public:
  NodeMotion(gn::Node node, gn::DVec3 offset) : node_(node), offset_(offset) {}

  void getWorldTransform(btTransform& place) const override {
    const gn::WorldTransform world = node_.world();
    const gn::Quat turn = world.rotation();
    place = btTransform({turn.x, turn.y, turn.z, turn.w}, to_bullet(world.position + offset_));
  }
  void setWorldTransform(const btTransform& place) override {
    const btQuaternion turn = place.getRotation();
    const btVector3& at = place.getOrigin();
    node_.set(gn::Transform{{at.x(), at.y(), at.z()}, {turn.w(), turn.x(), turn.y(), turn.z()}});
  }

 private:
  gn::Node node_;
  gn::DVec3 offset_;
};

void add_triangles(gn::Node node, btTriangleMesh& triangles) {
  const gn::MeshData& mesh = *node.get<gn::Model>().mesh;
  const gn::WorldTransform world = node.world();
  const auto corner = [&](std::size_t i) {
    return to_bullet(gn::Vec3(world.position) +
                     world.axes * mesh.positions[mesh.indices.empty() ? i : mesh.indices[i]]);
  };
  const std::size_t count = mesh.indices.empty() ? mesh.positions.size() : mesh.indices.size();
  for (std::size_t i = 0; i < count; i += 3)
    triangles.addTriangle(corner(i), corner(i + 1), corner(i + 2));
}

}  // namespace

struct Physics::World {
  btRigidBody& add(float mass, btMotionState* motion, btCollisionShape& shape, int flags = 0) {
    btVector3 inertia(0, 0, 0);
    if (mass > 0) shape.calculateLocalInertia(mass, inertia);
    btRigidBody& body = bodies.emplace_back(mass, motion, &shape, inertia);
    body.setCollisionFlags(body.getCollisionFlags() | flags);
    body.setFriction(0.8F);
    dynamics.addRigidBody(&body);
    return body;
  }

  btTriangleMesh triangles;
  std::optional<btBvhTriangleMeshShape> level;
  btBoxShape crate{to_bullet(gn::Vec3(crate_side / 2))};
  btCapsuleShape hero{Hero::radius, Hero::height - 2 * Hero::radius};
  std::list<NodeMotion> motions;
  std::list<btRigidBody> bodies;

  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld dynamics{&dispatcher, &broadphase, &solver,
                                   &configuration};  // Ends first.
};

Physics::Physics(const gn::Scene& scene, gn::Node hero) : world_(std::make_unique<World>()) {
  World& world = *world_;
  for (const gn::Node node : scene.nodes_with<Solid>()) add_triangles(node, world.triangles);
  world.add(0, nullptr, world.level.emplace(&world.triangles, true));
  world
      .add(0, &world.motions.emplace_back(hero, gn::DVec3(0, Hero::height / 2, 0)), world.hero,
           btCollisionObject::CF_KINEMATIC_OBJECT)
      .setActivationState(DISABLE_DEACTIVATION);
  for (const gn::Node node : scene.nodes_with<Crate>()) {
    btRigidBody& body = world.add(node.get<Crate>().mass,
                                  &world.motions.emplace_back(node, gn::DVec3(0)), world.crate);
    // One that has never moved sleeps, and so costs neither physics nor new light.
    if (node.get<gn::Transform>().rotation == gn::Transform().rotation)
      body.setActivationState(ISLAND_SLEEPING);
  }
}

Physics::~Physics() = default;

void Physics::update(gn::Seconds delta) {
  world_->dynamics.stepSimulation(static_cast<btScalar>(delta.count()), 16);
}

void Physics::blast(gn::DVec3 center) {
  for (btRigidBody& body : world_->bodies) {
    const btVector3 way = body.getCenterOfMassPosition() - to_bullet(center);
    if (body.isStaticOrKinematicObject() || way.length() > 2.5F) continue;
    body.activate();
    body.applyImpulse((way + btVector3(0, 0.6F, 0)) * (110 / (1 + way.length2())), -0.15F * way);
  }
}

}  // namespace dungeon
