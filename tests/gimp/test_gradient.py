import cv2
import numpy as np
import pytest

from gimp_support import CallError, Gimp, call, new_layer, read, save


def exported(layer, path):
    """Return RGB as an independent reader finds it after GIMP's ordinary export."""
    save(layer.get_image(), path)
    return cv2.imread(str(path), cv2.IMREAD_UNCHANGED)[..., 2::-1]


def test_8_bit_values_survive_export(tmp_path):
    layer, _ = call("gradient", width=256, height=100)
    rows, columns = np.mgrid[:100, :256]
    expected = np.dstack([columns, rows, np.full_like(rows, 255)])
    assert np.array_equal(exported(layer, tmp_path / "gradient.png"), expected)


def test_large_gradient_has_no_hidden_8_bit_step(tmp_path):
    layer, _ = call("gradient", width=1024, height=2)
    pixels = exported(layer, tmp_path / "gradient.png")
    assert np.array_equal(pixels[0, :, 0], np.round((np.arange(1024) + 0.5) / 1024 * 65535))
    assert (pixels[..., 2] == 65535).all()


def test_float_holds_pixel_centers():
    layer, _ = call("gradient", width=4, height=2, depth="float", origin="bottom-left")
    assert read(layer, np.float32)[0, :, 0].tolist() == [0.125, 0.375, 0.625, 0.875]
    assert read(layer, np.float32)[:, 0, 1].tolist() == [0.75, 0.25]


def test_8_bits_above_256_is_refused():
    with pytest.raises(CallError, match="only 256.*16-bit"):
        call("gradient", width=257, depth="8")


def test_becomes_a_layer_only_where_it_survives():
    image = new_layer(np.zeros((8, 8, 4), np.uint8)).get_image()
    assert call("gradient", image=image)[0].get_image() == image
    assert call("gradient", image=image, depth="16")[0].get_image() != image
    assert call("gradient", image=image, destination="new-image")[0].get_image() != image
    with pytest.raises(CallError, match="too few bits"):
        call("gradient", image=image, depth="16", destination="new-layer")
    image.convert_precision(Gimp.Precision.U16_LINEAR)
    assert call("gradient", image=image)[0].get_image() != image
