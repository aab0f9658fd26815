#pragma once

#include <gnomon/gnomon.hpp>

namespace dungeon {

namespace gn = gnomon;
using namespace gn::literals;

/// The game's pictures, which it paints itself, and the effects made of them.
struct Art {
  gn::ParticleOptions fire(float size) const;
  gn::ParticleOptions smoke(float size) const;
  gn::ParticleOptions sparks(gn::Vec3 direction) const;
  gn::Decal scorch() const;

  static gn::Image icon();
  static gn::Texture grass();
  static gn::Texture planks();
  static gn::Material flower(gn::Color petals);

  gn::Material flame = flame_material();
  gn::Material puff = puff_material();
  gn::Material glow = glow_material();
  gn::Texture soot = soot_texture();

 private:
  static gn::Material flame_material();
  static gn::Material puff_material();
  static gn::Material glow_material();
  static gn::Texture soot_texture();
};

}  // namespace dungeon
