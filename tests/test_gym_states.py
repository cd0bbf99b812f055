"""Branching an environment: rewards after the emulator is changed, cloned states, and copies."""

import copy
import pickle
import random
import shutil
import subprocess
import sys
from pathlib import Path

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers import MaxAndSkipObservation, TimeLimit

import midp
import midp.gym
from midp.catalog import find_game

RANDOM = {"repeat_action_probability": 0.5, "reseed_on_reset": True}
ACTIONS = random.Random(1).choices([0, 1, 2, 2, 3, 4], k=20)
BDF = """STARTFONT 2.1
STARTCHAR zhong
ENCODING 20013
DWIDTH 8 0
BBX 8 1 0 0
BITMAP
FF
ENDCHAR
ENDFONT
"""


def play(env, actions=ACTIONS):
    """Everything that the steps return, with the digest in place of the screen."""
    return [(*env.step(action)[1:], env.unwrapped.emulator.digest) for action in actions]


def seed_of(env):
    return env.unwrapped.emulator.log.header.seed


@pytest.fixture
def flapping(drop):
    """Makes a started environment in which each frame of action 1 earns 1."""

    def make(seed=0, **options):
        env = midp.gym.make(drop, **{"keys": ["FIRE"], "reward": "flaps"} | options)
        env.reset(seed=seed)
        return env

    return make


@pytest.mark.parametrize("game", ["platformer", "mole"])
def test_rewards_repeat_after_the_emulator_loads_a_state(game):
    env = midp.gym.make(game)
    env.reset(seed=0)
    choices = [2, 2, 5, 5, 3] if game == "platformer" else range(5)
    actions = [2, *random.Random(1).choices(choices, k=150), 2]
    state = env.unwrapped.emulator.save_state()
    first = play(env, actions)
    env.unwrapped.emulator.load_state(state)
    assert play(env, actions) == first and sum(step[0] for step in first) > 0


def test_what_happens_between_steps_earns_nothing(flapping):
    env = flapping()
    emulator = env.unwrapped.emulator
    emulator.press("FIRE")
    emulator.step(7)
    assert env.step(0)[1] == 0
    emulator.game.flaps = 1000
    _, reward, _, _, info = env.step(1)
    assert (reward, info["watch"]["flaps"]) == (4, 1004)


@pytest.mark.parametrize(("game", "path"), [("platformer", "score"), ("mole", "game.score")])
def test_a_poke_earns_nothing_and_is_part_of_a_state(game, path):
    env = midp.gym.make(game)
    env.reset()
    env.step(0)
    env.unwrapped.emulator.poke(path, 5000)
    state = env.unwrapped.clone_state()
    for _ in range(2):
        _, reward, _, _, info = env.step(0)
        assert (reward, info["watch"][path]) == (0, 5000)
        assert midp.verify(env.unwrapped.emulator.log).in_sync
        env.unwrapped.restore_state(state)


def test_changing_the_info_does_not_change_a_reward(flapping):
    env = flapping(reward=lambda before, after: len(after["names"]) - len(before["names"]))
    env.step(0)[4]["watch"]["names"].clear()
    assert env.step(0)[1] == 0


@pytest.mark.parametrize("game", ["platformer", "mole"])
def test_a_restored_environment_repeats_exactly_and_its_log_verifies(game):
    env = midp.gym.make(game, max_episode_steps=30, **RANDOM)
    env.reset(seed=1)
    play(env)
    state = env.unwrapped.clone_state()
    first = play(env), env.reset()[1], seed_of(env), play(env)
    for _ in range(2):
        env.unwrapped.restore_state(state)
        steps = play(env)
        assert seed_of(env) == 1 and midp.verify(env.unwrapped.emulator.log).in_sync
        assert (steps, env.reset()[1], seed_of(env), play(env)) == first


def test_cloning_changes_nothing(flapping):
    env, other = flapping(**RANDOM), flapping(**RANDOM)
    state = env.unwrapped.clone_state()
    assert play(env, [1, 0] * 9) == play(other, [1, 0] * 9)
    assert repr(state).startswith("<EnvState after step 0: ")


def test_a_state_without_the_generator_gives_other_sticky_actions(flapping):
    env = flapping(**RANDOM)
    state = env.unwrapped.clone_state(include_rng=False)
    first = play(env, [1, 0] * 9)
    env.unwrapped.restore_state(state)
    assert env.unwrapped.emulator.frame == 1 and play(env, [1, 0] * 9) != first


@pytest.mark.parametrize(
    "make",
    [
        lambda: gymnasium.make("midp/Snake-v0", max_episode_steps=4),
        lambda: midp.gym.make("snake", max_episode_steps=4),
        lambda: TimeLimit(midp.gym.GameEnv("snake"), 4),
        lambda: TimeLimit(MaxAndSkipObservation(midp.gym.GameEnv("snake", frame_skip=1), 2), 4),
    ],
)
def test_the_time_limit_is_restored(make):
    env = make()
    env.reset()
    env.step(0)
    state = env.unwrapped.clone_state()
    for _ in range(2):
        assert [env.step(0)[3] for _ in range(3)] == [False, False, True]
        env.unwrapped.restore_state(state)
    env.reset()
    env.unwrapped.restore_state(state)
    assert [env.step(0)[3] for _ in range(3)] == [False, False, True]


def test_a_state_goes_into_another_environment_and_counts_toward_its_limit(flapping):
    env, other = flapping(1, **RANDOM), flapping(2, max_episode_steps=9, **RANDOM)
    play(env, [1, 0, 1])
    other.unwrapped.restore_state(env.unwrapped.clone_state())
    assert play(other, [0, 1, 0, 1, 0]) == play(env, [0, 1, 0, 1, 0])
    assert other.step(0)[3] and other.np_random_seed == 1


@pytest.mark.parametrize("level", ["environment", "emulator"])
def test_a_seed_means_the_same_after_a_state_of_that_seed_is_loaded(flapping, level):
    env = flapping(1)
    screen = env.unwrapped.emulator.screen
    states = env.unwrapped.clone_state(), env.unwrapped.emulator.save_state()
    env.reset(seed=2)
    if level == "environment":
        env.unwrapped.restore_state(states[0])
    else:
        env.unwrapped.emulator.load_state(states[1])
    assert (env.reset(seed=1)[0] == screen).all() and seed_of(env) == 1


def test_a_wrong_state_is_refused_and_changes_nothing(flapping):
    env, other = flapping(**RANDOM), flapping(**RANDOM)
    with pytest.raises(midp.InputError, match="different game"):
        env.unwrapped.restore_state(midp.gym.GameEnv("snake").clone_state())
    with pytest.raises(TypeError, match="from clone_state, not State"):
        env.unwrapped.restore_state(env.unwrapped.emulator.save_state())
    assert play(env, [1, 0] * 9) == play(other, [1, 0] * 9)


def test_sticky_actions_keep_the_keys_frame_by_frame(flapping, drop):
    env = flapping(repeat_action_probability=0.25, frame_skip=1)
    held, changes, stuck = 0, 0, 0
    for _ in range(600):
        now = int(env.step(1 - held)[1])
        held, changes, stuck = now, changes + 1, stuck + (now == held)
    assert stuck / changes == pytest.approx(0.25, abs=0.06)
    assert midp.verify(env.unwrapped.emulator.log, drop).in_sync
    env = flapping(repeat_action_probability=0.5)
    assert {env.step(action)[1] for action in [1, 0] * 60} == {0, 1, 2, 3, 4}
    assert flapping(repeat_action_probability=1).step(1)[1] == 0


@pytest.mark.parametrize("value", [-0.1, 1.5, float("nan"), "0.25", None])
def test_a_bad_probability_is_refused(value):
    with pytest.raises(midp.InputError, match="repeat_action_probability must be a number from 0"):
        midp.gym.GameEnv("snake", repeat_action_probability=value)


def test_each_reset_can_draw_a_seed_and_by_default_does_not(flapping):
    def seeds(env):
        return [(env.reset(seed=seed), seed_of(env))[1] for seed in (5, None, None, None)]

    env = flapping(reseed_on_reset=True)
    drawn = seeds(env)
    assert drawn[0] == 5 and len(set(drawn)) == 4 and seeds(env) == drawn
    assert seeds(flapping()) == [5] * 4


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["Snake", "Mole"])
def test_the_random_options_pass_gymnasium_s_check(name):
    check_env(gymnasium.make(f"midp/{name}-v0", **RANDOM).unwrapped, skip_render_check=True)


@pytest.mark.parametrize("game", ["platformer", "mole"])
@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))], ids=["deep", "pickle"]
)
def test_copies_of_an_environment_and_a_state_go_on_alike(game, duplicate):
    env = midp.gym.make(game, max_episode_steps=30, done=lambda watched: False, **RANDOM)
    env.reset(seed=1)
    play(env)
    assert env.spec.max_episode_steps == 30  # Now each wrapper holds the lambda too.
    twin, state = duplicate(env), duplicate(env.unwrapped.clone_state())
    first = play(env)
    assert play(twin) == first
    twin.unwrapped.restore_state(state)
    assert play(twin) == first and env.step(0)[3]
    assert midp.verify(twin.unwrapped.emulator.log).in_sync
    assert (twin.reset(seed=2)[1], play(twin)) == (env.reset(seed=2)[1], play(env))


class Saver(midp.Game):
    def keyPressed(self, key):
        midp.RecordStore.openRecordStore("presses", True).addRecord(b"x", 0, 1)


def test_copies_never_write_the_saved_game(tmp_path):
    env = midp.gym.make(Saver, saves=tmp_path)
    for each, files in ((copy.deepcopy(env), 0), (env, 1)):
        each.reset(seed=1)
        each.step(1)
        assert len([it for it in tmp_path.rglob("*") if it.is_file()]) == files


def test_copies_go_on_alike_in_another_process():
    env = gymnasium.make("midp/Mole-v0", **RANDOM)
    env.reset(seed=1)
    play(env)
    sent = pickle.dumps((env, env.unwrapped.clone_state(), ACTIONS))
    script = (
        "import pickle, sys\n"
        "env, state, actions = pickle.load(sys.stdin.buffer)\n"
        "for _ in range(2):\n"
        "    for action in actions: env.step(action)\n"
        "    print(env.unwrapped.emulator.digest)\n"
        "    env.unwrapped.restore_state(state)"
    )
    ran = subprocess.run([sys.executable, "-c", script], input=sent, capture_output=True)
    assert ran.stdout.decode().split() == [play(env)[-1][-1]] * 2, ran.stderr


WALL = object()


def test_a_pickled_environment_keeps_a_local_class_and_its_constants():
    class Walker(midp.Game):
        def start(self):
            self.under = WALL

        def watch(self):
            return {"wall": self.under is WALL}

    env, start = midp.gym.make(Walker), Walker.start
    env.reset(seed=1)
    twin = pickle.loads(pickle.dumps(env))
    assert Walker.start is start
    infos = env.step(0)[4], twin.step(0)[4], twin.reset(seed=2)[1]
    assert [info["watch"] for info in infos] == [{"wall": True}] * 3


class EagerSaver(midp.Game):
    def start(self):
        midp.RecordStore.openRecordStore("starts", True).addRecord(b"x", 0, 1)

    def watch(self):
        return {"starts": midp.RecordStore.openRecordStore("starts", False).getNumRecords()}


def test_a_copy_that_restarts_reads_the_saved_game_and_does_not_write_it(tmp_path, capsys):
    env = midp.gym.make(EagerSaver, saves=tmp_path)
    (file,) = tmp_path.iterdir()
    saved = file.read_bytes()
    for twin in copy.deepcopy(env), pickle.loads(pickle.dumps(copy.deepcopy(env))):
        assert twin.reset(seed=1)[1]["watch"] == {"starts": 2}
    assert file.read_bytes() == saved and not capsys.readouterr().err
    assert env.reset(seed=1)[1]["watch"] == {"starts": 2} and file.read_bytes() != saved


@pytest.mark.parametrize("beside_the_log", [False, True])
def test_a_restart_finds_its_files_from_another_working_folder(
    tmp_path, monkeypatch, beside_the_log
):
    monkeypatch.chdir(tmp_path)
    shutil.copy(find_game("mole"), "my.jar")
    Path("card").mkdir()
    Path("elsewhere").mkdir()
    Path("my.toml").write_text('screen = "176x208"')
    Path("my.bdf").write_text(BDF)
    Path("in.log").write_text("phone: my.toml\nfont: my.bdf\n" * beside_the_log + "frames: 2\n")
    files = {} if beside_the_log else {"phone": "my.toml", "font": "my.bdf"}
    env = midp.gym.make("my.jar", input="in.log", card="card", saves="saves", **files)
    sent = pickle.dumps(env)
    env.reset(seed=1)
    wanted = str(env.unwrapped.emulator.log)
    monkeypatch.chdir("elsewhere")
    for each in env, pickle.loads(sent):
        each.reset(seed=2)
        each.reset(seed=1)
        assert str(each.unwrapped.emulator.log) == wanted
    assert "my.bdf" in wanted and not list(Path().iterdir())


def test_a_restart_keeps_the_phone_that_auto_chose(monkeypatch):
    env = midp.gym.make("mole", phone="auto", reseed_on_reset=True)
    header = env.unwrapped.emulator.log.header
    monkeypatch.delattr("midp.jvm.auto_phone.choose_phone")
    env.reset()
    after = env.unwrapped.emulator.log.header
    assert (after.profile, after.font) == (header.profile, header.font)


def test_the_seed_option_seeds_what_is_drawn(drop):
    envs = [midp.gym.make(drop, seed=seed, **RANDOM) for seed in (5, 5, -6)]
    first, again, other = [(env.reset()[1], seed_of(env), play(env)) for env in envs]
    assert first == again != other


def test_episodes_start_with_a_poke_that_ends_the_input():
    emulator = midp.Emulator("platformer")
    emulator.step(5)
    emulator.poke("score", 50)
    env = midp.gym.make("platformer", input=emulator.log)
    for seed in (0, 0, 1):
        assert env.reset(seed=seed)[1]["watch"]["score"] == 50
        assert env.step(0)[1] == 0
        result = midp.verify(env.unwrapped.emulator.log)
        assert result.in_sync and result.pokes == 1
