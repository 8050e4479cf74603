// One colour for everything drawn.
#ifdef VERTEX
layout(location = 0) in vec3 position;
uniform mat4 to_clip;

void main()
{
    gl_Position = to_clip * vec4(position, 1.0);
}
#else
uniform vec4 colour;
out vec4 result;

void main()
{
    result = colour;
}
#endif
