#include "assimp/animations.hpp"

#include <algorithm>

namespace gnomon::io::assimp {
namespace {

void append_value(const aiVectorKey& key, Track& track, std::size_t /*width*/) {
  track.values.insert(track.values.end(), {key.mValue.x, key.mValue.y, key.mValue.z});
}

void append_value(const aiQuatKey& key, Track& track, std::size_t /*width*/) {
  track.values.insert(track.values.end(), {key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w});
}

void append_value(const aiMeshMorphKey& key, Track& track, std::size_t width) {
  const std::size_t first = track.values.size();
  track.values.resize(first + width);
  for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
    if (key.mValues[i] < width)
      track.values[first + key.mValues[i]] = static_cast<float>(key.mWeights[i]);
  }
}

}  // namespace

void import_animation(const aiAnimation& animation, const PartsByName& parts, Import& import) {
  const double ticks_per_second = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 25;
  std::vector<Track> tracks;
  const auto add = [&](std::uint32_t part, Track::Property property, auto keys, std::size_t width) {
    if (keys.empty()) return;
    import.charge(keys.size() * (width + 1) * sizeof(float));
    Track& track = tracks.emplace_back(Track{import.path_of(part), property});
    for (const auto& key : keys) {
      track.times.push_back(std::max(static_cast<float>(key.mTime / ticks_per_second), 0.0F));
      append_value(key, track, width);
    }
  };

  for (const aiNodeAnim* channel : items_of(animation.mChannels, animation.mNumChannels)) {
    const auto part = parts.find(text_of(channel->mNodeName));
    if (part == parts.end()) continue;
    add(part->second, Track::Property::position,
        items_of(channel->mPositionKeys, channel->mNumPositionKeys), 3);
    add(part->second, Track::Property::rotation,
        items_of(channel->mRotationKeys, channel->mNumRotationKeys), 4);
    add(part->second, Track::Property::scale,
        items_of(channel->mScalingKeys, channel->mNumScalingKeys), 3);
  }
  for (const aiMeshMorphAnim* channel :
       items_of(animation.mMorphMeshChannels, animation.mNumMorphMeshChannels)) {
    const std::string_view name = text_of(channel->mName);  // FBX adds "*" and a number.
    const auto part = parts.find(parts.contains(name) ? name : name.substr(0, name.rfind('*')));
    if (part == parts.end() || import.part(part->second).morph == no_index) continue;
    add(part->second, Track::Property::morph_weights, items_of(channel->mKeys, channel->mNumKeys),
        import.blueprint().morphs[import.part(part->second).morph].weights.size());
  }
  if (!tracks.empty()) import.add_clip(text_of(animation.mName), std::move(tracks));
}

}  // namespace gnomon::io::assimp
