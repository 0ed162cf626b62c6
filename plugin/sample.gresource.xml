<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/skinmap">
    <file>axe.glb</file>
    <file>hero.glb</file>
    <file>walker.glb</file>
  </gresource>
</gresources>
