#pragma once

#include "gnomon/app/orbit_camera.hpp"

namespace gnomon {

/// Flies a level camera to `goal` as Scene::update goes on. On a long way it draws back, so that
/// the viewer keeps both ends in mind. Moving the camera meanwhile interrupts the flight, so a
/// camera under an OrbitCamera uses that class's `set` and `fit` instead.
void fly_to(Node camera, const Orbit& goal, const Transition& transition = 1s);
/// The same, keeping the direction of view.
void fly_to(Node camera, DVec3 target, double distance, const Transition& transition = 1s);

}  // namespace gnomon
