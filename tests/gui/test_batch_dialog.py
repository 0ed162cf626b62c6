from gimp_support import SOURCE
from gui_support import drive


def test_typed_paths_run_the_batch(tmp_path):
    def actions(window):
        paths = {"m": SOURCE / "sample/walker-map.png", "k": SOURCE / "sample/skins", "u": tmp_path}
        for mnemonic, path in paths.items():
            window.key(f"alt+{mnemonic}")
            window.type(str(path))
        window.settle()
        window.screenshot("batch")
        with window.resizing():
            window.key("alt+p")
        window.settle()
        height, width, _ = window.screenshot("batch-options").shape
        assert width < 1366 and height <= 700
        window.key("alt+o")

    written, _ = drive("batch", "^Batch Apply$", actions)
    assert written == 3 and (tmp_path / "walker-map-robot.png").exists()
