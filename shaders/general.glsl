// The general program, which follows surface.glsl. It draws one stage, times the lightmap and under the fog, and reads
// from uniforms all that a specialised program has in its text.

// bw_general_uniforms, in src/render/general.h.
#define STAGE_S uniforms[0]
#define STAGE_T uniforms[1]
#define STAGE_OFFSET uniforms[2]
#define STAGE_TINT uniforms[3]
#define TURBULENCE_WAVE uniforms[4]
#define TURBULENCE_MATRIX uniforms[5]
#define LIGHT_S uniforms[6]
#define LIGHT_T uniforms[7]
#define LIGHT_OFFSET uniforms[8]
#define WAVE_DEFORM uniforms[9]
#define WAVE_SHAPE uniforms[10]
#define MOVE_DEFORM uniforms[11].xyz
#define IS_BULGE (uniforms[11].w > 0.0)
#define IS_SPRITE (uniforms[12].x > 0.0)
#define IS_LONG_SPRITE (uniforms[12].y > 0.0)
#define IS_REFLECTION (uniforms[12].z > 0.0)
#define IS_PROJECTED (uniforms[12].w > 0.0)
#define RGB_WEIGHTS uniforms[13]
#define ALPHA_WEIGHTS uniforms[14]
#define FADE uniforms[15]
#define SOURCE_WEIGHTS uniforms[16].xyz
#define TEXTURED uniforms[16].w
#define TARGET_WEIGHTS uniforms[17].xyz
#define LIT uniforms[17].w
#define LEAST_ALPHA uniforms[18].x
#define TOO_MUCH_ALPHA uniforms[18].y
#define FOGGED uniforms[18].z

uniform sampler2D image0, image1;
VARYING vec4 uvs, tint;
#ifdef FOG_CURVES
VARYING vec4 fog;
#else
VARYING vec2 fog;
#endif

#ifdef VERTEX
float any_wave(float turns)
{
    return dot(WAVE_SHAPE, vec4(sine(turns), triangle(turns), square(turns), sawtooth(turns)));
}

void main()
{
    position = stored_position;
    normal = stored_normal;
    vec3 long_offset = safe_normalize(cross(normal, FORWARD)) * length(normal);
    if (IS_SPRITE || IS_LONG_SPRITE)
        face_viewer(IS_SPRITE ? LEFT * normal.x + UP * normal.y : long_offset);
    vec4 wave = WAVE_DEFORM;
    float turns = wave.z + wave.w * (IS_BULGE ? stored_uv.x : position.x + position.y + position.z);
    position += normal * (wave.x + wave.y * any_wave(turns)) + MOVE_DEFORM;
    transform_vertex();

    vec4 source = IS_REFLECTION ? reflection_uv() : IS_PROJECTED ? vec4(position, 0.0) : stored_uv;
    uvs.xy = map_uv(source, STAGE_S, STAGE_T, STAGE_OFFSET) + turbulence(TURBULENCE_WAVE, TURBULENCE_MATRIX);
    uvs.zw = map_uv(stored_uv, LIGHT_S, LIGHT_T, LIGHT_OFFSET);
    fog = fog_path();
    vec3 rgb = RGB_WEIGHTS.x + RGB_WEIGHTS.y * colour.rgb + RGB_WEIGHTS.z * diffuse();
    float alpha = dot(ALPHA_WEIGHTS, vec4(1.0, colour.a, specular(), portal_fade(STAGE_OFFSET)));
    tint = STAGE_TINT * vec4(rgb, alpha) * (1.0 - FADE * fog_opacity(fog));
}
#else
// With dual-source blending, the frame buffer is multiplied by this before `result` is added.
layout(location = 0, index = 1) out vec4 kept;

vec3 blend_factor(vec3 weights, vec4 stage)
{
    return weights.x + weights.y * stage.rgb + weights.z * stage.a;
}

void main()
{
    vec4 stage = tint * (TEXTURED > 0.0 ? texture(image0, uvs.xy) : vec4(1.0));
    stage.rgb *= LIT > 0.0 ? texture(image1, uvs.zw).rgb : vec3(1.0);
    if (stage.a < LEAST_ALPHA || stage.a >= TOO_MUCH_ALPHA)
        discard;
    float opacity = FOGGED * fog_opacity(fog);
    result = vec4(mix(stage.rgb * blend_factor(SOURCE_WEIGHTS, stage), FOG_COLOUR, opacity), stage.a);
    kept = vec4(blend_factor(TARGET_WEIGHTS, stage) * (1.0 - opacity), 0.0);
}
#endif
