            Texture2D<float4> _MainTex;
@lit             Texture2D<float4> _Light;
            Texture2D _Skin;
            SamplerState sampler_Skin;

            CBUFFER_START(UnityPerMaterial)
            float4 _Coordinates;
            CBUFFER_END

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
@lit                 color.rgb = TO_SRGB(saturate(FROM_SRGB(color.rgb) * light * light));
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

                o.position = TO_CLIP(float3(v.position.xy * FLIP.xy, v.position.z));
                o.color = v.color * TINT;
                o.uv = v.uv;
                return o;
            }

            float4 frag(Varyings i) : SV_Target
            {
                return SkinmapColor(i.uv) * i.color;
            }
