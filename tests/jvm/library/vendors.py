"""What the tests of the vendors' and optional packages share."""

from midp import Emulator

BASE = """
abstract class Base extends App implements Runnable {
    abstract void go() throws Exception;
    protected void startApp() { new Thread(this).start(); }
    public void run() { try { go(); } catch (Exception e) { say(e); } }
    void show(Displayable screen) { Display.getDisplay(this).setCurrent(screen); }
    static void until(long ms) { nap(ms - System.currentTimeMillis() % 3600000); }
    static void threw(Exception e) {
        String name = e.getClass().getName();
        say(name.substring(name.lastIndexOf('.') + 1, name.length() - 9));
    }
    static Image solid(int width, int height, int rgb) {
        Image image = Image.createImage(width, height);
        Graphics g = image.getGraphics();
        g.setColor(rgb);
        g.fillRect(0, 0, width, height);
        return image;
    }
}
"""


def attempts(*statements):
    """Java that runs each statement, and prints "ok" or its exception's name less "Exception"."""
    return "".join(
        f'try {{ {each}; say("ok"); }} catch (Exception e) {{ threw(e); }}\n' for each in statements
    )


def start(jar, name, frames=10):
    """Run a MIDlet, saving and loading the state after each frame."""
    emulator = Emulator(jar, midlet=name)
    advance(emulator, frames)
    return emulator


def advance(emulator, frames):
    for _ in range(frames):
        emulator.step()
        emulator.load_state(emulator.save_state())
    assert emulator.errors == []


def colours(emulator, *points):
    return [emulator.screen[y, x].tobytes().hex() for x, y in points]
