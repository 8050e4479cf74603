// The steps from which src/render/program_source.c composes a program. It appends the varyings and main().

// A pass's own uniforms; src/scene/animate.c fills them.
uniform vec4 uniforms[SLOT_COUNT];

// bw_view_uniforms, in src/draw/draw_list.h.
uniform vec4 view[14];
#define EYE view[4].xyz
#define EYE_FOG_DEPTH view[4].w
#define FORWARD view[5].xyz
#define LEFT view[6].xyz
#define UP view[7].xyz
#define FOG_COLOUR view[8].rgb
#define FOG_DENSITY view[8].w
#define FOG_DEPTH view[9]
#define AMBIENT view[10].rgb
#define DIRECTED view[11].rgb
#define LIGHT_DIRECTION view[12].xyz
#define FOG_CURVE view[13].x
#define FOG_START view[13].y
#define FOG_MOST view[13].z
#define FOG_RADIAL view[13].w
#define HALF_PICTURE vec2(view[6].w, view[7].w)

#ifdef VERTEX
#define VARYING out

layout(location = 0) in vec3 stored_position;
layout(location = 1) in vec4 stored_uv; // the texture's pair, then the lightmap's
layout(location = 2) in vec3 stored_normal;
layout(location = 3) in vec3 pivot;
layout(location = 4) in vec4 colour;
layout(location = 5) in vec4 face_colour;
layout(location = 6) in vec4 cluster_colour;
// The light styles after the first, in a map that has any.
layout(location = 7) in vec2 style_uvs[3];
layout(location = 10) in vec4 style_colours[3];

// A later pass tests for equal depth, so every program must place a vertex alike.
invariant gl_Position;

vec3 position;
vec3 normal;
float vertex_alpha;

vec3 safe_normalize(vec3 v)
{
    return v * inversesqrt(max(dot(v, v), 1e-20));
}

// Quake III's sine table has 1024 steps, and closes one step early.
float sine(float turns)
{
    return sin(floor(fract(turns) * 1024.0) * (6.28318531 / 1023.0));
}

float triangle(float turns)
{
    return 1.0 - 4.0 * abs(fract(turns + 0.25) - 0.5);
}

float square(float turns)
{
    return fract(turns) < 0.5 ? 1.0 : -1.0;
}

float sawtooth(float turns)
{
    return fract(turns);
}

float inverse_sawtooth(float turns)
{
    return 1.0 - fract(turns);
}

// Three values in -1..1 that belong to a lattice point.
vec3 lattice(vec4 cell)
{
    uvec4 wrapped = uvec4(mod(cell, 256.0));
    uvec3 bits = (wrapped.x | wrapped.y << 8 | wrapped.z << 16 | wrapped.w << 24) + uvec3(1u, 0x68e31da4u, 0xb5297a4du);
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return vec3(bits >> 16) / 32767.5 - 1.0;
}

vec3 noise(vec4 point)
{
    vec3 sum = vec3(0.0);
    for (int corner = 0; corner < 16; corner++) {
        vec4 offset = vec4(ivec4(corner, corner >> 1, corner >> 2, corner >> 3) & 1);
        vec4 weights = 1.0 - abs(fract(point) - offset);
        sum += lattice(floor(point) + offset) * (weights.x * weights.y * weights.z * weights.w);
    }
    return sum;
}

#define deform_wave(n, wave) position += normal * (n.x + n.y * wave(n.z + n.w * (position.x + position.y + position.z)))
#define deform_move(n, wave) position += n.xyz
#define deform_bulge(n, wave) position += normal * (n.y * sine(stored_uv.x * n.x + n.z))
#define deform_normal(n, wave) normal = safe_normalize(normal + n.x * noise(vec4(0.98 * position, n.y)))
#define deform_sprite(n, wave) face_viewer(LEFT * stored_normal.x + UP * stored_normal.y)
#define deform_long_sprite(n, wave) face_viewer(safe_normalize(cross(stored_normal, FORWARD)) * length(stored_normal))

void face_viewer(vec3 offset)
{
    position += pivot + offset - stored_position;
    normal = -FORWARD;
}

void transform_vertex()
{
    vec4 point = vec4(position, 1.0);
    gl_Position = vec4(dot(view[0], point), dot(view[1], point), dot(view[2], point), dot(view[3], point));
}

// Each copy fades as a whole, by the depth of its place. A faint one is moved out of the view.
void cull_foliage(vec4 cull)
{
    vertex_alpha = min((cull.x - dot(view[3], vec4(pivot, 1.0))) * cull.y, 1.0);
    if (vertex_alpha < max(cull.z, 0.0))
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}

vec4 reflection_uv()
{
    vec3 reflected = reflect(safe_normalize(position - EYE), normal);
    return vec4(0.5 + 0.5 * reflected.y, 0.5 - 0.5 * reflected.z, 0.0, 0.0);
}

vec2 map_uv(vec4 source, vec4 s, vec4 t, vec4 offset)
{
    return vec2(dot(source, s), dot(source, t)) + offset.xy;
}

vec2 turbulence(vec4 wave, vec4 matrix)
{
    vec2 turns = vec2(position.x + position.z, position.y) / 1024.0 + wave.y;
    return mat2(matrix) * (wave.x * vec2(sine(turns.x), sine(turns.y)));
}

vec3 diffuse()
{
    return min(AMBIENT + max(dot(normal, LIGHT_DIRECTION), 0.0) * DIRECTED, 1.0);
}

// Quake III's highlight comes from this one fixed point.
float specular()
{
    vec3 reflected = reflect(safe_normalize(position - vec3(-960.0, 1980.0, 96.0)), normal);
    float facing = max(dot(reflected, safe_normalize(EYE - position)), 0.0);
    return min(facing * facing * facing * facing, 1.0);
}

// From x to y with distance: it starts at z, and w is 1 / its length.
float ramp(vec4 numbers)
{
    float along = clamp((distance(position, EYE) - numbers.z) * numbers.w, 0.0, 1.0);
    return clamp(mix(numbers.x, numbers.y, along), 0.0, 1.0);
}

float portal_fade(vec4 offset)
{
    return min(distance(position, EYE) * offset.z, 1.0);
}

// The share of the line of sight that is in the fog.
float fog_share()
{
    float depth = dot(FOG_DEPTH, vec4(position, 1.0));
    return EYE_FOG_DEPTH >= 0.0 ? step(0.0, depth) : depth >= 1.0 ? depth / (depth - EYE_FOG_DEPTH) : 0.0;
}

#ifdef FOG_CURVES
// The offset from the eye, since a distance from it cannot be interpolated.
vec4 fog_path()
{
    return vec4(gl_Position.xy * HALF_PICTURE * FOG_RADIAL, gl_Position.w, fog_share());
}
#else
// The distance along the view, in units of the fog's own.
vec2 fog_path()
{
    return vec2(gl_Position.w * FOG_DENSITY, fog_share());
}
#endif

#else
#define VARYING in

layout(location = 0) out vec4 result;

// 1 within about a pixel of where any of the three is 0.
float on_edge(vec3 distances)
{
    vec3 pixels = distances / max(fwidth(distances), 1e-9);
    return 1.0 - smoothstep(0.4, 1.0, min(min(pixels.x, pixels.y), pixels.z));
}

// A polygon that is not flat has no normal of its own.
vec4 normal_colour(vec3 normal, vec3 position)
{
    vec3 facet = cross(dFdx(position), dFdy(position));
    return vec4(0.5 + 0.5 * normalize(dot(normal, normal) > 0.0 ? normal : facet), 1.0);
}
#endif

// The curves are in the order of bw_fog_curve.
float fog_opacity(vec4 path)
{
    float x = max(sign(path.z) * length(path.xyz) * path.w - FOG_START, 0.0) * FOG_DENSITY;
    vec4 curves = vec4(sqrt(x), x, 1.0 - exp(-x), 1.0 - exp(-log(255.0) * x * x));
    return FOG_MOST * min(curves[int(FOG_CURVE)], 1.0);
}

float fog_opacity(vec2 path)
{
    return sqrt(clamp(path.x * path.y, 0.0, 1.0));
}
