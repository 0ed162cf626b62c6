"""Saved settings of release 42b35fe that only a window reads."""

from release_support import PREVIEW_PARASITE, open_layers, released_settings, settings_file

from gui_support import drive


def test_live_preview_keeps_the_released_settings(tmp_path):
    layers = open_layers()
    inputs = {"image": layers["map"].get_image(), "map": layers["map"], "skin": layers["skin"]}
    inputs["image"].detach_parasite(PREVIEW_PARASITE)
    with released_settings("preview", tmp_path):
        before = settings_file("preview").stat().st_mtime_ns
        drive("preview", "^Live Preview$", lambda window: window.key("Escape"), **inputs)

        # GIMP writes back the values with which the window closed.
        assert settings_file("preview").stat().st_mtime_ns != before
        saved = settings_file("preview").read_text()
    assert '(origin "bottom-left")' in saved and '(wrap "clamp")' in saved
