"""What only a release's windows store."""

from release_support import PREFIX, PREVIEW_PARASITE, settings_file, stand_ins

from gimp_support import Gimp
from gui_support import drive, wait_for, xdotool


def set_grid_in_preview(layer, skin, *keys):
    """The keys lead to the frame's width, which becomes 8."""

    def actions(window):
        window.settle_size()
        window.key(*keys)
        window.type("8\t")
        window.settle_size()
        window.key("Escape")

    image = layer.get_image()
    drive("preview", "^Live Preview$", actions, image=image, map=layer, skin=skin)
    assert f"skinmap-grid-{layer.get_tattoo()}" in image.get_parasite_list()
    settings_file("preview").unlink()


def store_settings(release, name, arguments, output):
    label = Gimp.get_pdb().lookup_procedure(PREFIX + name).get_menu_label()
    title = f"^{label.replace('_', '').removesuffix('…')}$"

    def confirm(window):
        window.key("Escape" if name == "preview" else "alt+o")
        return not xdotool("search", "--onlyvisible", "--name", title)

    settings_file(name).unlink(missing_ok=True)
    if name == "preview":
        arguments["image"].detach_parasite(PREVIEW_PARASITE)
    drive(name, title, lambda window: wait_for(lambda: confirm(window), "OK"), **arguments)
    text = settings_file(name).read_text()
    for stand_in, uri in stand_ins(release, output).items():
        text = text.replace(uri, stand_in)
    (release / f"settings/{name}.last").write_text(text)
