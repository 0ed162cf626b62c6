"""Writes the text of docs/reference.md from the procedures that GIMP has registered."""

from gimp_support import Gimp

PREFIX = "plug-in-skinmap-"
FIRST_LOOKUP_OPTION, LAST_LOOKUP_OPTION = "coordinates", "downscale"
STANDARD_ARGUMENTS = ("run-mode", "image", "drawables")
TYPES = {
    "gboolean": "boolean",
    "gchararray": "string",
    "gdouble": "number",
    "gint": "integer",
    "GFile": "file",
    "GStrv": "strings",
    "GimpDrawable": "drawable",
    "GimpLayer": "layer",
    "GimpPalette": "palette",
}
INTRODUCTION = """\
# Procedure reference

Every command is a procedure in GIMP's procedure database. Pass arguments by name; those left out
take their defaults. In Python:

```python
procedure = Gimp.get_pdb().lookup_procedure("plug-in-skinmap-apply")
config = procedure.create_config()
config.set_property("run-mode", Gimp.RunMode.NONINTERACTIVE)
config.set_property("image", map_layer.get_image())
config.set_property("map", map_layer)
config.set_property("skin", skin_layer)
values = procedure.run(config)
status, layer, report = (values.index(i) for i in range(3))
```

In Script-Fu:

```scheme
(plug-in-skinmap-apply #:run-mode RUN-NONINTERACTIVE #:image image #:drawables (vector map-layer)
                       #:skin skin-layer)
```

A choice is passed as its name, a string. A call that fails returns only its status and a message,
which names any input that is missing. A non-interactive call also prints its warnings to standard
error.

This page is generated from the registered procedures, and a test fails when it differs from them.
To rewrite it:

```sh
SKINMAP_REWRITE=1 build-aux/enter --test \\
  tests/run-in-gimp _build/plugin/skinmap tests/gimp/test_reference.py
```"""


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(c.replace("|", r"\|") for c in row) + " |" for row in lines)


def plain(label):
    return label.replace("_", "").removesuffix("…")


def type_default_and_range(spec):
    kind, default = TYPES[spec.value_type.name], spec.get_default_value()
    if spec.__gtype__.name == "GimpParamChoice":
        choice = Gimp.param_spec_choice_get_choice(spec)
        names = (f"`{nick}` ({choice.get_label(nick)})" for nick in choice.list_nicks())
        return "choice", f"`{Gimp.param_spec_choice_get_default(spec)}`", ", ".join(names)
    if kind in ("integer", "number"):
        return kind, f"{default:.10g}", f"{spec.minimum:.10g} to {spec.maximum:.10g}"
    if kind == "boolean":
        return kind, str(default).lower(), ""
    if kind in ("string", "strings"):
        return kind, f"`{default}`" if default else "empty", ""
    return kind, "none", ""


def argument_rows(procedure):
    return [
        [f"`{spec.name}`", *type_default_and_range(spec), f"*{plain(spec.nick)}.* {spec.blurb}."]
        for spec in procedure.get_arguments()
        if spec.name not in STANDARD_ARGUMENTS
    ]


def argument_table(rows):
    return table(["Argument", "Type", "Default", "Range", "Meaning"], rows)


def lookup_rows(procedure):
    rows = argument_rows(procedure)
    names = [row[0].strip("`") for row in rows]
    return rows[names.index(FIRST_LOOKUP_OPTION) : names.index(LAST_LOOKUP_OPTION) + 1]


def section(procedure, lookup):
    rows = argument_rows(procedure)
    for start in range(len(rows)):
        if rows[start : start + len(lookup)] == lookup:
            rows[start : start + len(lookup)] = [["[Lookup options](#lookup-options)", *[""] * 4]]
    standard = [f"`{s.name}`" for s in procedure.get_arguments() if s.name in STANDARD_ARGUMENTS]
    returned = [
        [f"`{spec.name}`", TYPES[spec.value_type.name], f"{spec.blurb}."]
        for spec in procedure.get_return_values()
    ]
    return [
        f"## {procedure.get_name()}",
        f"**{plain(procedure.get_menu_label())}.** {procedure.get_help()}",
        f"Takes GIMP's {', '.join(standard)}, then:",
        argument_table(rows),
        table(["Returns", "Type", "Meaning"], returned),
    ]


def page():
    database = Gimp.get_pdb()
    names = sorted(database.query_procedures(f"^{PREFIX}", *[".*"] * 7))
    procedures = [database.lookup_procedure(name) for name in names]
    lookup = lookup_rows(database.lookup_procedure(f"{PREFIX}apply"))
    contents = [
        [f"[`{name}`](#{name})", plain(procedure.get_menu_label()), f"{procedure.get_blurb()}."]
        for name, procedure in zip(names, procedures, strict=True)
    ]
    parts = [
        INTRODUCTION,
        table(["Procedure", "Filters > Skinmap", "Purpose"], contents),
        *(part for procedure in procedures for part in section(procedure, lookup)),
        "## Lookup options",
        "These say how a map is read. `auto` decides from the map, and `report` tells the outcome.",
        argument_table(lookup),
    ]
    return "\n\n".join(parts) + "\n"
