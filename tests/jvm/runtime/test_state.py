"""Save states share the pixels of immutable images, and copy those of mutable ones."""

import gc
import tracemalloc

import pytest

from midp import Emulator

SOURCE = """
abstract class Viewer extends App implements Runnable {
    Image big, tile, scratch = Image.createImage(16, 16);
    Sprite sprite, other;
    long free; int count, hits;
    Canvas canvas = new Canvas() {
        protected void paint(Graphics g) {
            g.drawImage(big, -7 * count, -3 * count, 0);
            g.drawRegion(big, count, count, 20, 20, count & 7, 0, 0, 0);
            g.drawImage(scratch, 20, 20, 0);
            sprite.paint(g);
        }
    };
    abstract Image prepare(Image drawn);
    protected void startApp() {
        big = Image.createImage(1000, 1000);
        Graphics g = big.getGraphics();
        for (int i = 0; i < 100; i++) { g.setColor(i * 0x2f1d07); g.fillRect(i * 5, i, 9, 900); }
        g = null;
        big = prepare(big);
        tile = Image.createRGBImage(new int[] {-1, 0, 0xffff0000, 0}, 2, 2, true);
        sprite = new Sprite(tile);
        other = new Sprite(tile);
        Display.getDisplay(this).setCurrent(canvas);
        new Thread(this).start();
    }
    public void run() {
        for (;; count++) {
            Graphics g = scratch.getGraphics();
            g.setColor(count * 0x3f5f17);
            g.drawLine(count & 15, 0, 15, 15);
            sprite.setTransform(count & 7);
            if (sprite.collidesWith(other, true)) hits++;
            System.gc();
            free = Runtime.getRuntime().freeMemory();
            canvas.repaint();
            nap(40);
        }
    }
}
class Immutable extends Viewer { Image prepare(Image drawn) { return Image.createImage(drawn); } }
class Mutable extends Viewer { Image prepare(Image drawn) { return drawn; } }
"""
BIG_BYTES = 4 * 1000 * 1000


@pytest.fixture(scope="module")
def start(midlet):
    jar = midlet(SOURCE)
    return lambda name: Emulator(jar, screen="64x64", midlet=name, watch=["free", "hits", "count"])


@pytest.mark.parametrize(
    ("name", "least", "most"), [("Immutable", 0, 150_000), ("Mutable", BIG_BYTES, 2 * BIG_BYTES)]
)
def test_the_memory_that_each_state_takes(start, name, least, most):
    emulator, states = start(name), []
    emulator.step(10)
    assert emulator.peek("count") > 0
    tracemalloc.start()
    try:
        for _ in range(5):
            states.append(emulator.save_state())
            emulator.load_state(states[-1])
            emulator.step()
        gc.collect()
        held = tracemalloc.get_traced_memory()[0]
        del states[:-1]
        gc.collect()
        each = (held - tracemalloc.get_traced_memory()[0]) / 4
    finally:
        tracemalloc.stop()
    assert least < each < most
    assert least < emulator._runner.save_state()._game_bytes < most


def frames(emulator):
    seen = []
    for _ in range(12):
        emulator.step()
        seen.append((emulator.digest, emulator.peek("free"), emulator.peek("hits")))
    assert not emulator.errors
    return seen


@pytest.mark.parametrize("name", ["Immutable", "Mutable"])
def test_a_state_loads_many_times_after_its_emulator_is_gone(start, name):
    first = start(name)
    first.step(10)
    state, expected = first.save_state(), frames(first)
    assert expected[0][2] < expected[-1][2]
    first.close()
    del first
    gc.collect()
    for emulator in (start(name), start(name)):
        for _ in range(2):
            emulator.load_state(state)
            assert frames(emulator) == expected
        emulator.close()
