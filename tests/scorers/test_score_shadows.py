#!/usr/bin/python3
"""Check the shadow scorer itself: the truth against geometry, the score against bad images."""

import math
import subprocess
import sys
import unittest
from collections.abc import Callable
from typing import Any

import numpy as np

import glb
import score_shadows as scorer
import shadow_scenes
import shadow_truth
from pictures import from_srgb, to_srgb
from shadow_truth import State

SEED = 1


def ideal_images(truth: shadow_truth.Truth) -> tuple[glb.Floats, glb.Floats]:
    """The truth as a renderer would deliver it, shadows on and off, rounded to 8-bit sRGB."""
    on = truth.radiance * (truth.state != State.SHADOWED)
    return from_srgb(to_srgb(on)), from_srgb(to_srgb(truth.radiance))


class TruthTest(unittest.TestCase):
    """A square sheet 2 m above the floor, seen from 1 m above the floor, straight down."""

    def trace(self, light: glb.Light, direction: glb.Vec3) -> shadow_truth.Truth:
        scene = glb.Scene()
        scene.add(glb.Node(glb.plane(20, 20)))
        scene.add(glb.Node(glb.plane(0.4, 0.4), translation=(0, 2, 0)))
        scene.add_camera(glb.Camera(math.pi / 2, aspect=1), eye=(0, 1, 0), target=(0, 0, 0))
        scene.add_light(light, (0, 4, 0), direction)
        return shadow_truth.trace(scene, 200, 200, scorer.tracer())

    def setUp(self) -> None:
        self.x, self.z = np.meshgrid(*[(np.arange(200) + 0.5) / 100 - 1] * 2)

    def test_sun_shifts_the_square(self) -> None:
        truth = self.trace(glb.Light("directional", 2), (0.5, -2, 0.3))
        inside = (abs(self.x - 0.5) < 0.2) & (abs(self.z - 0.3) < 0.2)
        np.testing.assert_array_equal(truth.state, np.where(inside, State.SHADOWED, State.LIT))
        np.testing.assert_allclose(truth.radiance, 2 / math.pi * 2 / math.hypot(0.5, 2, 0.3), 1e-5)

    def test_point_light_doubles_the_square(self) -> None:
        truth = self.trace(glb.Light("point", 30), (0, -1, 0))
        inside = (abs(self.x) < 0.4) & (abs(self.z) < 0.4)
        np.testing.assert_array_equal(truth.state, np.where(inside, State.SHADOWED, State.LIT))
        distance = np.sqrt(self.x**2 + self.z**2 + 16)
        np.testing.assert_allclose(truth.radiance, 30 / math.pi * 4 / distance**3, 1e-5)

    def test_spot_lights_a_disc(self) -> None:
        truth = self.trace(glb.Light("spot", 30, outer_cone=math.atan(0.8 / 4)), (0, -1, 0))
        np.testing.assert_array_equal(truth.state == State.AWAY, np.hypot(self.x, self.z) > 0.8)


class ScoreTest(unittest.TestCase):
    truths: dict[str, shadow_truth.Truth]

    @classmethod
    def setUpClass(cls) -> None:
        cls.truths = {name: scorer.prepare(name, SEED)[1] for name in shadow_scenes.KINDS}

    def errors(self, spoil: Callable[[glb.Floats, glb.Floats], Any]) -> list[float]:
        """Each scene's error after `spoil(on, off)` has altered its ideal images."""
        return [scorer.judge(t, *spoil(*ideal_images(t))).error for t in self.truths.values()]

    def test_truth_scores_zero(self) -> None:
        self.assertEqual(set(self.errors(lambda on, off: (on, off))), {0})

    def test_no_shadows_and_all_shadow_score_fifty(self) -> None:
        self.assertEqual(set(self.errors(lambda on, off: (off, off))), {50})
        self.assertEqual(set(self.errors(lambda on, off: (0 * on, off))), {50})

    def test_wrong_lighting_scores_a_hundred(self) -> None:
        self.assertEqual(set(self.errors(lambda on, off: (0 * on, 0 * off))), {100})
        self.assertEqual(set(self.errors(lambda on, off: (on / 2, off / 2))), {100})
        self.assertEqual(set(self.errors(lambda on, off: (1.0 * (on > 0), 1 + 0 * off))), {100})

    def test_misframing_is_costly(self) -> None:
        self.assertGreater(min(self.errors(lambda on, off: (on[::-1], off[::-1]))), 40)
        self.assertGreater(np.mean(self.errors(lambda *pair: np.roll(pair, 4, axis=1))), 10)

    def test_a_renderer_that_gives_no_image_fails(self) -> None:
        for command in ("false", "true", "cp {scene} {out}"):
            arguments = [sys.executable, scorer.__file__, "--only", "contact", "--run", command]
            done = subprocess.run(arguments, capture_output=True, text=True)
            self.assertEqual(done.returncode, 1)
            self.assertTrue(done.stdout.endswith("mean error 100.000%, worst 100.000% (contact)\n"))


if __name__ == "__main__":
    unittest.main()
