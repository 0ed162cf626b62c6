import os

import reference

from gimp_support import SOURCE

PAGE = SOURCE / "docs/reference.md"


def test_reference_matches_the_registered_procedures():
    """With SKINMAP_REWRITE set, rewrite the page first."""
    registered = reference.page()
    if os.environ.get("SKINMAP_REWRITE"):
        PAGE.write_text(registered, encoding="utf-8")
    assert PAGE.read_text(encoding="utf-8") == registered, "the page tells how to rewrite it"
