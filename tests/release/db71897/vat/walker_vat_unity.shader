// Plays a vertex animation texture. Made by Skinmap; CC0 1.0, free for any use.
//
// Import the animation and normal textures as data: sRGB off, Compression None, no mipmaps,
// Filter Mode Point, Non-Power of 2 None, Alpha Is Transparency off, and Max Size no less than
// their size. Give an EXR the format RGBA Float, and a 16-bit PNG the format RGBA 64 bit.
// Import the mesh with Mesh Compression and Generate Lightmap UVs off, do not batch it, and leave
// Tex Coord 1 out of the player's Vertex Compression.
// A project in Gamma color space may encode an EXR on import: bake a 16-bit PNG for it.
// OpenVAT's own Unity graphs expect a Z-up mesh in centimeters, and do not play this one.

Shader "Skinmap/VAT/walker"
{
    Properties
    {
        _MainTex ("Main Texture", 2D) = "white" {}
        [NoScaleOffset] _AnimationTex ("Animation Texture", 2D) = "gray" {}
        [NoScaleOffset] _NormalTex ("Normal Texture", 2D) = "gray" {}
        [ToggleUI] _UseNormalTex ("Use Normal Texture", Float) = 1
        _Speed ("Playback Speed", Float) = 1
        _Scale ("Scale", Float) = 1
        _StartFrame ("Start Frame", Float) = 0
        _EndFrame ("End Frame (0 for the last)", Float) = 0
        [Enum(Loop, 0, PingPong, 1, Scrub, 2)] _PlayMode ("Play Mode", Float) = 0
        _Scrub ("Scrub", Range(0, 1)) = 0
        _TimeOffset ("Time Offset", Float) = 0
        _FrameRate ("Frame Rate", Float) = 3.0
        _FrameCount ("Frame Count", Float) = 8
        _OffsetMin ("Offset Min", Vector) = (-0.3287407756, -0.4721465707, -0.2458338737, 0)
        _OffsetMax ("Offset Max", Vector) = (0.4543932676, 0.3694898486, 0.7887239456, 0)
    }

    CGINCLUDE
    #include "UnityCG.cginc"

    Texture2D _MainTex;
    SamplerState sampler_MainTex;
    Texture2D<float4> _AnimationTex;
    Texture2D<float4> _NormalTex;
    float4 _MainTex_ST, _AnimationTex_TexelSize;
    float _UseNormalTex, _Speed, _Scale, _StartFrame, _EndFrame, _PlayMode, _Scrub;
    float _TimeOffset, _FrameRate;
    float _FrameCount;
    float4 _OffsetMin, _OffsetMax;

    // Frames of different clips are never blended.
    float VatClip(float frame)
    {
        return 0.0 + step(3.0, frame);
    }

    // A cycle's last frame repeats its first, so a loop leaves it out.
    bool VatIsCycle(float first, float last)
    {
        return false || (first == 0.0 && last == 2.0) || (first == 3.0 && last == 7.0);
    }

    // The two frames that show at a time, and how far along it is between them.
    float3 VatFrames(float seconds)
    {
        float highest = _FrameCount - 1;
        float first = clamp(round(_StartFrame), 0, highest);
        float last = _EndFrame == 0 ? highest : clamp(round(_EndFrame), first, highest);
        if (_PlayMode == 0 && VatIsCycle(first, last))
            last -= 1;

        float span = last - first;
        float period = _PlayMode == 0 ? span + 1 : max(2 * span, 1);
        float elapsed = (seconds + _TimeOffset) * _FrameRate * _Speed;
        float at = max(elapsed - floor(elapsed / period) * period, 0);

        if (_PlayMode == 1)
            at = max(min(at, 2 * span - at), 0);
        else if (_PlayMode == 2)
            at = saturate(_Scrub) * span;

        float current = first + min(floor(at), span);
        float next = current < last ? current + 1 : (_PlayMode == 0 ? first : last);
        return float3(current, VatClip(next) == VatClip(current) ? next : current,
                      first + at - current);
    }

    // Unity counts rows from the bottom, so later frames have lower numbers.
    int3 VatTexel(float2 anchor, float frame)
    {
        return int3(floor(anchor * _AnimationTex_TexelSize.zw) - float2(0, frame), 0);
    }

    // The textures are right-handed and Z up. Unity is Y up, and mirrors X on import.
    float3 VatToMesh(float3 stored)
    {
        return float3(-stored.x, stored.z, -stored.y);
    }

    float3 VatOffset(float2 anchor, float3 frames)
    {
        float3 texel = lerp(_AnimationTex.Load(VatTexel(anchor, frames.x)).rgb,
                            _AnimationTex.Load(VatTexel(anchor, frames.y)).rgb, frames.z);
        return VatToMesh(lerp(_OffsetMin.xyz, _OffsetMax.xyz, texel)) * _Scale;
    }

    float3 VatNormal(float2 anchor, float3 frames)
    {
        float3 texel = lerp(_NormalTex.Load(VatTexel(anchor, frames.x)).rgb,
                            _NormalTex.Load(VatTexel(anchor, frames.y)).rgb, frames.z);
        return normalize(VatToMesh(texel * 2 - 1));
    }

    struct Attributes
    {
        float4 position : POSITION;
        float3 normal : NORMAL;
        float2 uv : TEXCOORD0;
        float2 anchor : TEXCOORD1;
    };

    struct Varyings
    {
        float4 position : SV_Position;
        float2 uv : TEXCOORD0;
        float3 normal : TEXCOORD1;
    };

    Varyings vert(Attributes v)
    {
        float3 frames = VatFrames(_Time.y);
        Varyings o;

        o.position = UnityObjectToClipPos(v.position.xyz + VatOffset(v.anchor, frames));
        o.uv = v.uv * _MainTex_ST.xy + _MainTex_ST.zw;
        o.normal = UnityObjectToWorldNormal(
            _UseNormalTex != 0 ? VatNormal(v.anchor, frames) : v.normal);
        return o;
    }

    // Lit from above, so that it needs no render pipeline's lights.
    float4 frag(Varyings i) : SV_Target
    {
        float4 color = _MainTex.Sample(sampler_MainTex, i.uv);

        return float4(color.rgb * (0.7 + 0.3 * normalize(i.normal).y), color.a);
    }

    // The other passes move the vertices too, so that depth and shadows follow the animation.
    Varyings vertShadow(Attributes v)
    {
        Varyings o = vert(v);

        o.position = UnityApplyLinearShadowBias(o.position);
        return o;
    }

    float4 fragDepth(Varyings i) : SV_Target
    {
        return i.position.zzzz;
    }

    float4 fragNormal(Varyings i) : SV_Target
    {
        return float4(normalize(i.normal), 0);
    }
    ENDCG

    SubShader
    {
        Tags { "RenderType" = "Opaque" "DisableBatching" = "True" }

        Pass
        {
            CGPROGRAM
            #pragma target 3.5
            #pragma vertex vert
            #pragma fragment frag
            ENDCG
        }

        Pass
        {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            ColorMask 0
            CGPROGRAM
            #pragma target 3.5
            #pragma vertex vertShadow
            #pragma fragment fragDepth
            ENDCG
        }

        Pass
        {
            Name "DepthOnly"
            Tags { "LightMode" = "DepthOnly" }
            ColorMask R
            CGPROGRAM
            #pragma target 3.5
            #pragma vertex vert
            #pragma fragment fragDepth
            ENDCG
        }

        Pass
        {
            Name "DepthNormals"
            Tags { "LightMode" = "DepthNormals" }
            CGPROGRAM
            #pragma target 3.5
            #pragma vertex vert
            #pragma fragment fragNormal
            ENDCG
        }
    }
}
