#!/usr/bin/python3
"""Generate the shadow-quality scenes: one camera, one light, white rough dielectrics.

Each scene provokes one classic shadow-mapping fault. The seed jitters layout, camera and light,
so any other seed gives another set of the same kinds. Lengths are metres.
"""

from __future__ import annotations

import argparse
import itertools
import math
import random
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

import glb
from glb import Camera, Light, Mesh, Node, Scene, Vec3

PEAK_RADIANCE = 0.6  # of a white surface that squarely faces the light

BOX, SHEET, BALL, POST = glb.box(), glb.plane(), glb.sphere(), glb.cylinder()
RING = glb.torus(0.5, 0.09)


def towards(azimuth: float, elevation: float) -> glb.Floats:
    """A unit vector from degrees: azimuth 0 is -Z (ahead), 90 is +X (right)."""
    a, e = math.radians(azimuth), math.radians(elevation)
    return np.array([math.sin(a) * math.cos(e), math.sin(e), -math.cos(a) * math.cos(e)])


def turn(yaw: float, tilt: float = 0.0) -> glb.Quat:
    """A tilt about X and then a yaw about Y, in degrees."""
    return glb.compose(
        glb.axis_angle((0, 1, 0), math.radians(yaw)), glb.axis_angle((1, 0, 0), math.radians(tilt))
    )


class Stage:
    """A scene under construction and the random numbers that vary it."""

    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed)
        self.between = self.random.uniform
        self.scene = Scene()
        self.root = self.scene.add(Node(name="geometry"))
        self.prop_kinds = itertools.cycle(("crate", "ball", "column", "ring", "table"))

    def near(self, value: float, spread: float) -> float:
        return self.between(value - spread, value + spread)

    def around(self, point: Vec3, spread: float) -> glb.Floats:
        return np.array([self.near(value, spread) for value in point])

    def put(self, mesh: Mesh, centre: Vec3, size: Vec3, rotation: glb.Quat = glb.IDENTITY) -> None:
        self.root.children.append(Node(mesh, translation=centre, rotation=rotation, scale=size))

    def stand(self, mesh: Mesh, x: float, z: float, size: Vec3, yaw: float = 0.0) -> None:
        """Stands a unit mesh on the ground."""
        self.put(mesh, (x, size[1] / 2, z), size, turn(yaw))

    def slab(self, low: Vec3, high: Vec3) -> None:
        self.put(BOX, np.add(low, high) / 2, np.subtract(high, low))

    def ground(self, side: float) -> None:
        self.put(SHEET, (0, 0, 0), (side, 1, side))

    def table(self, x: float, z: float, width: float, height: float) -> None:
        self.put(BOX, (x, height, z), (width, 0.04 * width, width))
        for dx in (-0.42, 0.42):
            for dz in (-0.42, 0.42):
                size = (0.06 * width, height, 0.06 * width)
                self.stand(POST, x + dx * width, z + dz * width, size)

    def prop(self, x: float, z: float, size: float) -> None:
        """The next kind of prop, about `size` across."""
        size *= self.between(0.7, 1.3)
        match next(self.prop_kinds):
            case "crate":
                self.stand(BOX, x, z, (size, size, size), self.between(0, 90))
            case "ball":
                self.stand(BALL, x, z, (size, size, size))
            case "column":
                self.stand(POST, x, z, (size / 2, 1.6 * size, size / 2))
            case "ring":
                rotation = turn(self.between(0, 180), 90)
                self.put(RING, (x, 0.88 * size, z), (1.5 * size,) * 3, rotation)
            case "table":
                self.table(x, z, 1.2 * size, 0.8 * size)

    def props(self, centre: tuple[float, float], count: int, pitch: float, size: float) -> None:
        """A jittered `count` by `count` grid of props."""
        offsets = (np.arange(count) - (count - 1) / 2) * pitch
        for x in centre[0] + offsets:
            for z in centre[1] + offsets:
                self.prop(self.near(x, pitch / 4), self.near(z, pitch / 4), size)

    def camera(self, eye: Vec3, target: Vec3, spread: float, scale: float = 1.0) -> None:
        lens = Camera(math.radians(self.near(50, 4)), 0.1 * scale, 1000 * scale)
        self.scene.add_camera(
            lens, scale * self.around(eye, spread), scale * self.around(target, spread)
        )

    def sun(self, to_sun: Vec3) -> None:
        light = Light("directional", math.pi * PEAK_RADIANCE)
        self.scene.add_light(light, direction=np.negative(to_sun))

    def spot(self, position: Vec3, target: Vec3, half_angle: float, nearest: float) -> None:
        outer = math.radians(half_angle)
        light = Light("spot", candela(nearest), inner_cone=0.9 * outer, outer_cone=outer)
        self.scene.add_light(light, position, np.subtract(target, position))


def candela(distance: float) -> float:
    """The intensity that gives the peak radiance at `distance`."""
    return math.pi * PEAK_RADIANCE * distance**2


def _build_courtyard(stage: Stage) -> None:
    stage.ground(26)
    for side in (-1, 1):
        stage.stand(BOX, 12 * side, 0, (0.4, stage.near(6, 1), 24.4))
        stage.stand(BOX, 0, 12 * side, (23.6, stage.near(6, 1), 0.4))
        stage.put(BOX, (10.2 * side, 3.65, 0), (3.2, 0.3, 23.6))
        for z in np.linspace(-10.5, 10.5, 9):
            stage.stand(POST, 9 * side, z, (0.45, 3.5, 0.45))
    for z in np.arange(-9, 3, stage.near(1.3, 0.2)):
        stage.put(BOX, (0, 3.9, z), (18, 0.2, 0.35))
    stage.props((0, 0), 4, 3.4, 1.1)


def courtyard(stage: Stage, scale: float = 1.0) -> None:
    """The everyday case, under a high sun; scaled copies catch constants in world units."""
    _build_courtyard(stage)
    stage.root.scale = (scale,) * 3
    stage.camera((-3, 3, 10.5), (1, 0.3, 1), 0.4, scale)
    stage.sun(towards(stage.near(100, 30), stage.near(60, 5)))


def zenith(stage: Stage) -> None:
    """The sun exactly overhead: a light-space basis built from +Y degenerates."""
    _build_courtyard(stage)
    stage.camera((3, 2.8, 9.5), (-1, 0, 1), 0.4)
    stage.sun((0, 1, 0))


def low_sun(stage: Stage) -> None:
    """The sun 8 degrees above a wide flat ground: acne."""
    stage.ground(400)
    stage.props((0, -8), 4, 6, 1.1)
    stage.props((0, -75), 4, 26, 5)
    stage.camera((0, 4, 8), (0, 0, -7), 0.5)
    stage.sun(towards(stage.random.choice((-1, 1)) * stage.near(110, 12), 8))


def terrain(stage: Stage) -> None:
    """Hills and trees out to 2 km from an eye 1.7 m high: cascade splits and fitting."""
    cells, reach = 160, 2000.0
    z, x = np.meshgrid(*[np.linspace(-reach, reach, cells + 1)] * 2, indexing="ij")
    waves = np.zeros_like(x)
    for length in (900, 640, 450, 310, 220):
        heading, phase = stage.between(0, math.tau), stage.between(0, math.tau)
        along = x * math.cos(heading) + z * math.sin(heading)
        waves += length / 20 * np.sin(along * math.tau / length + phase)
    radius = np.hypot(x, z)
    valley = 1.5e-4 * radius**2 - 0.17 * radius  # falls away from the eye, then rises
    heights = valley + waves * np.minimum(radius / 1100, 1) ** 1.5
    stage.put(glb.heightfield(heights, 2 * reach, 2 * reach), (0, 0, 0), (1, 1, 1))

    crown = Node(translation=(0, 0.65, 0)).matrix()
    tree = glb.merge(
        [glb.cylinder(0.035, 0.7, 8), glb.transformed(glb.cylinder(0.24, 0.7, 10, 0), crown)]
    )

    def plant(position: Vec3, size: float) -> None:
        row, column = ((position[axis] + reach) / (2 * reach) * cells for axis in (2, 0))
        r, c = int(row), int(column)
        cell = heights[r:r + 2, c:c + 2]
        level = [r + 1 - row, row - r] @ cell @ [c + 1 - column, column - c]
        stage.put(tree, (position[0], level, position[2]), (size,) * 3)

    for distance in np.linspace(70, reach - 10, 300):
        plant(distance * towards(stage.near(0, 60), 0), stage.between(6, 10) * (1 + distance / 400))
    to_sun = towards(stage.random.choice((-1, 1)) * stage.near(105, 12), stage.near(18, 2))
    for distance in (8, 14, 25, 45):  # small trees whose shadows cross the foreground
        size = 2 + distance / 15
        plant((stage.near(0, distance / 3), 0, -distance) + size * to_sun, size)

    eye = np.array([0, 1.7, 0])
    lens = Camera(math.radians(40), zfar=3000)
    stage.scene.add_camera(lens, eye, eye + towards(stage.near(0, 8), -8))
    stage.sun(to_sun)


def contact(stage: Stage) -> None:
    """Feet, thin posts and a fence seen from close by: shadows that come loose."""
    stage.ground(40)
    for x in np.arange(-3, 3, stage.near(0.2, 0.02)):
        stage.stand(BOX, x, -1.2, (0.07, 0.5, 0.012))
    stage.put(BOX, (0, 0.38, -1.215), (6, 0.05, 0.02))
    for x in np.linspace(-1.1, 1.1, 6):
        stage.stand(POST, stage.near(x, 0.1), stage.near(-0.4, 0.2), (0.04, 0.6, 0.04))
        for z in (0.15, 0.55, 0.95):
            size = (0.24, stage.between(0.02, 0.06), 0.09)
            stage.stand(BOX, stage.near(x, 0.06), stage.near(z, 0.06), size, stage.near(0, 30))
    stage.camera((0, 1.1, 1.9), (0, 0, -0.1), 0.08)
    stage.sun(towards(stage.random.choice((-1, 1)) * stage.near(40, 8), stage.near(35, 4)))


def thin_room(stage: Stage) -> None:
    """A closed room with 2 cm walls and one window: light leaking through the joints."""
    stage.ground(40)
    wall, height = 0.02, 2.6
    x, z = stage.near(2.2, 0.2), stage.near(2.5, 0.2)
    left, right, sill, lintel = stage.near(-1, 0.2), stage.near(0.7, 0.2), 0.8, 2.1
    stage.slab((-x - wall, height, -z - wall), (x + wall, height + wall, z + wall))
    stage.slab((-x - wall, 0, -z - wall), (-x, height, z + wall))
    stage.slab((x, 0, -z - wall), (x + wall, height, z + wall))
    stage.slab((-x, 0, z), (x, height, z + wall))
    for x0, x1, y0, y1 in (
        (-x, left, 0, height),
        (right, x, 0, height),
        (left, right, 0, sill),
        (left, right, lintel, height),
    ):
        stage.slab((x0, y0, -z - wall), (x1, y1, -z))
    stage.put(BOX, ((left + right) / 2, 1.45, -z - wall / 2), (0.06, 1.3, wall))
    stage.table(stage.near(0.9, 0.2), stage.near(-0.6, 0.2), 0.7, 0.6)
    stage.camera((-1.4, 1.5, 1.9), (0.9, 0.9, -1.8), 0.15)
    stage.sun(towards(stage.near(-35, 8), stage.near(35, 4)))


def offscreen(stage: Stage) -> None:
    """A mast far behind the camera shades the view: caster culling and near-plane clipping."""
    stage.ground(400)
    azimuth = stage.near(180, 20)
    to_sun = towards(azimuth, stage.near(35, 4))
    top = (0, 0, -2) + stage.near(140, 15) * to_sun
    stage.stand(POST, top[0], top[2], (1.2, top[1] + 8, 1.2))
    for rise in (-1.6, 1.2, 4.5):
        stage.put(BOX, top + (0, rise, 0), (stage.near(11, 3), 0.7, 0.5), turn(-azimuth))
    stage.put(RING, (stage.near(4, 1), 0, -1) + 40 * to_sun, (3, 3, 3), turn(-azimuth, 60))
    stage.props((0, -5), 2, 6, 0.8)
    stage.camera((0, 3.5, 7), (0, 0, -1), 0.4)
    stage.sun(to_sun)


def terminator(stage: Stage) -> None:
    """Smooth-shaded low-poly shapes, whose normals disagree with their faces."""
    stage.ground(20)
    for x in (-2.4, -0.8, 0.8, 2.4):
        for z in (-1.8, 0):
            segments, size = stage.random.randint(7, 12), stage.between(1.1, 1.5)
            mesh = glb.sphere(0.5, segments, segments // 2 + 1)
            stage.stand(mesh, stage.near(x, 0.1), z, (size,) * 3, stage.between(0, 90))
    stage.put(glb.torus(0.45, 0.2, 9, 6), (stage.near(0, 1), 0.17, 1.3), (1, 1, 1))
    stage.camera((0, 2.4, 3.2), (0, 0.5, -0.3), 0.15)
    stage.sun(towards(stage.random.choice((-1, 1)) * stage.near(100, 12), stage.near(38, 5)))


def mirrored(stage: Stage) -> None:
    """Mirrored nodes and one-sided sheets, facing the light or not: all must cast."""
    stage.put(SHEET, (0, 0, 0), (-30, 1, 30))
    for index, x in enumerate((-4.5, -1.5, 1.5, 4.5)):
        size = [stage.between(1.1, 1.5)] * 3
        size[index % 3] *= -1
        stage.put((BOX, BALL)[index % 2], (x, abs(size[1]) / 2, -3), size, turn(stage.near(0, 45)))
        facing = stage.near(0, 15) + 180 * (index // 2)
        size = [1.5 * (-1) ** index, 1, 1.5]
        centre = stage.around((0.7 * x, 1.2, 1), 0.2)
        stage.put(SHEET, centre, size, turn(stage.near(0, 45), facing))
    twice = Node(BOX, translation=(0, 0.4, 0), scale=(0.8, 0.8, -0.8))
    stage.root.children.append(
        Node(translation=(stage.near(0, 2), 0, 3.2), scale=(-1, 1, 1), children=[twice])
    )
    stage.camera((0, 5, 7.5), (0, 0, 0), 0.4)
    stage.sun(towards(stage.near(75, 15), stage.near(45, 5)))


def spot_wide(stage: Stage) -> None:
    """A 150 degree spot: texels vary a great deal across the cone."""
    stage.ground(40)
    stage.props((0, 0), 5, 2.6, 0.8)
    stage.camera((0, 5, 9), (0, 0, 0.5), 0.4)
    stage.spot(stage.around((0, 4.5, 0), 0.3), stage.around((0, 0, 0), 0.6), 75, 3.0)


def spot_narrow(stage: Stage) -> None:
    """A 14 degree spot 40 m away: perspective depth precision and bias."""
    stage.ground(100)
    stage.props((0, 0), 4, 2.0, 0.7)
    stage.camera((0, 4, 6.5), (0, 0, 0.5), 0.4)
    stage.spot(40 * towards(stage.near(95, 20), stage.near(35, 5)), (0, 0, 0), 7, 38)


def point_hall(stage: Stage, light_range: float | None = None) -> None:
    """A lamp among pillars, with shadows on all six cube faces and across their seams."""
    stage.ground(17)
    stage.put(BOX, (0, 5.6, 0), (16.4, 0.2, 16.4))
    for side in (-1, 1):
        stage.stand(BOX, 8.1 * side, 0, (0.2, 5.5, 16.4))
        stage.stand(BOX, 0, 8.1 * side, (16, 5.5, 0.2))
        stage.put(BOX, (1.4 * side, 5.0, 0), (0.3, 0.25, 16))
    for index in (0, 1, 2, 3, 6, 7, 8, 9):  # a ring, open towards the camera
        x, _, z = stage.between(3.2, 4.4) * towards(stage.near(36 * index + 18, 4), 0)
        stage.stand((POST, BOX)[index % 2], x, z, (0.4, 5.5, 0.4), stage.between(0, 90))
    stage.props((0, 0), 2, 3, 0.5)
    stage.table(stage.near(0, 0.3), stage.near(0, 0.3), 0.9, 0.5)
    stage.put(RING, stage.around((0, 4.6, 0), 0.2), (2, 2, 2))
    stage.camera((0, 2.2, 7.4), (0, 2.2, 0), 0.3)
    light = Light("point", candela(2.0), range=light_range)
    stage.scene.add_light(light, stage.around((0, 2.7, 0), 0.25))


KINDS: dict[str, Callable[[Stage], None]] = {
    "courtyard": courtyard,
    "courtyard_x0.01": partial(courtyard, scale=0.01),
    "courtyard_x100": partial(courtyard, scale=100),
    "zenith": zenith,
    "low_sun": low_sun,
    "terrain": terrain,
    "contact": contact,
    "thin_room": thin_room,
    "offscreen": offscreen,
    "terminator": terminator,
    "mirrored": mirrored,
    "spot_wide": spot_wide,
    "spot_narrow": spot_narrow,
    "point_hall": point_hall,
    "point_range": partial(point_hall, light_range=14.0),
}


def build(name: str, seed: int) -> Scene:
    """The scene of this kind and seed. The scaled courtyards share the plain one's layout."""
    stage = Stage(f"{name.partition('_x')[0]}/{seed}")
    KINDS[name](stage)
    return stage.scene


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write NAME.glb")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for name in KINDS:
        build(name, args.seed).write(args.folder / f"{name}.glb")


if __name__ == "__main__":
    main()
