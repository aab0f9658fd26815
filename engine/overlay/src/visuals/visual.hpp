#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "gnomon/core/draw_list.hpp"
#include "gnomon/motion/animated.hpp"
#include "gnomon/overlay/content.hpp"

namespace gnomon::overlay {

using detail::DueCallbacks;

/// How content relates to its item's size.
enum class Sizing : std::uint8_t {
  fitted,  ///< It has bounds of its own, and is scaled into the item's.
  filled,  ///< It takes whatever size the item has.
  free,    ///< It is drawn in its own coordinates, and the item takes its bounds.
};

struct Placement {
  Affine target_from_content;
  Rect box;  ///< The item's; for filled content, in the content's space.
  Vec4 tint{1};
};

class PaintedVisual;

/// The live state of an item's content.
class Visual {
 public:
  Visual() = default;
  Visual(const Visual&) = delete;
  Visual& operator=(const Visual&) = delete;
  virtual ~Visual() = default;

  virtual ItemContent content() const = 0;
  virtual Sizing sizing() const { return Sizing::fitted; }
  /// The logical bounds, in the content's space, and their size on the screen by default.
  virtual Rect bounds() const { return {}; }
  virtual Vec2 natural_size() const { return bounds().size(); }
  /// For filled content: what stands in for a side of 0.
  virtual Vec2 default_size() const { return {0, 0}; }
  virtual float corner_radius() const { return 0; }

  /// Changes to `content` if it can; else the item gets a new visual.
  virtual bool become(const ItemContent& content, detail::JointChange& /*change*/) {
    return content == this->content();
  }
  virtual void advance(Seconds /*delta*/, DueCallbacks& /*due*/) {}

  /// A visual either gives commands or is painted.
  virtual void draw(const Placement& /*placement*/, DrawList& /*list*/) const {}
  virtual const PaintedVisual* painted() const { return nullptr; }
};

/// Rasterizes a visual from its own copy of the state, so that the visual can change meanwhile.
class Painter {
 public:
  virtual ~Painter() = default;

  /// `unchanged` promises that nobody else has written to `target` since this painter did.
  virtual void paint(PixelView target, const Affine& pixel_from_content, bool unchanged) = 0;
  virtual std::size_t memory() const { return 0; }
};

class PaintedVisual : public Visual {
 public:
  const PaintedVisual* painted() const final { return this; }

  virtual std::string name() const = 0;
  /// Whether its first picture may take longer than a frame.
  virtual bool may_be_slow() const { return true; }
  /// All that may be painted, in the content's space.
  virtual Rect ink() const { return bounds(); }
  virtual std::unique_ptr<Painter> make_painter() const = 0;
  /// Copies the present state into a painter that this visual made.
  virtual void configure(Painter& painter) const = 0;

  /// No two visuals have the same id, or a revision in common.
  std::uint64_t id() const { return id_; }
  std::uint64_t revision() const { return revision_; }

 protected:
  void note_change() { revision_ = next_serial(); }

 private:
  static std::uint64_t next_serial();

  std::uint64_t id_ = next_serial();
  std::uint64_t revision_ = id_;
};

/// Throws if the content has a value out of range.
std::unique_ptr<Visual> make_visual(const ItemContent& content);
std::unique_ptr<Visual> make_text_visual(const Text& text);
std::unique_ptr<Visual> make_shape_visual(const Shape& shape);
std::unique_ptr<Visual> make_picture_visual(const Picture& picture);

Vec4 premultiplied_srgb(Color color);

/// Maps the visual's bounds into `box`, as large as they fit at their natural proportions.
Affine fit_in(const Visual& visual, const Rect& box);

}  // namespace gnomon::overlay
