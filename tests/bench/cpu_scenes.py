"""Scenes that load the CPU's side of a frame. cpu_bench.py times them."""

from __future__ import annotations

import base64
from pathlib import Path
from random import Random

import numpy as np

import glb
import pictures
from bench_scenes import GROUND, PALETTE, camera, spinner, swarm, with_spin
from glb import Light, Material, Node, Scene


def level(random: Random) -> Scene:
    """3,000 different meshes in 130 materials, to which `with_textures` gives maps."""
    scene = Scene()
    materials = [Material((1.0, 1.0, 1 - index / 1000, 1.0)) for index in range(130)]
    scene.add(Node(glb.plane(200, 200), materials[0]))
    for _ in range(3000):
        mesh = glb.box(random.uniform(1, 2), random.uniform(1, 4), random.uniform(1, 2))
        at = (random.uniform(-40, 40), 1, random.uniform(-40, 40))
        scene.add(Node(mesh, random.choice(materials), at))
    spinner(scene, [camera((0, 8, 60), (0, 0, 0), far=300)])
    scene.add_light(Light("directional", 3.0), direction=(-1, -1.2, -0.6))
    return scene


def field(random: Random) -> Scene:
    """100,000 still cubes, all in view of an orbiting camera."""
    scene, cube = Scene(), glb.box(0.3, 0.3, 0.3)
    for _ in range(100_000):
        at = [round(random.uniform(*span), 2) for span in ((-50, 50), (0, 10), (-50, 50))]
        scene.add(Node(cube, random.choice(PALETTE), at))
    spinner(scene, [camera((0, 60, 130), (0, 0, 0), far=500)])
    scene.add_light(Light("directional", 3.0), direction=(-1, -1.2, -0.6))
    return scene


def among_lamps(random: Random, count: int, reach: float | None) -> Scene:
    """Moving point lights among 400 pillars, seen from eye level."""
    scene, pillar = Scene(), glb.box(0.6, 3, 0.6)

    def somewhere(height: float) -> glb.Vec3:
        return (random.uniform(-50, 50), height, random.uniform(-50, 50))

    scene.add(Node(glb.plane(220, 220), GROUND))
    for _ in range(400):
        scene.add(Node(pillar, random.choice(PALETTE), somewhere(1.5)))
    lamp = Light("point", 5.0, range=reach)
    places = [somewhere(random.uniform(0.5, 3)) for _ in range(count)]
    spinner(scene, [Node(light=lamp, translation=at) for at in places])
    scene.add(camera((0, 1.7, 40), (0, 1.5, 0), far=300))
    return scene


def town(random: Random) -> Scene:
    """100,000 buildings, seen from a street by a camera that turns."""
    scene, block = Scene(), glb.box()
    scene.add(Node(glb.plane(7700, 7700), GROUND))
    for row, column in np.ndindex(316, 317):
        height = round(random.uniform(8, 40), 1)
        at = ((row - 157.5) * 24, height / 2, (column - 157.5) * 24)
        scene.add(Node(block, random.choice(PALETTE), at, scale=(16, height, 16)))
    spinner(scene, [camera((1, 1.7, 3), (1, 1.7, 0), far=10_000)])
    scene.add_light(Light("directional", 3.0), direction=(-1, -1.2, -0.6))
    return scene


def with_textures(data: bytes, random: Random) -> bytes:
    """The GLB with up to three maps of its own for each material, a few of them cut-outs."""
    document, binary = glb.unpack(data)
    document |= {"images": [], "textures": []}

    def texture(red: int, green: int, blue: int) -> dict[str, int]:
        image = np.full((64, 64, 3), (red, green, blue), np.uint8)
        image[0, 0] = (random.randrange(256), random.randrange(256), blue)
        png = pictures.encode(image, "PNG")
        uri = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
        document["textures"].append({"source": len(document["images"])})
        document["images"].append({"uri": uri})
        return {"index": len(document["textures"]) - 1}

    for index, material in enumerate(document["materials"]):
        material["pbrMetallicRoughness"]["baseColorTexture"] = texture(200, index, 100)
        if random.random() < 0.85:
            material["normalTexture"] = texture(128, 128, 255)
        if random.random() < 0.7:
            material["pbrMetallicRoughness"]["metallicRoughnessTexture"] = texture(0, 200, 0)
        if random.random() < 0.15:
            material |= {"alphaMode": "MASK", "doubleSided": True}
    for mesh in document["meshes"]:  # A position's first two numbers serve as its UV.
        attributes = mesh["primitives"][0]["attributes"]
        positions = document["accessors"][attributes["POSITION"]]
        document["bufferViews"][positions["bufferView"]]["byteStride"] = 12
        attributes["TEXCOORD_0"] = len(document["accessors"])
        shared = {key: positions[key] for key in ("bufferView", "componentType", "count")}
        document["accessors"].append(shared | {"type": "VEC2"})
    return glb.pack(document, binary)


def write_all(folder: Path) -> list[Path]:
    """Saves them as GLB files."""
    random = Random(1)
    scenes = {"level": level(random), "field": field(random), "swarm": swarm(random)}
    scenes |= {"avenue": among_lamps(random, 10_000, 3.0), "flood": among_lamps(random, 256, None)}
    scenes["town"] = town(random)
    folder.mkdir(parents=True, exist_ok=True)
    for name, scene in scenes.items():
        data = with_spin(scene.to_bytes())
        if name == "level":
            data = with_textures(data, random)
        (folder / f"{name}.glb").write_bytes(data)
    return [folder / f"{name}.glb" for name in scenes]
