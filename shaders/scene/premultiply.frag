// Copies a texture, row for stored row, with its colour multiplied by its alpha.

uniform sampler2D original;

out vec4 copy;

void main() {
    vec4 texel = texelFetch(original, ivec2(gl_FragCoord.xy), 0);
    copy = vec4(texel.rgb * texel.a, texel.a);
}
