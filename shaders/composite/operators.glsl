// The Porter-Duff operators, on premultiplied colours. No colour may pass `ceiling`.

vec4 gso_operator_clear(vec4 below, vec4 above, float ceiling) {
    return vec4(0.0);
}

vec4 gso_operator_copy(vec4 below, vec4 above, float ceiling) {
    return above;
}

vec4 gso_operator_destination(vec4 below, vec4 above, float ceiling) {
    return below;
}

vec4 gso_operator_source_over(vec4 below, vec4 above, float ceiling) {
    return above + below * (1.0 - above.a);
}

vec4 gso_operator_destination_over(vec4 below, vec4 above, float ceiling) {
    return above * (1.0 - below.a) + below;
}

vec4 gso_operator_source_in(vec4 below, vec4 above, float ceiling) {
    return above * below.a;
}

vec4 gso_operator_destination_in(vec4 below, vec4 above, float ceiling) {
    return below * above.a;
}

vec4 gso_operator_source_out(vec4 below, vec4 above, float ceiling) {
    return above * (1.0 - below.a);
}

vec4 gso_operator_destination_out(vec4 below, vec4 above, float ceiling) {
    return below * (1.0 - above.a);
}

vec4 gso_operator_source_atop(vec4 below, vec4 above, float ceiling) {
    return above * below.a + below * (1.0 - above.a);
}

vec4 gso_operator_destination_atop(vec4 below, vec4 above, float ceiling) {
    return above * (1.0 - below.a) + below * above.a;
}

vec4 gso_operator_xor(vec4 below, vec4 above, float ceiling) {
    return above * (1.0 - below.a) + below * (1.0 - above.a);
}

vec4 gso_operator_lighter(vec4 below, vec4 above, float ceiling) {
    return min(above + below, vec4(vec3(ceiling), 1.0));
}
