// One colour over the whole picture, from a triangle that needs no vertices.
#ifdef VERTEX
void main()
{
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
#else
uniform vec4 colour;
out vec4 result;

void main()
{
    result = colour;
}
#endif
