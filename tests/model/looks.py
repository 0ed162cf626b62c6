"""Renders a model in GIMP and dresses it in its own skin."""

from gimp_support import Gimp, call, read

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)
BLACK, WHITE, CLEAR = (0, 0, 0, 255), (255, 255, 255, 255), (0, 0, 0, 0)


def add_card(model, z=0, repeats=1, **node):
    """Add a unit square that faces +Z on a node of its own, and return its primitive."""
    corners = [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)]
    attributes = {
        "POSITION": model.accessor([(x, y, z) for x, y in corners]),
        "TEXCOORD_0": model.accessor([(repeats * x, 1 - y) for x, y in corners]),
    }
    primitive = {"attributes": attributes}
    document = model.document
    document["scenes"][0]["nodes"].append(len(document["nodes"]))
    document["nodes"].append({"mesh": len(document["meshes"]), **node})
    document["meshes"].append({"primitives": [primitive]})
    return primitive


def render(path, **options):
    """Return the map, the skin and the report."""
    before = Gimp.get_images()
    options = {key.replace("-", "_"): value for key, value in options.items()}
    shot = {"width": 32, "height": 32, "frame_count": 1, "open_skin": True} | options
    layer, report = call("render", model=path, **shot)
    (image,) = (each for each in Gimp.get_images() if each not in [*before, layer.get_image()])
    return layer, image.get_layers()[-1], report


def dress(layer, skin, with_report=False):
    sprite, report = call("apply", image=layer.get_image(), map=layer, skin=skin)
    return (read(sprite), report) if with_report else read(sprite)
