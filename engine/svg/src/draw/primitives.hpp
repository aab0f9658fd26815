#pragma once

#include "gnomon/vector/internal/filter_image.hpp"

#include "draw/frame.hpp"

// The attributes of filter primitives, in the form that FilterImage takes.
namespace gnomon::svg {

/// For a colour function of CSS's `filter`, by its letter.
detail::ColorMatrix color_matrix_of(char letter, float amount);
detail::ColorMatrix read_color_matrix(const Frame& frame, NodeId primitive);
detail::TransferTables read_transfer(const Frame& frame, NodeId primitive);
/// These give nothing if the primitive is in error.
std::optional<detail::Convolution> read_convolution(const Frame& frame, NodeId primitive);
/// `to_pixels` is for the light's position, and `linear` is the space that its colour is in.
std::optional<detail::Lighting> read_lighting(const Frame& frame, NodeId primitive,
                                              const Affine& to_pixels, bool linear);
detail::Turbulence read_turbulence(const Frame& frame, NodeId primitive, const Rect& region,
                                   const Affine& to_pixels);

/// With its opacity.
Vec4 flood_color(const Frame& frame, NodeId primitive);
/// Rounded to the nearest, within what any surface needs. What is not a number becomes the least.
int whole_pixels(float pixels);

}  // namespace gnomon::svg
