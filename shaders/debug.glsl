// Coloured lines and triangles in the world.
#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 colour;
uniform vec4 view[6]; // the start of bw_view_uniforms
out vec4 vertex_colour;

void main()
{
    // A depth bias: moved a little towards the eye, a line that lies in a wall passes the depth test.
    vec3 to_eye = view[4].xyz - position;
    bool orthographic = view[3].xyz == vec3(0.0);
    vec4 point = vec4(position + (orthographic ? -view[5].xyz : 0.004 * to_eye), 1.0);
    gl_Position = vec4(dot(view[0], point), dot(view[1], point), dot(view[2], point), dot(view[3], point));
    vertex_colour = colour;
}
#else
in vec4 vertex_colour;
out vec4 result;

void main()
{
    result = vertex_colour;
}
#endif
