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

            Texture2D<float4> _MainTex;
@lit             Texture2D<float4> _Light;
            Texture2D _Skin;
            SamplerState sampler_Skin;
            float4 _Coordinates, _RendererColor, _Flip;

            float4 SkinmapColor(float2 uv)
            {
                uint2 size;

                _MainTex.GetDimensions(size.x, size.y);

                int3 pixel = int3(uv * size, 0);
                float3 place = _MainTex.Load(pixel).rgb;
                float2 at = place.rg * _Coordinates.xy + _Coordinates.zw;

                // The map counts the skin's rows from the top, and Unity from the bottom.
                float4 color = _Skin.SampleLevel(sampler_Skin, float2(at.x, 1 - at.y), 0);

@lit                 // A stored value of 128 leaves the skin as it is.
@lit                 float3 light = _Light.Load(pixel).rgb * (255.0 / 128.0);
@lit
@lit                 #ifdef UNITY_COLORSPACE_GAMMA
@lit                 color.rgb = LinearToGammaSpace(saturate(GammaToLinearSpace(color.rgb) * light * light));
@lit                 #else
@lit                 color.rgb = saturate(color.rgb * light * light);
@lit                 #endif
@lit
                return float4(color.rgb, color.a * place.b);
            }

            struct Attributes
            {
                float4 position : POSITION;
                float4 color : COLOR;
                float2 uv : TEXCOORD0;
            };

            struct Varyings
            {
                float4 position : SV_Position;
                float4 color : COLOR;
                float2 uv : TEXCOORD0;
            };

            Varyings vert(Attributes v)
            {
                Varyings o;

                o.position = UnityObjectToClipPos(float3(v.position.xy * _Flip.xy, v.position.z));
                o.color = v.color * _RendererColor;
                o.uv = v.uv;
                return o;
            }

            float4 frag(Varyings i) : SV_Target
            {
                return SkinmapColor(i.uv) * i.color;
            }
            ENDCG
        }
    }
}
