// Dresses a placement map in a skin. Made by Skinmap; CC0 1.0, free for any use.
//
// The sprite's texture is the map. Import it as data: sRGB off, Compression None, no mipmaps,
// Filter Mode Point, and Max Size no less than its size. Give a 16-bit map the format RGBA 64 bit.
// Keep it out of Sprite Atlases, which override those settings.
// Swap skins with material.SetTexture("_Skin", texture).

Shader "Skinmap/Map/@IDENTIFIER@"
{
    Properties
    {
        [PerRendererData] _MainTex ("Map", 2D) = "black" {}
        [NoScaleOffset] _Skin ("Skin", 2D) = "white" {}
@lit         [NoScaleOffset] _Light ("Light (data, as the map is)", 2D) = "gray" {}
        _Coordinates ("Coordinate Scale and Offset", Vector) = (@SCALE@, @OFFSET@)
        [HideInInspector] _RendererColor ("Renderer Color", Color) = (1, 1, 1, 1)
        [HideInInspector] _Flip ("Flip", Vector) = (1, 1, 1, 1)
    }

    // URP in Unity 6
    SubShader
    {
        PackageRequirements { "com.unity.render-pipelines.universal": "17.0" }
        Tags { "RenderPipeline" = "UniversalPipeline" "Queue" = "Transparent" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Blend SrcAlpha OneMinusSrcAlpha, One OneMinusSrcAlpha
        Cull Off
        ZWrite Off

        Pass
        {
            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex vert
            #pragma fragment frag
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
            #include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Color.hlsl"

            #define TO_CLIP TransformObjectToHClip
            #define TO_SRGB LinearToSRGB
            #define FROM_SRGB SRGBToLinear
            #define FLIP unity_SpriteProps
            #define TINT unity_SpriteColor

@include map.hlsl
            ENDHLSL
        }
    }

    // The built-in pipeline, and earlier URP
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Blend SrcAlpha OneMinusSrcAlpha, One OneMinusSrcAlpha
        Cull Off
        ZWrite Off

        Pass
        {
            CGPROGRAM
            #pragma target 3.5
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            float4 _RendererColor, _Flip;

            #define TO_CLIP UnityObjectToClipPos
            #define TO_SRGB LinearToGammaSpace
            #define FROM_SRGB GammaToLinearSpace
            #define FLIP _Flip
            #define TINT _RendererColor

@include map.hlsl
            ENDCG
        }
    }
}
