#!/usr/bin/env python3
"""Writes rover.glb beside this file: a small astronaut, 1.4 m tall and facing +Z, with the clips
idle, walk, run and wave."""

import json
import struct
from collections.abc import Callable, Sequence
from math import cos, pi, sin, sqrt
from pathlib import Path
from typing import Any

Numbers = Sequence[float]
Json = dict[str, Any]
Turns = dict[str, tuple[float, float]]
Pose = tuple[float, Turns]

# Each joint's parent, and its place in the model at rest.
JOINTS: dict[str, tuple[str | None, Numbers]] = {
    "hips": (None, (0, 0.52, 0)), "chest": ("hips", (0, 0.66, 0)), "head": ("chest", (0, 0.92, 0))}
SIDES = {"left": 1, "right": -1}
for side, x in SIDES.items():
    JOINTS |= {
        f"{side} arm": ("chest", (0.22 * x, 0.84, 0)),
        f"{side} forearm": (f"{side} arm", (0.25 * x, 0.66, 0)),
        f"{side} hand": (f"{side} forearm", (0.27 * x, 0.47, 0)),
        f"{side} thigh": ("hips", (0.1 * x, 0.5, 0)),
        f"{side} shin": (f"{side} thigh", (0.1 * x, 0.29, 0)),
        f"{side} foot": (f"{side} shin", (0.1 * x, 0.09, 0)),
    }
NUMBER = {name: number for number, name in enumerate(JOINTS)}
WHITE, GREY, DARK = (0.85, 0.85, 0.82), (0.16, 0.17, 0.2), (0.004, 0.006, 0.014)


class Surface:
    """The vertices and triangles of one material."""

    def __init__(self) -> None:
        self.positions: list[Numbers] = []
        self.normals: list[Numbers] = []
        self.colors: list[Numbers] = []
        self.joints: list[Numbers] = []
        self.weights: list[Numbers] = []
        self.indices: list[int] = []

    def add_pill(self, top: Numbers, bottom: Numbers, radii: Numbers, upper: str,
                 lower: str | None = None, color: Numbers = (1, 1, 1), around: int = 10,
                 rings: int = 3) -> None:
        """Two halves of an ellipsoid, joined. With a `lower` joint it bends in its middle."""
        rows = [(0.0, pi / 2 * (1 - ring / rings)) for ring in range(rings + 1)]
        rows += [(along, 0) for along in (0.3, 0.5, 0.7) if lower]
        rows += [(1, -pi / 2 * ring / rings) for ring in range(top == bottom, rings + 1)]
        first = len(self.positions)
        for along, latitude in rows:
            share = min(max((along - 0.25) * 2, 0), 1) if lower else 0
            for step in range(around):
                turn = 2 * pi * step / around
                unit = (cos(latitude) * sin(turn), sin(latitude), cos(latitude) * cos(turn))
                slope = [u / r for u, r in zip(unit, radii)]
                self.positions.append([a + (b - a) * along + u * r
                                       for a, b, u, r in zip(top, bottom, unit, radii)])
                self.normals.append([s / sqrt(sum(s * s for s in slope)) for s in slope])
                self.colors.append(color)
                self.joints.append((NUMBER[upper], NUMBER[lower] if lower and share else 0, 0, 0))
                self.weights.append((1 - share, share, 0, 0))
        for row in range(len(rows) - 1):
            for step in range(around):
                a, b = (first + row * around + s % around for s in (step, step + 1))
                self.indices += [a, a + around, b + around] if row < len(rows) - 2 else []
                self.indices += [a, b + around, b] if row > 0 else []

    def add_ball(self, centre: Numbers, radii: Numbers, joint: str, color: Numbers = (1, 1, 1),
                 around: int = 10, rings: int = 3) -> None:
        self.add_pill(centre, centre, radii, joint, None, color, around, rings)


def make_surfaces() -> tuple[Surface, Surface, Surface]:
    suit, gear, eyes = Surface(), Surface(), Surface()
    suit.add_pill((0, 0.78, 0), (0, 0.56, 0), (0.19, 0.15, 0.15), "chest", "hips", around=14)
    gear.add_ball((0, 1.12, 0), (0.27, 0.24, 0.25), "head", WHITE, 20, 6)
    gear.add_ball((0, 1.11, 0.15), (0.2, 0.135, 0.135), "head", DARK, 20, 4)
    gear.add_pill((0, 0.82, -0.18), (0, 0.64, -0.18), (0.14, 0.07, 0.09), "chest", color=WHITE)
    gear.add_ball((0, 0.74, 0.135), (0.075, 0.05, 0.03), "chest", GREY, 8, 2)
    for side, x in SIDES.items():
        place = {part: JOINTS[f"{side} {part}"][1] for part in ("arm", "hand", "thigh", "foot")}
        suit.add_pill(place["arm"], place["hand"], (0.06,) * 3, f"{side} arm", f"{side} forearm",
                      around=8, rings=2)
        suit.add_pill(place["thigh"], place["foot"], (0.08,) * 3, f"{side} thigh", f"{side} shin",
                      around=8, rings=2)
        suit.add_ball((0.26 * x, 1.12, 0), (0.04, 0.085, 0.085), "head", rings=2)
        gear.add_ball((0.272 * x, 0.44, 0), (0.075,) * 3, f"{side} hand", WHITE, 8)
        gear.add_ball((0.1 * x, 0.07, 0.035), (0.092, 0.075, 0.14), f"{side} foot", GREY, 8)
        eyes.add_ball((0.07 * x, 0.195, 0.27), (0.026, 0.045, 0.016), "head", around=8, rings=2)
    return suit, gear, eyes


# A pose gives the hips' lift in metres, and joints' turns about X and Z in radians, at a phase
# from 0 to 2π.
def stride(phase: float, reach: float, lean: float, bend: float) -> Turns:
    turns = {"chest": (lean, 0.05 * sin(phase)), "head": (-0.6 * lean, -0.04 * sin(phase))}
    for side, x in SIDES.items():
        swing = x * sin(phase)
        turns |= {f"{side} thigh": (-reach * swing - 0.3 * reach, 0),
                  f"{side} shin": (1.5 * reach * max(x * cos(phase), 0) + 0.2 * reach, 0),
                  f"{side} foot": (-0.3 * reach * swing, 0),
                  f"{side} arm": (reach * swing, 0.15 * x), f"{side} forearm": (-bend, 0)}
    return turns


def walk(phase: float) -> Pose:
    return 0.022 * cos(2 * phase) - 0.025, stride(phase, 0.5, 0.06, 0.35)


def run(phase: float) -> Pose:
    return -0.035 * cos(2 * phase) - 0.01, stride(phase, 0.9, 0.28, 1.4)


def idle(phase: float) -> Pose:
    turns: Turns = {"chest": (0.03 * sin(phase), 0), "head": (-0.05, 0.09 * sin(phase))}
    for side, x in SIDES.items():
        turns |= {f"{side} arm": (0, x * (0.14 + 0.04 * sin(phase))), f"{side} forearm": (-0.2, 0)}
    return 0.004 * sin(phase), turns


def wave(phase: float) -> Pose:
    lift, turns = idle(phase)
    return lift, turns | {"right arm": (-0.2, -1.9), "chest": (0, -0.08),
                          "right forearm": (0, -0.55 - 0.45 * sin(3 * phase))}


CLIPS = {idle: 3.0, walk: 0.9, run: 0.55, wave: 1.8}  # Seconds.
KEYS = 24


class Glb:
    def __init__(self) -> None:
        self.data = bytearray()
        self.json: Json = {"asset": {"version": "2.0"}, "bufferViews": [], "accessors": []}

    def accessor(self, items: Sequence[Numbers | float], code: str = "f") -> int:
        rows = [row if isinstance(row, Sequence) else [row] for row in items]
        packed = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        self.json["bufferViews"].append(
            {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.data += packed + bytes(-len(packed) % 4)
        columns = list(zip(*struct.iter_unpack(f"<{len(rows[0])}{code}", packed)))
        self.json["accessors"].append({
            "bufferView": len(self.json["bufferViews"]) - 1, "count": len(rows),
            "componentType": {"f": 5126, "H": 5123, "B": 5121}[code],
            "type": {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[len(columns)],
            "min": [min(c) for c in columns], "max": [max(c) for c in columns]})
        return len(self.json["accessors"]) - 1

    def primitive(self, surface: Surface, material: int, skinned: bool = True) -> Json:
        arrays = {"POSITION": (surface.positions, "f"), "NORMAL": (surface.normals, "f")}
        if skinned:
            arrays |= {"COLOR_0": (surface.colors, "f"), "JOINTS_0": (surface.joints, "B"),
                       "WEIGHTS_0": (surface.weights, "f")}
        return {"attributes": {name: self.accessor(*array) for name, array in arrays.items()},
                "indices": self.accessor(surface.indices, "H"), "material": material}

    def write(self, path: Path) -> None:
        self.json["buffers"] = [{"byteLength": len(self.data)}]
        text = json.dumps(self.json, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = (struct.pack("<I4s", len(text), b"JSON") + text +
                  struct.pack("<I4s", len(self.data), b"BIN") + self.data)
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


def quaternion(about_x: float, about_z: float) -> Numbers:
    (sx, cx), (sz, cz) = ((sin(angle / 2), cos(angle / 2)) for angle in (about_x, about_z))
    return (sx * cz, -sx * sz, cx * sz, cx * cz)


def animation(glb: Glb, pose: Callable[[float], Pose], seconds: float, eyes_node: int) -> Json:
    poses = [pose(2 * pi * key / KEYS) for key in range(KEYS + 1)]
    tracks: list[tuple[int, str, Sequence[Numbers | float]]] = [
        (NUMBER[joint], "rotation", [quaternion(*turns[joint]) for _, turns in poses])
        for joint in poses[0][1]]
    tracks.append((0, "translation", [(0, JOINTS["hips"][1][1] + lift, 0) for lift, _ in poses]))
    if seconds > 1:
        tracks.append((eyes_node, "weights", [key == KEYS - 4 for key in range(KEYS + 1)]))
    times = glb.accessor([seconds * key / KEYS for key in range(KEYS + 1)])
    return {"name": pose.__name__,
            "samplers": [{"input": times, "output": glb.accessor(keys)} for _, _, keys in tracks],
            "channels": [{"sampler": number, "target": {"node": node, "path": path}}
                         for number, (node, path, _) in enumerate(tracks)]}


def material(name: str, color: Numbers, roughness: float, **more: Numbers) -> Json:
    factors = {"baseColorFactor": [*color, 1], "metallicFactor": 0, "roughnessFactor": roughness}
    return {"name": name, "pbrMetallicRoughness": factors, **more}


def main() -> None:
    glb = Glb()
    suit, gear, eyes = make_surfaces()
    nodes: list[Json] = []
    for name, (parent, place) in JOINTS.items():
        origin = JOINTS[parent][1] if parent else (0, 0, 0)
        offset = [round(p - o, 4) for p, o in zip(place, origin)]
        nodes.append({"name": name, "translation": offset})
        if parent:
            nodes[NUMBER[parent]].setdefault("children", []).append(NUMBER[name])
    first = len(nodes)
    nodes += [{"name": "suit", "mesh": 0, "skin": 0}, {"name": "gear", "mesh": 1, "skin": 0},
              {"name": "eyes", "mesh": 2}]
    nodes[NUMBER["head"]]["children"] = [first + 2]
    blink = glb.accessor([(0, 0.85 * (0.2 - y), 0) for _, y, _ in eyes.positions])
    unbind = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1)
              for _, (x, y, z) in JOINTS.values()]
    glb.json |= {
        "scene": 0, "scenes": [{"nodes": [0, first, first + 1]}], "nodes": nodes,
        "skins": [{"joints": list(NUMBER.values()), "inverseBindMatrices": glb.accessor(unbind)}],
        "materials": [material("suit", (0.8, 0.2, 0.04), 0.7), material("gear", (1, 1, 1), 0.3),
                      material("eyes", DARK, 1, emissiveFactor=[0.3, 0.9, 1])],
        "meshes": [{"name": "suit", "primitives": [glb.primitive(suit, 0)]},
                   {"name": "gear", "primitives": [glb.primitive(gear, 1)]},
                   {"name": "eyes", "primitives": [
                       glb.primitive(eyes, 2, False) | {"targets": [{"POSITION": blink}]}]}],
        "animations": [animation(glb, pose, seconds, first + 2) for pose, seconds in CLIPS.items()],
    }
    glb.write(Path(__file__).with_name("rover.glb"))


if __name__ == "__main__":
    main()
