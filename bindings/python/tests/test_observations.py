"""Observations, against the true state that the command line exports from the same game."""

import csv
import subprocess

import numpy as np
import pytest

from minmaxer import wars
from minmaxer.wars import Facility, Kind, Nearest, Order, Place, Plane, Player, Squad, Vehicle

SIGHT = np.array([60, 120, 100, 80, 80])


def factors(planes, kinds, places):
    """How far each vehicle sees and is seen, as shares, from the rules and player 1's planes."""
    columns, rows = (places // 32).astype(int).T
    forest, cloud, rain = planes[Plane.FOREST : Plane.RAIN + 1, rows, columns]
    flies = np.isin(kinds, [Kind.FIGHTER, Kind.HELICOPTER])
    weather = np.where(rain, 0.6, np.where(cloud, 0.8, 1))
    return np.where(flies, weather, np.where(forest, 0.8, 1)), np.where(flies, weather, np.where(forest, 0.6, 1))


@pytest.mark.parametrize("seed", [1, 2])
def test_no_observation_shows_what_the_fog_hides(program, tmp_path, seed):
    env = wars.parallel_env(scenario="midgame", ticks=900, frame_skip=20)
    history = {0: env.reset(seed=seed)[0]}
    while env.agents:
        charge = (env.game.tick // 20 % 10, Order.MOVE, Place.SOUTH_EAST)
        seen = env.step(dict.fromkeys(env.agents, charge))[0]
        history[env.game.tick] = seen
    env.save_replay(tmp_path / "game")
    table = subprocess.check_output([program, "wars", "export", tmp_path / "game", "--vehicles"], text=True)
    rows = [
        [row["tick"], row["player"], row["id"], Kind[row["kind"].upper()], row["x"], row["y"]]
        for row in csv.DictReader(table.splitlines())
    ]
    truth = np.array(rows, float)
    hidden = shown = 0
    for tick in range(0, 901, 100):
        _, owners, ids, kinds = truth[truth[:, 0] == tick, :4].astype(int).T
        places = truth[truth[:, 0] == tick, 4:]
        vision, stealth = factors(history[tick]["player_0"]["planes"], kinds, places)
        for player, seen in enumerate(history[tick].values()):
            mine = owners == player
            gaps = np.linalg.norm(places[mine, None] - places, axis=2)
            visible = mine | (gaps <= (SIGHT[kinds] * vision)[mine, None] * stealth).any(axis=0)
            hidden += (~visible).sum()
            shown += (visible & ~mine).sum()
            framed = 1024 - places if player else places
            vehicles = seen["vehicles"]
            assert np.array_equal(vehicles[: visible.sum(), Vehicle.ID], ids[visible])
            assert not vehicles[visible.sum() :].any()
            assert np.allclose(vehicles[: visible.sum(), [Vehicle.X, Vehicle.Y]], framed[visible])
            for kind in Kind:
                enemies = framed[visible & ~mine & (kinds == kind)]
                cells = {(y // 32, x // 32) for x, y in enemies}
                assert set(zip(*np.nonzero(seen["planes"][Plane.ENEMY_ARRV + kind]), strict=True)) == cells
                assert seen["mask"][15 + len(Order) + Place.ENEMY_ARRV + kind] == bool(cells)
                for squad, nearest in zip(seen["squads"], seen["nearest"][:, kind], strict=True):
                    ways = enemies - squad[[Squad.X, Squad.Y]]
                    if squad[Squad.SIZE] and cells:
                        assert np.isclose(np.hypot(*nearest[Nearest.DX :]), np.hypot(*ways.T).min(), atol=1e-3)
                        assert 0 < nearest[Nearest.COUNT] <= len(enemies)
                    else:
                        assert not nearest.any()
    assert hidden > 1000 and shown > 100


def test_both_sides_see_the_same_start_under_the_names_of_the_columns():
    first, second = wars.parallel_env(scenario="whole").reset(seed=4)[0].values()
    for key in ["planes", "squads", "players", "mask"]:
        assert np.allclose(first[key], second[key])
    assert np.array_equal(first["facilities"][:, 1:], second["facilities"][:, 1:])
    tables = {"vehicles": Vehicle, "squads": Squad, "nearest": Nearest, "facilities": Facility, "players": Player}
    assert {key: first[key].shape[-1] for key in tables} == {key: len(names) for key, names in tables.items()}
    assert len(first["planes"]) == len(Plane)
    assert first["squads"][:, Squad.SIZE].tolist() == [100] * 5 + [0] * 10
    tanks = first["vehicles"][first["vehicles"][:, Vehicle.SQUAD] == Kind.TANK]
    assert np.allclose(tanks[:, [Vehicle.X, Vehicle.Y]].mean(axis=0), first["squads"][Kind.TANK, [Squad.X, Squad.Y]])
    assert np.isclose(first["planes"][Plane.OWN_TANK].sum(), 100 / 64)
    for row in first["facilities"][first["facilities"][:, Facility.ID] > 0]:
        plane = Plane.FACTORY if row[Facility.IS_FACTORY] else Plane.CONTROL_CENTRE
        assert first["planes"][plane, int(row[Facility.Y] // 32), int(row[Facility.X] // 32)] == 1
    assert first["planes"][Plane.SIGHT, 3, 3] == 1 and first["planes"][Plane.SIGHT, 28, 28] == 0
