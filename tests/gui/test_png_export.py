import threading

import pytest

from gimp_support import Gimp, Gio, call, load
from gui_support import Window


@pytest.mark.skipif(
    not Gimp.get_pdb().procedure_exists("plug-in-skinmap-render"), reason="built without models"
)
def test_export_on_its_defaults_keeps_the_record(tmp_path):
    model = Gio.File.new_for_uri("resource:///org/skinmap/walker.glb")
    layer, _ = call("render", model=model, width=32, height=32, frame_count=4, directions=8)
    sizes = []

    def accept():
        window = Window("Export Image as PNG")
        window.settle()
        sizes.extend(window.screenshot("png-export").shape)
        window.key("Return")

    thread = threading.Thread(target=accept)
    thread.start()
    file = Gio.File.new_for_path(str(tmp_path / "map.png"))
    assert Gimp.file_save(Gimp.RunMode.INTERACTIVE, layer.get_image(), file)
    thread.join()

    comment = load(tmp_path / "map.png").get_image().get_parasite("gimp-comment")
    record = layer.get_parasite("skinmap-sheet")
    assert bytes(comment.get_data()).rstrip(b"\0") == bytes(record.get_data()).rstrip(b"\0")
    assert sizes[0] < 700 and sizes[1] < 900
