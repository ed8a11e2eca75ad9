// Puts the pixels of a stand-in back into its target, whose rows run the same way.

uniform sampler2D gso_stand_in;

out vec4 gso_output;

void main() {
    gso_output = texelFetch(gso_stand_in, ivec2(gl_FragCoord.xy), 0);
}
