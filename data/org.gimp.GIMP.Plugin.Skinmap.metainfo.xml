<?xml version="1.0" encoding="UTF-8"?>
<component type="addon">
  <id>org.gimp.GIMP.Plugin.Skinmap</id>
  <extends>org.gimp.GIMP</extends>
  <name>Skinmap</name>
  <summary>Dress animated sprites in any skin</summary>
  <description>
    <p>
      Start from a 3D model or a drawn sprite sheet, paint one skin, and every frame wears it.
      Skinmap swaps gear, draws pixel art, plays the animation while you paint, exports sprites
      for game engines, and bakes and plays vertex animation textures.
    </p>
  </description>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later AND CC0-1.0</project_license>
  <translation type="gettext">skinmap</translation>
  <releases>
    <release version="2.0.0" date="2026-12-31"/>
    <release version="1.1.0" date="2026-12-29"/>
    <release version="1.0.0" date="2026-12-25"/>
  </releases>
</component>
