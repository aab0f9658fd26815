#include "sound.hpp"

#include <cmath>
#include <random>

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>

namespace dungeon {
namespace {

constexpr int sample_rate = 22050;

/// Noise through a filter that closes, or for the chime three notes.
std::vector<float> synthesize(Noise noise) {
  constexpr std::array lengths{0.12F, 0.45F, 0.9F, 1.6F};
  constexpr std::array brightness{0.08F, 0.3F, 0.12F, 0.0F};
  const auto kind = static_cast<std::size_t>(noise);
  std::vector<float> samples(static_cast<std::size_t>(lengths.at(kind) * sample_rate));
  std::minstd_rand random;
  float rumble = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const float left = 1 - static_cast<float>(i) / static_cast<float>(samples.size());
    const float time = static_cast<float>(i) / sample_rate;
    rumble +=
        (2 * std::generate_canonical<float, 24>(random) - 1 - rumble) * brightness.at(kind) * left;
    float wave = rumble * (noise == Noise::blast    ? 2.5F
                           : noise == Noise::whoosh ? 4 * (1 - left)
                                                    : 1);
    for (const float hertz : {523.3F, 659.3F, 784.0F})
      wave += noise == Noise::chime ? 0.2F * std::sin(6.28319F * hertz * time) : 0;
    samples[i] = wave * left * left;
  }
  return samples;
}

}  // namespace

Sound::Sound(bool aloud) : device_(aloud ? alcOpenDevice(nullptr) : nullptr) {
  const std::array<ALCint, 7> in_memory{ALC_FORMAT_CHANNELS_SOFT,
                                        ALC_STEREO_SOFT,
                                        ALC_FORMAT_TYPE_SOFT,
                                        ALC_FLOAT_SOFT,
                                        ALC_FREQUENCY,
                                        sample_rate,
                                        0};
  const bool has_card = device_ != nullptr;
  if (!has_card) device_ = alcLoopbackOpenDeviceSOFT(nullptr);
  context_ = alcCreateContext(device_, has_card ? nullptr : in_memory.data());
  if (alcMakeContextCurrent(context_) == ALC_FALSE || context_ == nullptr)
    throw gn::Error("OpenAL did not start");
  alGenSources(std::ssize(sources_), sources_.data());
  alGenBuffers(std::ssize(buffers_), buffers_.data());
  for (std::size_t i = 0; i < buffers_.size(); ++i) {
    const std::vector<float> samples = synthesize(static_cast<Noise>(i));
    alBufferData(buffers_.at(i), AL_FORMAT_MONO_FLOAT32, samples.data(),
                 static_cast<ALsizei>(samples.size() * sizeof(float)), sample_rate);
  }
}

Sound::~Sound() {
  alDeleteSources(std::ssize(sources_), sources_.data());
  alDeleteBuffers(std::ssize(buffers_), buffers_.data());
  alcMakeContextCurrent(nullptr);
  alcDestroyContext(context_);
  alcCloseDevice(device_);
}

void Sound::play(Noise noise, gn::DVec3 place) {
  const ALuint source = sources_.at(played_++ % sources_.size());
  const gn::Vec3 at = place;
  alSourceStop(source);
  alSourcei(source, AL_BUFFER, static_cast<ALint>(buffers_.at(static_cast<std::size_t>(noise))));
  alSource3f(source, AL_POSITION, at.x, at.y, at.z);
  alSourcef(source, AL_REFERENCE_DISTANCE, 5);
  alSourcePlay(source);
}

// OpenAL has Gnomon's axes, and like a camera its listener looks along −Z.
void Sound::listen_from(gn::Node camera) {
  const gn::WorldTransform world = camera.world();
  const gn::Vec3 at = world.position;
  const std::array<gn::Vec3, 2> ahead_and_up{-world.axes[2], world.axes[1]};
  alListener3f(AL_POSITION, at.x, at.y, at.z);
  alListenerfv(AL_ORIENTATION, &ahead_and_up[0].x);
}

gn::Vec2 Sound::loudness() const {
  std::vector<gn::Vec2> frames(sample_rate / 10, gn::Vec2(0));
  alcRenderSamplesSOFT(device_, frames.data(), static_cast<ALCsizei>(frames.size()));
  gn::Vec2 loudest(0);
  for (const gn::Vec2 frame : frames) loudest = glm::max(loudest, glm::abs(frame));
  return loudest;
}

}  // namespace dungeon
