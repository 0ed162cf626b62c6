// Dresses a placement map in a skin. Made by Skinmap; CC0 1.0, free for any use.
//
// The sprite's texture is the map. Import it as data: sRGB off, Compression None, no mipmaps,
// Filter Mode Point, and Max Size no less than its size. Give a 16-bit map the format RGBA 64 bit.
// Swap skins with material.SetTexture("_Skin", texture).

Shader "Skinmap/Map/flag"
{
    Properties
    {
        [PerRendererData] _MainTex ("Map", 2D) = "black" {}
        [NoScaleOffset] _Skin ("Skin", 2D) = "white" {}
        _Coordinates ("Coordinate Scale and Offset", Vector) = (1.0, 1.0, 0.0, 0.0)
    }

    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Blend SrcAlpha OneMinusSrcAlpha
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
            Texture2D _Skin;
            SamplerState sampler_Skin;
            float4 _MainTex_TexelSize, _Coordinates;

            float4 SkinmapColor(float2 uv)
            {
                float3 place = _MainTex.Load(int3(uv * _MainTex_TexelSize.zw, 0)).rgb;
                float2 at = place.rg * _Coordinates.xy + _Coordinates.zw;

                // The map counts the skin's rows from the top, and Unity from the bottom.
                float4 color = _Skin.SampleLevel(sampler_Skin, float2(at.x, 1 - at.y), 0);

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

                o.position = UnityObjectToClipPos(v.position.xyz);
                o.color = v.color;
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
