import os
import subprocess
import sys

from callframe.domain.sounds import Pronouncer, distance


def test_spellings_of_one_sound_are_said_alike():
    english, french = Pronouncer("en"), Pronouncer("fr")
    assert list(english.each(["fares", "fairs", "fears"])).count(english.sounds("fares")) == 2
    assert french.sounds("vols") == french.sounds("vol") != english.sounds("vols")
    assert distance("t", "t") < distance("t", "d") < distance("t", "m")


def test_espeak_is_not_started_again_by_a_second_pronouncer():
    """It would go on to read memory that it has freed, which glibc is asked to overwrite."""
    script = "from callframe.domain.sounds import *\nfor _ in 'ab': print(Pronouncer('en').sounds('ferry'))"
    said = subprocess.check_output(
        [sys.executable, "-c", script], env=os.environ | {"MALLOC_PERTURB_": "165"}
    )
    assert said.decode().split() == ["fɛɹi"] * 2
