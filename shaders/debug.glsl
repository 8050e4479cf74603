// Coloured lines and panes in the world.
#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 colour;
uniform vec4 setting[6]; // the start of bw_setting
out vec4 ink;

void main()
{
    // Drawn a little nearer than it is, a line in a wall is not lost in it.
    vec3 to_eye = setting[4].xyz - position;
    bool orthographic = setting[3].xyz == vec3(0.0);
    vec4 point = vec4(position + (orthographic ? -setting[5].xyz : 0.004 * to_eye), 1.0);
    gl_Position = vec4(dot(setting[0], point), dot(setting[1], point), dot(setting[2], point), dot(setting[3], point));
    ink = colour;
}
#else
in vec4 ink;
out vec4 result;

void main()
{
    result = ink;
}
#endif
