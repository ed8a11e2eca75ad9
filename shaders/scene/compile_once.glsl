// llvmpipe compiles a shader that replaces its target twice, unless it can discard. The second
// version only saves reading the target, which is little beside a long shader's own work.
void gso_compile_once() {
#ifdef GSO_SOFTWARE
    if (gl_FragCoord.x < 0.0) {
        discard;
    }
#endif
}
