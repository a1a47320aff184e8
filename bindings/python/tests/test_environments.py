"""The three environments, by their libraries' own checks and against one another."""

import copy
import pickle
import re
import subprocess
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.utils import parallel_to_aec

from minmaxer import wars

ID = "minmaxer/CodeWars-v0"
SCENARIOS = ["skirmish", "midgame", "whole"]


def finish(env, policy=lambda _: None):
    """Returns the sum of the rewards, and the last info."""
    total, is_over = 0, False
    while not is_over:
        _, reward, is_over, _, info = env.step(policy(env))
        total += reward
    return total, info


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_gymnasium_has_no_complaint(scenario):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(ID, scenario=scenario, render_mode="rgb_array").unwrapped)


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize("actions", ["squads", "raw"])
def test_pettingzoo_has_no_complaint(scenario, actions):
    def make():
        return wars.parallel_env(scenario=scenario, actions=actions, ticks=200)

    parallel_api_test(make(), num_cycles=30)
    parallel_seed_test(make, num_cycles=30)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_environment_also_passes_when_agents_take_turns():
    api_test(parallel_to_aec(wars.parallel_env(ticks=200)), num_cycles=30)


@pytest.mark.parametrize(
    ("scenario", "rules", "opponent", "player", "frame_skip"),
    [("skirmish", "final", "bot", 0, 10), ("midgame", "round2", "rush", 1, 7), ("whole", "final", "grabber", 0, 1)],
)
def test_a_seeded_game_ends_as_on_the_command_line(cli, scenario, rules, opponent, player, frame_skip):
    settings = {"scenario": scenario, "rules": rules, "ticks": 1100}
    env = gymnasium.make(ID, opponent=opponent, player=player, frame_skip=frame_skip, **settings)
    env.reset(seed=7)
    total, info = finish(env)
    players = [opponent, "idle"] if player else ["idle", opponent]
    native = cli("match", *players, "--seed", 7, *(f"--{key}={value}" for key, value in settings.items()))
    assert (info["checksum"], info["winner"]) == (native["checksum"], native["winner"])
    assert total == native["scores"][player] - native["scores"][1 - player]


def test_the_win_is_rewarded_once_to_each_side():
    env = wars.parallel_env(reward="win", rules="round1")
    env.reset(seed=2)
    rewards = []
    while env.agents:
        charge = (len(rewards) % 5, wars.Order.MOVE, wars.Place.ENEMY_ARRV + len(rewards) // 200)
        _, reward, _, _, infos = env.step({"player_1": charge, "player_0": (wars.Kind.TANK, 1, wars.Place.ENEMY_IFV)})
        rewards.append((reward["player_0"], reward["player_1"]))
    assert set(rewards[:-1]) == {(0, 0)}
    assert rewards[-1] == {0: (1, -1), 1: (-1, 1)}[infos["player_0"]["winner"]]


@pytest.mark.parametrize("make", [lambda **given: wars.CodeWarsEnv(opponent="tornado", **given), wars.parallel_env])
def test_a_new_environment_is_pickled_with_its_settings(make):
    env = make(scenario="whole", rules="round2", frame_skip=7, ticks=21, reward="win")
    twin = pickle.loads(pickle.dumps(env))
    assert data_equivalence(twin.reset(seed=5), env.reset(seed=5), exact=True)
    twin.restore_state(env.clone_state())
    with pytest.raises(TypeError, match="pickle"):
        pickle.dumps(env)


def test_a_restored_game_goes_on_alike_and_its_replay_plays(cli, tmp_path):
    env = wars.CodeWarsEnv(opponent="bot:effort=0.3", ticks=600, render_mode="rgb_array")
    env.reset(seed=3)
    for _ in range(20):
        seen, *_ = env.step(env.action_space.sample())
    state, twin, picture = env.clone_state(), copy.deepcopy(env), env.render()

    def charge(env):
        return env.game.tick // 10 % 5, wars.Order.MOVE, wars.Place.SOUTH_EAST

    first = finish(env, charge)[1]["checksum"]
    assert picture.shape == (512, 512, 3) and (env.render() != picture).any()
    assert data_equivalence(env.restore_state(state)[0], seen, exact=True) and (env.render() == picture).all()
    assert finish(twin, charge)[1]["checksum"] == first == finish(env, charge)[1]["checksum"]
    env.save_replay(tmp_path / "一局.mmwars")
    assert cli("replay", tmp_path / "一局.mmwars")["checksum"] == first
    assert cli("explain", tmp_path / "一局.mmwars", "--side", 2, "--tick", 500)["squads"]
    with pytest.raises(ValueError, match="other settings"):
        wars.CodeWarsEnv().restore_state(state)


@pytest.mark.parametrize(("actions", "threads"), [("squads", 1), ("squads", 3), ("raw", 2)])
def test_the_vector_environment_plays_the_games_of_single_ones(actions, threads):
    settings = {"num_envs": 3, "ticks": 400, "frame_skip": 30, "actions": actions, "player": 1}
    native = gymnasium.make_vec(ID, threads=threads, **settings)
    plain = gymnasium.make_vec(ID, vectorization_mode="sync", **settings)
    assert isinstance(native, wars.CodeWarsVectorEnv) and native.observation_space == plain.observation_space
    assert data_equivalence(native.reset(seed=5)[0], dict(plain.reset(seed=5)[0]), exact=True)
    native.action_space.seed(1)
    ends = 0
    for _ in range(35):
        batch = native.action_space.sample()
        seen, *ours, info = native.step(batch)
        expected, *theirs, expected_info = plain.step(batch)
        assert data_equivalence(seen, dict(expected), exact=True) and np.array_equal(ours, theirs)
        assert info.keys() == expected_info.keys() - {"action_mask", "_action_mask"}
        for key, values in info.items():
            assert values.tolist() == np.array(expected_info[key].tolist()).tolist(), key
        ends += info.get("_won", np.zeros(1)).sum()
    assert ends == 6


@pytest.mark.parametrize("mode", ["vector_entry_point", "sync"])
def test_a_win_and_a_draw_can_end_in_one_step(mode):
    envs = gymnasium.make_vec(ID, num_envs=2, vectorization_mode=mode, ticks=200, frame_skip=200)
    envs.reset(seed=6)
    info = envs.step(np.zeros((2, 3), int))[-1]
    assert info["winner"].tolist() == [1, -1] and info["_winner"].all()


def test_a_reset_of_some_games_does_not_wipe_the_others():
    envs = gymnasium.make_vec(ID, num_envs=2)
    envs.reset(seed=1)
    envs.step(None)
    with pytest.raises(ValueError, match="reset_mask"):
        envs.reset(options={"reset_mask": np.array([True, False])})
    assert envs.clone_state(1).tick == 10


def test_a_step_needs_an_action_for_each_game():
    envs = gymnasium.make_vec(ID, num_envs=2)
    envs.reset(seed=1)
    with pytest.raises(ValueError, match="must be 2, not 1"):
        envs.step(np.array([[0, 0, 0]]))


def test_a_refused_step_leaves_the_next_games_as_they_would_have_been():
    seeds = []
    for stumbles in [False, True]:
        envs = gymnasium.make_vec(ID, num_envs=1, ticks=10)
        envs.reset(seed=1)
        envs.step(None)
        if stumbles:
            with pytest.raises(ValueError, match="squad is 99"):
                envs.step([(99, 0, 0)])
        envs.step(None)
        seeds.append(envs.clone_state(0).seed)
    assert seeds[0] == seeds[1]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"scenario": "duel"}, "skirmish, midgame and whole"),
        ({"rules": "round3"}, "round1, round2 and final"),
        ({"frame_skip": 0}, "frame_skip is 0"),
        ({"ticks": -5}, "ticks is -5"),
        ({"opponent": "rusch"}, 'did you mean "rush"'),
        ({"opponent": "exec:./bot"}, "not built in"),
        ({"reward": "kills"}, "score and win"),
        ({"player": 2}, "0 and 1"),
        ({"actions": "keys"}, "squads and raw"),
    ],
)
def test_a_bad_setting_is_named(settings, cause):
    with pytest.raises(ValueError, match=cause):
        wars.CodeWarsEnv(**settings)


def test_the_examples_of_the_manual_run_as_printed(root, tmp_path):
    manual = (root / "docs/wars-python.md").read_text(encoding="utf-8")
    examples = [code for code in re.findall(r"```python\n(.*?)```", manual, re.DOTALL) if "wars.play" not in code]
    assert len(examples) >= 3
    for code in examples:
        subprocess.run([sys.executable, "-W", "error", "-c", code], cwd=tmp_path, check=True)


def test_a_retired_weight_is_dropped_with_a_warning():
    with pytest.warns(UserWarning, match="dropped: pickets"):
        wars.CodeWarsEnv(opponent="bot:pickets=2")
