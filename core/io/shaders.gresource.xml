<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/skinmap/shaders">
    <file>game.gd</file>
    <file>light.glsl</file>
    <file>map.frag</file>
    <file>map.gdshader</file>
    <file>map.hlsl</file>
    <file>map.js</file>
    <file>map.shader</file>
    <file>map.txt</file>
    <file>map.vert</file>
    <file>phaser.js</file>
    <file>pixi.js</file>
    <file>player.js</file>
    <file>player.txt</file>
    <file>srgb.glsl</file>
    <file>stack.gd</file>
    <file>vat-functions.glsl</file>
    <file>vat.frag</file>
    <file>vat.gdshader</file>
    <file>vat.shader</file>
    <file>vat.txt</file>
    <file>vat.vert</file>
  </gresource>
</gresources>
