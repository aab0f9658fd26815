#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gnomon/scene/clip.hpp"
#include "gnomon/scene/detail/rig.hpp"
#include "gnomon/scene/node.hpp"
#include "gnomon/scene/posing.hpp"

namespace gnomon {

namespace detail {
struct AnimatorAccess;
}

/// How an Animator plays a clip.
struct ClipOptions {
  bool loop = false;  ///< Otherwise the clip rests on its last pose.
  double speed = 1;   ///< 0 holds the pose, and a negative speed plays backwards.
  /// Where to play from. Unset: a clip that is under way goes on; any other begins at its start,
  /// or backwards at its end.
  std::optional<Seconds> time;
  Seconds fade{0};  ///< How long the weights take to reach their new values.
  int layer = 0;    ///< 0 to 31. Each layer plays over those below it: see Animator::set_layer.
  /// The clips of a layer that have this keep in step: all are the same share of the way through,
  /// and a lap takes the mean of their durations, by weight.
  bool sync = false;
  /// If set, a clip that has ended fades out over this time, unless it is asked for in every frame.
  std::optional<Seconds> fade_out;
};

/// A clip as it plays.
struct ClipState {
  Clip clip;
  Seconds time{0};
  double speed = 1;
  bool loop = false;
  float weight = 0;
  float final_weight = 0;  ///< Where a fade is taking `weight`,
  Seconds fade_left{0};    ///< and how long that will take.
  int layer = 0;
  bool sync = false;
  std::optional<Seconds> fade_out;
};

/// The component that plays clips on its node and those below it. The pose follows at each
/// Scene::update, so `scene.update(0s)` shows a change without moving time on.
///
///     fox.edit<Animator>([](Animator& a) { a.play("Run", {.loop = true, .fade = 200ms}); });
///
/// Weights in a layer that add up to more than 1 are scaled down. If they add up to less, the rest
/// is made up by the layers below, and at last by the pose that the nodes had before they were
/// first animated.
class Animator {
 public:
  Animator() = default;
  explicit Animator(const std::vector<Clip>& clips);

  const std::vector<Clip>& clips() const { return clips_; }
  /// Adds the clip, in place of any that has its name.
  void add(Clip clip);
  /// Adds a copy of the clip under another name. Mixamo calls all of its clips "mixamo.com".
  void add(const Clip& clip, std::string name);

  /// Fades the clip in and the others of its layer out. If it is playing already it goes on. One
  /// that has ended plays again, unless it was also asked for in the frame before. An unknown name
  /// throws an Error that lists the clips.
  void play(std::string_view clip, const ClipOptions& options = {});
  /// Fades the clip to `weight` and leaves the others as they are. At weight 0 it stops.
  void blend(std::string_view clip, float weight, const ClipOptions& options = {});
  /// Fades all clips out, or those of one layer.
  void stop(Seconds fade = {}, std::optional<int> layer = {});
  /// The clips that have weight or are gaining it, in the order in which they began.
  std::vector<ClipState> states() const;

  /// Calls `action` with the Animator's node whenever the clip passes `time`, unless the clip is
  /// fading out. A time beyond the clip means its end. The action may change the scene.
  /// Returns a number for `remove_cue`.
  int add_cue(std::string_view clip, Seconds time, std::function<void(Node)> action);
  void remove_cue(int cue);

  /// Until this is called, a layer has no mask and replaces the pose. Here and below, a bone that
  /// is not below the Animator's node makes the next Scene::update throw.
  void set_layer(int index, const AnimationLayer& layer);

  void set_root_motion(const RootMotion& motion);
  /// The root motion of the last Scene::update, in metres along the world's axes.
  DVec3 travel() const { return travel_; }

  /// These bend the pose after the clips, looks first, in each update until they are given a weight
  /// of 0. Each replaces the one that the same bone had.
  void look_at(const LookAt& look);
  void reach(const Reach& reach);

  /// @private For Scene::update.
  void advance(Node node, Seconds delta);

 private:
  friend struct detail::AnimatorAccess;

  struct Playing : ClipState {
    bool just_started = true;    // A cue at the starting time has not fired yet.
    std::uint64_t revision = 0;  // Of the clip, when it was last shown.
    bool asked = false;          // By `play` or `blend`, since time last moved on.
    bool asked_last_frame = false;
    // Of the update that is under way:
    Seconds duration{0};
    double pace = 0;  // `speed`, or what keeps the clip in step.
    Seconds from{0};
    Seconds to{0};  // Beyond the clip, if it has looped.
    float mean_weight = 0;
  };
  struct Cue {
    std::string clip;
    Seconds time;
    std::function<void(Node)> action;
    int number = 0;
  };

  const Clip& named(std::string_view name) const;
  void keep_in_step(const Playing& leader);
  void set_paces();
  static void move_weight(Playing& playing, Seconds delta);
  void move_on(Playing& playing, Seconds delta, std::vector<Cue>& due) const;
  void check_bones(Node node) const;
  void move_root(Node node, const detail::RootSpace& root);
  void pose(Node node, const detail::RootSpace& root);
  const AnimationLayer& layer_at(int index) const;
  int top_layer() const;

  std::vector<Clip> clips_;
  std::vector<Playing> playing_;
  std::vector<Cue> cues_;
  int cues_added_ = 0;
  detail::Rig rig_;
  detail::Posing posing_;
  DVec3 travel_{0, 0, 0};
  bool posed_ = true;          // The nodes show the clips as they are.
  bool bones_checked_ = true;  // Those of `posing_`, against the Animator's node.
};

namespace detail {

/// What reloading and scene files need of an Animator.
struct AnimatorAccess {
  static const Rig& rig(const Animator& animator) { return animator.rig_; }
  /// Otherwise the next update poses the nodes, even if no time passes.
  static bool posed(const Animator& animator) { return animator.posed_; }
  /// Puts the nodes at rest until the next update, which finds them anew.
  static void let_go(Animator& animator);
  static void remove(Animator& animator, const Clip& clip);
  static const Posing& posing(const Animator& animator) { return animator.posing_; }
  /// Its bones may be gone.
  static void set_posing(Animator& animator, Posing posing);
  /// Plays a clip from exactly this state.
  static void resume(Animator& animator, const ClipState& state);
  static const Clip& named(const Animator& animator, std::string_view name) {
    return animator.named(name);
  }
};

}  // namespace detail
}  // namespace gnomon
