"""What actions do, in an environment and from an `exec:` bot."""

import math
import runpy
import shlex
import sys

import numpy as np
import pytest

from minmaxer import wars
from minmaxer.wars import Facility, Kind, Order, Place, Player, RawAction, Squad, Vehicle


def repeat(env, action, steps):
    seen = env.step(action)[0]
    for _ in range(steps - 1):
        seen = env.step(None)[0]
    return seen


@pytest.mark.parametrize(("scenario", "frame_skip"), [("skirmish", 1), ("midgame", 3), ("midgame", 10), ("whole", 10)])
@pytest.mark.parametrize("is_masked", [False, True])
def test_the_rules_ignore_no_sampled_action(scenario, frame_skip, is_masked):
    env = wars.parallel_env(scenario=scenario, frame_skip=frame_skip, ticks=1200)
    _, infos = env.reset(seed=frame_skip)
    for number, agent in enumerate(env.agents):
        env.action_space(agent).seed(number)
    while env.agents:
        masks = {agent: infos[agent]["action_mask"] if is_masked else None for agent in env.agents}
        seen, *_, infos = env.step({agent: env.action_space(agent).sample(mask) for agent, mask in masks.items()})
        for agent, info in infos.items():
            assert "ignored" not in info and seen[agent] in env.observation_space(agent)
    assert seen["player_1"]["vehicles"][:, Vehicle.SELECTED].any()


def test_each_order_does_what_it_says():
    env = wars.CodeWarsEnv(opponent="idle", scenario="whole", rules="round2", player=1)
    start = env.reset(seed=1)[0]["squads"]
    squad = max([Kind.FIGHTER, Kind.HELICOPTER], key=lambda kind: start[kind, Squad.Y])
    moved = repeat(env, (squad, Order.MOVE, Place.SOUTH), 15)["squads"][squad]
    assert np.allclose((moved - start[squad])[[Squad.X, Squad.Y]], [0, 64], atol=0.1)
    assert repeat(env, (squad, Order.MOVE, Place.FACILITY), 1)["squads"][squad, Squad.VELOCITY_X :].any()
    assert not repeat(env, (squad, Order.STOP, 0), 2)["squads"][squad, Squad.VELOCITY_X :].any()
    gathered = repeat(env, (squad, Order.GATHER, 0), 5)["squads"][squad, Squad.SPREAD]
    assert gathered < moved[Squad.SPREAD] < repeat(env, (squad, Order.SCATTER, 0), 3)["squads"][squad, Squad.SPREAD]
    seen = repeat(env, (squad, Order.STRIKE, Place.SOUTH), 1)
    assert seen["players"][0, Player.STRIKE_LANDS_IN] == 21 and not env.action_masks()[15 + Order.STRIKE]


def test_a_factory_makes_a_new_squad():
    env = wars.CodeWarsEnv(opponent="idle", scenario="midgame")
    start = env.reset(seed=1)[0]
    row = np.flatnonzero(start["facilities"][:, Facility.IS_FACTORY] * (start["facilities"][:, Facility.OWNER] == 1))[0]
    for _ in range(20):
        seen = env.step((0, Order.MAKE_FIGHTER, Place.FACILITY + row))[0]
    assert seen["facilities"][row, Facility.MAKING] == Kind.FIGHTER
    assert (seen["squads"] - start["squads"])[Kind.FIGHTER :: 5, Squad.SIZE].sum() == 2


def test_raw_actions_are_the_contests_own_and_a_faulty_one_is_explained():
    env = wars.CodeWarsEnv(opponent="idle", scenario="whole", frame_skip=1, actions="raw")
    env.reset(seed=1)
    vehicles = env.step({"action": RawAction.CLEAR_AND_SELECT, "vehicle_type": Kind.TANK})[0]["vehicles"]
    assert np.array_equal(vehicles[:, Vehicle.SELECTED], vehicles[:, Vehicle.KIND] == Kind.TANK)
    assert env.step({"action": RawAction.MOVE, "x": 50})[0]["squads"][Kind.TANK, Squad.VELOCITY_X] > 0.1
    assert "angle" in env.step({"action": RawAction.ROTATE, "angle": math.nan})[-1]["ignored"]
    for action, cause in [
        ({"acton": 1}, "no field 'acton'"),
        ((15, 0, 0), "squad is 15"),
        ((1, 2), "not 2 numbers"),
        ((1,), "not one number"),
    ]:
        with pytest.raises(ValueError, match=cause):
            env.step(action)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("action", 12),
        ("action", 7.9),
        ("vehicle_type", 5),
        ("vehicle_type", math.nan),
        ("group", 0.5),
        ("facility_id", 1.5),
        ("vehicle_id", 1.5),
    ],
)
def test_a_raw_field_is_not_read_as_another_value(field, value):
    env = wars.CodeWarsEnv(actions="raw")
    env.reset(seed=1)
    with pytest.raises(ValueError, match=f"the {field} is"):
        env.step({"action": RawAction.CLEAR_AND_SELECT, field: value})


def test_a_raw_field_that_is_none_is_left_out():
    env = wars.CodeWarsEnv(actions="raw")
    env.reset(seed=1)
    vehicles = env.step({"action": RawAction.CLEAR_AND_SELECT, "vehicle_type": None, "right": None})[0]["vehicles"]
    assert np.array_equal(vehicles[:, Vehicle.SELECTED], vehicles[:, Vehicle.MINE])


def test_a_drawn_text_arrives_whole_whatever_the_systems_encoding(cli, tmp_path, monkeypatch):
    bot = "from minmaxer import wars; wars.play(lambda seen: wars.draw.text(seen, 'notes', (1, 2), 'café 戦車'))"
    (tmp_path / "bot.py").write_text(bot, encoding="utf-8")
    # What Python writes to a pipe on a Western Windows.
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    player = f"exec:{shlex.join([sys.executable, str(tmp_path / 'bot.py')])}"
    result = cli("match", player, "idle", "--ticks", 10, "--replay", tmp_path / "game")
    assert not result["players"][0]["crashed"]
    assert "café 戦車" in (tmp_path / "game.drawings").read_text(encoding="utf-8")


@pytest.mark.parametrize("player", [0, 1])
def test_the_starter_plays_the_same_game_as_an_outside_bot_and_draws(cli, root, tmp_path, monkeypatch, player):
    starter = root / "bindings/python/examples/starter.py"
    assert len(starter.read_text().splitlines()) <= 30
    players = ["rush"]
    players.insert(player, f"exec:{shlex.join([sys.executable, str(starter)])}")
    result = cli("match", *players, "--scenario", "midgame", "--ticks", 1500, "--replay", tmp_path / "game")
    outside = result["players"][player]
    assert (outside["crashed"], outside["ignored_actions"], outside["bad_drawings"]) == (False, 0, None)
    assert outside["score"] > 0 and " line " in (tmp_path / "game.drawings").read_text()

    monkeypatch.setattr(wars, "play", lambda _: None)
    policy = runpy.run_path(str(starter))["policy"]
    env = wars.CodeWarsEnv(scenario="midgame", ticks=1500, player=player)
    seen, info = env.reset(seed=1)
    while "checksum" not in info:
        seen, *_, info = env.step(policy(seen))
    assert info["checksum"] == result["checksum"]
