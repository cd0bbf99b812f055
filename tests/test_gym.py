import json
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env

import midp
import midp.gym
from midp.catalog import bundled_games, demo_log


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", bundled_games())
def test_every_bundled_game_passes_gymnasium_s_check(name):
    check_env(gymnasium.make(f"midp/{name.title()}-v0", render_mode="rgb_array").unwrapped)


def test_reward_and_end_come_from_watched_values(drop):
    env = midp.gym.make(drop, keys=["FIRE"], frame_skip=3, reward="flaps", done={"flaps": 5})
    first, _ = env.reset()
    results = [env.step(action)[1:3] for action in (0, 1, 0, 1)]
    assert results == [(0, False), (3, False), (0, False), (2, True)]
    assert midp.verify(env.unwrapped.emulator.log, drop).outcome == {"flaps": 5}
    assert (env.reset()[0] == first).all() and (env.reset(seed=1)[0] != first).any()
    assert env.step(0)[4]["watch"]["flaps"] == 0


def test_callbacks_a_starting_log_and_a_time_limit(drop):
    env = midp.gym.make(
        drop,
        input=midp.Log.parse("frames: 9\n8 press FIRE\n10 press FIRE"),
        frame_skip=1,
        reward=lambda before, after: before["y"] - after["y"],
        done=lambda watched: watched["flaps"] > 1,
        max_episode_steps=2,
    )
    assert env.reset()[1]["frame"] == 9
    assert env.step(0)[1:4] == (pytest.approx(1.8, abs=1e-4), False, False)
    assert env.step(0)[2:4] == (False, True)


def test_sync_and_async_vectors_agree():
    def rewards(mode):
        envs = gymnasium.make_vec("midp/Platformer-v0", 2, mode, phone="nokia-7210")
        envs.reset(seed=3)
        steps = [envs.step([2 + 3 * (step % 2), 0]) for step in range(40)]
        envs.close()
        return sum(step[1] for step in steps).tolist(), steps[-1][0].tobytes()

    found = rewards("sync")
    assert found == rewards("async") and found[0][0] > 0 == found[0][1]


def first_steps(env):
    infos = [env.reset(seed=1)[1], *(env.step(action)[4] for action in (1, 0, 1))]
    return infos, str(env.unwrapped.emulator.log)


def remade(env):
    return gymnasium.make(EnvSpec.from_json(env.spec.to_json()))


@pytest.mark.parametrize("name", bundled_games())
@pytest.mark.parametrize(
    "make", [midp.gym.make, lambda it: gymnasium.make(f"midp/{it.title()}-v0")]
)
def test_the_spec_and_the_info_are_json(name, make):
    env = make(name)
    infos, log = first_steps(env)
    assert first_steps(remade(env)) == (infos, log)
    assert json.loads(json.dumps(infos)) == json.loads(json.dumps(infos, indent=1)) == infos


def test_the_registered_specs_are_json():
    assert "tap FIRE" in gymnasium.spec("midp/Mole-v0").to_json()


def test_paths_logs_and_sets_go_into_the_spec_s_json(drop, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "snake").mkdir()
    drop.rename("snake/game.py")
    midp.run("./snake", frames=3, record="snake/start.log")
    for log in (Path("snake/start.log"), midp.Log.load("snake/start.log")):
        env = midp.gym.make(
            Path("snake"),  # the folder, and not the bundled game
            input=log,
            frame_skip=np.int64(2),
            done={"flaps": {7, 8}},
            numbers=midp.number_system("q24.8"),
            screen=(64, 48),
            max_episode_steps=9,
        )
        assert first_steps(remade(env)) == first_steps(env)
        assert remade(env).spec.max_episode_steps == 9


def test_a_log_that_needs_a_file_beside_it_stays_a_log_in_the_spec(drop, tmp_path):
    (tmp_path / "tiny.toml").write_text('screen = "64x48"')
    (tmp_path / "start.log").write_text("phone: tiny.toml\nframes: 2\n")
    env = midp.gym.make(drop, input=midp.Log.load(tmp_path / "start.log"))
    assert gymnasium.make(env.spec).reset()[0].shape == (48, 64, 3)


class Changeable(midp.Game):
    """Its watched value is a number with one seed and text with another."""

    def start(self):
        self.value = [1, "text"][self.random.nextInt(1000) % 2]

    def watch(self):
        return {"value": self.value}


@pytest.mark.parametrize(
    "vector", [gymnasium.vector.SyncVectorEnv, gymnasium.vector.AsyncVectorEnv]
)
def test_a_vector_s_info_has_each_environment_s_watched_values(vector):
    envs = vector([lambda: midp.gym.make(Changeable, max_episode_steps=1, screen="8x8")] * 2)
    infos = [envs.reset(seed=[0, 1])[1], *(envs.step([0, 0])[4] for _ in range(2))]
    envs.close()
    for info in infos:
        assert {info["watch"][i]["value"] for i in range(2)} == {1, "text"}


def test_actions_have_names():
    env = midp.gym.make("snake", keys=["up", "right+5"])
    assert env.unwrapped.get_action_meanings() == ["NOOP", "UP", "RIGHT+5"]


def test_the_bundled_jar_starts_past_its_menu_gives_rewards_and_ends():
    env = gymnasium.make("midp/Mole-v0")
    env.reset(seed=1)
    env.action_space.seed(1)
    assert max(env.step(env.action_space.sample() % 5)[1] for _ in range(200)) > 0
    env.reset()
    assert env.step(5)[4]["watch"]["game.lives"] == 3
    last = next(step for step in (env.step(5) for _ in range(100)) if step[2])
    assert last[4]["watch"]["game.lives"] == 0
    assert midp.verify(env.unwrapped.emulator.log).in_sync
    winner = midp.gym.make("mole", input=demo_log("mole"))
    winner.reset()
    assert winner.step(0)[2]


def test_a_jar_that_exits_ends_the_episode():
    env = midp.gym.make("mole", input=None, keys=["SOFT_RIGHT"])
    env.reset()
    assert [env.step(action)[2] for action in (0, 1)] == [False, True]


def test_a_bad_reward_name_or_action_gives_a_clear_error(drop):
    with pytest.raises(midp.InputError, match="did you mean flaps"):
        midp.gym.make(drop, reward="flap")
    with pytest.raises(midp.InputError, match="actions are 0 to 5"):
        midp.gym.GameEnv(drop).step(-1)


@pytest.mark.parametrize(
    ("module", "code", "extra"),
    [
        ("gymnasium", "import midp.gym", "gym"),
        ("av", "midp.run('snake', frames=1, out='a.mp4')", "video"),
    ],
)
def test_a_missing_extra_gives_the_install_command(module, code, extra, tmp_path):
    script = f"import sys, midp; sys.modules[{module!r}] = None\n"
    script += f"try: {code}\nexcept ImportError as error: sys.exit(error)"
    ran = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    line = ran.stderr.decode().splitlines()[-1]
    assert line.startswith("this needs") and f"pip install '.[{extra}]'" in line
    assert not list(tmp_path.iterdir())
