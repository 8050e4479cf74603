// The UI's quads: a colour whose alpha comes from the glyph atlas, or an image.
#ifdef VERTEX
layout(location = 0) in vec4 corner; // the pixel from the top left, then the texel
layout(location = 1) in vec4 tint;
uniform vec2 picture_size;
out vec2 texel;
flat out vec4 colour;

void main()
{
    texel = corner.zw;
    colour = tint;
    gl_Position = vec4((corner.xy / picture_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
#else
in vec2 texel;
flat in vec4 colour;
uniform sampler2D atlas;
uniform bool is_picture;
out vec4 result;

void main()
{
    if (is_picture) {
        result = texture(atlas, texel / vec2(textureSize(atlas, 0)));
        return;
    }
    float coverage = texelFetch(atlas, ivec2(texel), 0).r;
    // Blending is not linear, so pale letters on a dark ground would look thin.
    result = vec4(colour.rgb, colour.a * coverage * (1.4 - 0.4 * coverage));
}
#endif
