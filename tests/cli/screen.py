"""A display for a test's windows."""

import subprocess


def open_screen(test, audio_driver):
    """Returns the variables that a program needs to use it. It lasts as long as the test."""
    server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24"],
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    test.enterContext(server)
    test.addCleanup(server.terminate)
    return {"DISPLAY": ":" + server.stdout.readline().strip(), "SDL_FRAMEBUFFER_ACCELERATION": "0",
            "SDL_AUDIODRIVER": audio_driver}
