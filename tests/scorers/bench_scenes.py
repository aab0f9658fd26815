#!/usr/bin/python3
"""Write the benchmark scenes as GLB: bench_scenes.py OUT_DIR [--seed N].

Each has one camera and one looping animation, which turns every node named `spin*` about +Y.
"""

from __future__ import annotations

import argparse
import colorsys
import math
from collections.abc import Callable
from pathlib import Path
from random import Random

import numpy as np

import glb
from glb import Camera, Light, Material, Node, Scene

TURN_SECONDS = 20.0
GROUND = Material(base_color=(0.45, 0.45, 0.45, 1.0), roughness=0.9)


def hue(turns: float, saturation: float) -> tuple[float, float, float]:
    return colorsys.hsv_to_rgb(turns, saturation, 1.0)


PALETTE = [Material(base_color=(*hue(i / 8, 0.4), 1.0), roughness=0.3 + i / 14) for i in range(8)]


def spinner(scene: Scene, children: list[Node], at: glb.Vec3 = (0, 0, 0)) -> None:
    scene.add(Node(name=f"spin{len(scene.roots)}", translation=at, children=children))


def camera(eye: glb.Vec3, target: glb.Vec3, far: float) -> Node:
    rotation = glb.look_along(np.subtract(target, eye))
    return Node(camera=Camera(zfar=far), translation=eye, rotation=rotation)


def tiled_floor(scene: Scene, tiles: int, size: float) -> None:
    """Tiles keep the scene fair to forward renderers that light each mesh with few lights."""
    tile = glb.plane(size, size)
    for row, column in np.ndindex(tiles, tiles):
        x, z = ((index + 0.5 - tiles / 2) * size for index in (row, column))
        scene.add(Node(mesh=tile, material=GROUND, translation=(x, 0, z)))


def city(random: Random) -> Scene:
    """10,000 still nodes and 200 moving ones under a shadow-casting sun; the camera orbits."""
    scene, block, crown = Scene(), glb.box(), glb.sphere(0.5, 10, 6)
    scene.add(Node(mesh=glb.plane(700, 700), material=GROUND))
    for row, column in np.ndindex(100, 100):
        x, z = (row - 49.5) * 6, (column - 49.5) * 6
        mesh, height = (block, random.uniform(2, 12)) if random.random() < 0.7 else (crown, 3.0)
        scene.add(Node(mesh, random.choice(PALETTE), (x, height / 2, z), scale=(3, height, 3)))
    spots = [(random.uniform(-120, 120), 14, random.uniform(-120, 120)) for _ in range(200)]
    spinner(scene, [Node(block, random.choice(PALETTE), at, scale=(2, 1, 2)) for at in spots])
    spinner(scene, [camera((0, 30, 110), (0, 0, 40), far=500)])
    scene.add_light(Light("directional", intensity=3.0), direction=(-1, -1.2, -0.6))
    return scene


def lights(random: Random) -> Scene:
    """256 moving point lights among 400 pillars. Run with shadows off."""
    scene, pillar = Scene(), glb.cylinder(0.3, 3.0, 16)
    tiled_floor(scene, 32, 2.5)
    for row, column in np.ndindex(20, 20):
        scene.add(Node(pillar, random.choice(PALETTE), ((row - 9.5) * 4, 1.5, (column - 9.5) * 4)))
    lamps = []
    for _ in range(256):
        angle, radius = random.uniform(0, math.tau), 40 * math.sqrt(random.random())
        light = Light("point", intensity=3.0, color=hue(random.random(), 0.7), range=3.5)
        at = (radius * math.cos(angle), 0.8, radius * math.sin(angle))
        lamps.append(Node(light=light, translation=at))
    spinner(scene, lamps)
    scene.add(camera((0, 16, 36), (0, 0, 12), far=150))
    return scene


def lamps(random: Random) -> Scene:
    """8 spot and 8 point lights, all still and casting, over 600 props; 12 props move."""
    scene = Scene()
    shapes = [glb.box(), glb.sphere(0.5, 24, 12), glb.torus(0.4, 0.15, 24, 12)]
    tiled_floor(scene, 8, 5.0)
    for _ in range(600):
        at = (random.uniform(-19, 19), 0.5, random.uniform(-19, 19))
        scene.add(Node(random.choice(shapes), random.choice(PALETTE), at))
    for index, (row, column) in enumerate(np.ndindex(4, 4)):
        x, z, color = (row - 1.5) * 9, (column - 1.5) * 9, hue(random.random(), 0.3)
        if (row + column) % 2:
            scene.add_light(Light("point", 30.0, color, range=9.0), (x, 3.5, z))
        else:
            spot = Light("spot", 60.0, color, range=12.0, inner_cone=0.6, outer_cone=0.8)
            scene.add_light(spot, (x, 6, z), (0.2, -1, 0.1))
        if index % 4 == 1:
            offsets = [(2, 1.8, 0), (-1, 1.8, 1.7), (-1, 1.8, -1.7)]
            spinner(scene, [Node(shapes[2], PALETTE[0], at) for at in offsets], (x, 0, z))
    spinner(scene, [camera((0, 16, 24), (0, 0, 4), far=100)])
    return scene


def swarm(random: Random) -> Scene:
    """50,000 nodes that all move every frame, most of them out of view. Run with shadows off."""
    scene, cube = Scene(), glb.box(0.3, 0.3, 0.3)
    for row, column in np.ndindex(25, 20):
        offsets = [[round(random.uniform(-4, 4), 3) for _ in range(3)] for _ in range(100)]
        material = random.choice(PALETTE)
        centre = ((row - 12) * 10, 0, (column - 9.5) * 10)
        spinner(scene, [Node(cube, material, at) for at in offsets], centre)
    scene.add(camera((0, 25, 20), (0, 0, -10), far=300))
    scene.add_light(Light("directional", intensity=3.0), direction=(-1, -2, -1))
    return scene


def street(random: Random) -> Scene:
    """3,000 different meshes in 130 materials, as a real level has, under a casting sun."""
    scene = Scene()
    paints = [Material((*hue(random.random(), 0.4), 1.0), roughness=0.8) for _ in range(130)]
    scene.add(Node(mesh=glb.plane(200, 200), material=GROUND))
    for _ in range(3000):
        radius, height = random.uniform(0.4, 0.9), random.uniform(1, 4)
        mesh = glb.cylinder(radius, height, random.randint(4, 9), random.uniform(0.1, radius))
        at = (random.uniform(-40, 40), height / 2, random.uniform(-40, 40))
        scene.add(Node(mesh, random.choice(paints), at))
    spinner(scene, [camera((0, 12, 60), (0, 0, 10), far=200)])
    scene.add_light(Light("directional", intensity=3.0), direction=(-1, -1.2, -0.6))
    return scene


def hall(random: Random) -> Scene:
    """800 moving point lights seen from eye level, one behind another. Run with shadows off."""
    scene, pillar = Scene(), glb.box(0.6, 3.0, 0.6)
    tiled_floor(scene, 32, 3.5)
    scene.add(Node(glb.plane(112, 112), GROUND, (0, 3, 0), glb.axis_angle((1, 0, 0), math.pi)))
    for _ in range(400):
        at = (random.uniform(-50, 50), 1.5, random.uniform(-50, 50))
        scene.add(Node(pillar, random.choice(PALETTE), at))
    lamps = []
    for _ in range(800):
        light = Light("point", intensity=3.0, color=hue(random.random(), 0.7), range=4.0)
        at = (random.uniform(-50, 50), random.uniform(0.5, 2.5), random.uniform(-50, 50))
        lamps.append(Node(light=light, translation=at))
    spinner(scene, lamps)
    scene.add(camera((0, 1.7, 54), (0, 1.5, 0), far=150))
    return scene


def with_spin(data: bytes) -> bytes:
    """The GLB with an animation that turns each `spin*` node once in TURN_SECONDS."""
    document, binary = glb.unpack(data)
    quarters = np.arange(5) / 4
    times = (quarters * TURN_SECONDS).astype("<f4")
    turns = np.array([glb.axis_angle((0, 1, 0), q * math.tau) for q in quarters], "<f4")
    first = len(document["accessors"])
    tracks: list[tuple[glb.Floats, glb.Json]] = [
        (times, {"type": "SCALAR", "min": [0.0], "max": [TURN_SECONDS]}),
        (turns, {"type": "VEC4"}),
    ]
    for keys, fields in tracks:
        view = {"buffer": 0, "byteOffset": len(binary), "byteLength": keys.nbytes}
        accessor = {"bufferView": len(document["bufferViews"]), "componentType": 5126, "count": 5}
        document["bufferViews"].append(view)
        document["accessors"].append(accessor | fields)
        binary += keys.tobytes()
    document["buffers"][0]["byteLength"] = len(binary)
    channels = [
        {"sampler": 0, "target": {"node": index, "path": "rotation"}}
        for index, node in enumerate(document["nodes"])
        if node["name"].startswith("spin")
    ]
    samplers = [{"input": first, "output": first + 1}]
    document["animations"] = [{"name": "spin", "samplers": samplers, "channels": channels}]
    return glb.pack(document, binary)


SCENES: dict[str, Callable[[Random], Scene]] = {
    scene.__name__: scene for scene in (city, lights, lamps, swarm, street, hall)
}
SHADOWED = {"city", "lamps", "street"}


def write(name: str, folder: Path, seed: int = 1) -> Path:
    """Saves one scene in `folder` and returns its path."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}.glb"
    path.write_bytes(with_spin(SCENES[name](Random(seed)).to_bytes()))
    return path


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for scene_name in SCENES:
        print(write(scene_name, arguments.folder, arguments.seed))
