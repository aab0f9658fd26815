#pragma once

#include <array>

#include <AL/al.h>
#include <AL/alc.h>

#include "art.hpp"

namespace dungeon {

enum class Noise { step, whoosh, blast, chime };

/// Plays sounds from points of the scene, with OpenAL Soft.
class Sound {
 public:
  /// Without `aloud`, or without a sound card, it plays into memory.
  explicit Sound(bool aloud);
  Sound(const Sound&) = delete;
  Sound& operator=(const Sound&) = delete;
  ~Sound();

  void play(Noise noise, gn::DVec3 place);
  /// Call it in each frame.
  static void listen_from(gn::Node camera);
  /// Of one that plays into memory: the loudest sample of the next tenth of a second, left and
  /// right.
  gn::Vec2 loudness() const;

 private:
  ALCdevice* device_ = nullptr;
  ALCcontext* context_ = nullptr;
  std::array<ALuint, 4> buffers_{};
  std::array<ALuint, 12> sources_{};
  std::size_t played_ = 0;
};

}  // namespace dungeon
