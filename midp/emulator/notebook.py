"""A run as a prompt or a notebook shows it. None of the game's code runs for this."""

import base64
import io

from midp.emulator.runner import Runner
from midp.lcdui.raster.framebuffer import to_rgb
from midp.util.markup import text
from midp.util.text import escaped

_BOX = 480  # A small screen is enlarged by the largest whole factor that fits this many pixels.


def describe(runner: Runner) -> str:
    """One line, such as "snake at frame 20, generic 240x320, q16.16, seed 0"."""
    device = runner.device
    when = f"crashed in frame {device.frame}" if runner.crashed else f"at frame {device.frame}"
    width, height = device.profile.screen
    settings = f"{device.profile.name} {width}x{height}, {device.numbers}, seed {device.seed}"
    return escaped(f"{runner.recording.header.game} {when}, {settings}")


def screen_png(runner: Runner, scale: int = 1) -> bytes:
    from PIL import Image

    file = io.BytesIO()
    Image.fromarray(to_rgb(runner.picture).repeat(scale, 0).repeat(scale, 1)).save(file, "PNG")
    return file.getvalue()


def screen_html(runner: Runner) -> str:
    """The screen over a caption. The PNG is enlarged itself, since some viewers drop styles."""
    scale = max(_BOX // max(runner.device.profile.screen), 1)
    data = base64.b64encode(screen_png(runner, scale)).decode()
    return (
        f'<div><img src="data:image/png;base64,{data}" alt="The screen" '
        'style="image-rendering:pixelated;outline:1px solid #888;margin:1px">'
        f"<br><code>{text(describe(runner))}</code></div>"
    )
