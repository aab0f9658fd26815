#pragma once

#include <compare>

namespace gnomon {

/// An angle that carries its unit. Write `25_deg`, `degrees(x)` or `radians(x)`.
class Angle {
 public:
  constexpr Angle() = default;

  constexpr float radians() const { return radians_; }
  constexpr float degrees() const { return static_cast<float>(radians_ / radians_per_degree); }

  constexpr Angle operator-() const { return Angle(-radians_); }
  constexpr Angle& operator+=(Angle other) { return *this = *this + other; }
  constexpr Angle& operator-=(Angle other) { return *this = *this - other; }
  friend constexpr Angle operator+(Angle a, Angle b) { return Angle(a.radians_ + b.radians_); }
  friend constexpr Angle operator-(Angle a, Angle b) { return Angle(a.radians_ - b.radians_); }
  friend constexpr Angle operator*(Angle a, double factor) { return Angle(a.radians_ * factor); }
  friend constexpr Angle operator*(double factor, Angle a) { return a * factor; }
  friend constexpr Angle operator/(Angle a, double divisor) { return Angle(a.radians_ / divisor); }
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 sees a 0 in the generated comparison.
  friend constexpr auto operator<=>(const Angle&, const Angle&) = default;

  friend constexpr Angle radians(double value);
  friend constexpr Angle degrees(double value);

 private:
  static constexpr double radians_per_degree = 0.017453292519943295;

  constexpr explicit Angle(double value) : radians_(static_cast<float>(value)) {}

  float radians_ = 0;
};

constexpr Angle radians(double value) { return Angle(value); }
constexpr Angle degrees(double value) { return Angle(value * Angle::radians_per_degree); }

inline namespace literals {
constexpr Angle operator""_deg(long double value) { return degrees(static_cast<double>(value)); }
constexpr Angle operator""_deg(unsigned long long value) {
  return degrees(static_cast<double>(value));
}
}  // namespace literals

}  // namespace gnomon
