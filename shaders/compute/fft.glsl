// One pass of a Stockham FFT of any radix, written as a gather: it joins `radix` transforms of
// length `solved` into each longer one, and leaves no reordering to do at the end.

uniform uint axis_length;
uniform uint stride; // between neighbours along the axis
uniform uint radix;
uniform uint solved;
uniform vec2 factors; // the sign of the exponent, and the scale of the result

// Multiplying up the powers of a twiddle gathers error, so it is computed afresh this often.
const uint FRESH_TWIDDLES = 8u;

vec2 multiply(vec2 first, vec2 second) {
    return first.x * second + first.y * vec2(-second.y, second.x);
}

// The point `part / whole` of the way round the unit circle. GLSL's sin and cos may be off by
// 2^-11, so this finds the quadrant in integers and sums the series.
vec2 twiddle(uint part, uint whole) {
    uint quadrant = (4u * part + whole / 2u) / whole;
    float x = 1.57079632679 * float(int(4u * part - quadrant * whole)) / float(whole);
    float x2 = x * x;
    float sine = x + x * x2 * (-1.0 / 6.0 + x2 * (1.0 / 120.0 + x2 * (-1.0 / 5040.0 + x2 / 362880.0)));
    float tail = 1.0 / 24.0 + x2 * (-1.0 / 720.0 + x2 * (1.0 / 40320.0 - x2 / 3628800.0));
    vec2 point = vec2(1.0 + x2 * (-0.5 + x2 * tail), sine);
    point = (quadrant & 1u) != 0u ? vec2(-point.y, point.x) : point;
    point = (quadrant & 2u) != 0u ? -point : point;
    return vec2(point.x, point.y * factors.x);
}

vec2 gso_element(uint index) {
    uint position = index / stride % axis_length;
    uint joined = solved * radix;
    uint frequency = position % joined;
    uint first_term = position / joined * solved + frequency % solved;
    uint address = index - (position - first_term) * stride;
    uint spacing = axis_length / radix * stride;

    vec2 rotation = twiddle(frequency, joined);
    vec2 weight = rotation;
    uint turn = frequency;
    vec2 sum = source(address);
    for (uint term = 1u; term < radix; term++) {
        if (term % FRESH_TWIDDLES == 0u) {
            weight = twiddle(turn, joined);
        }
        sum += multiply(source(address + term * spacing), weight);
        weight = multiply(weight, rotation);
        turn += frequency;
        turn -= turn >= joined ? joined : 0u;
    }
    return sum * factors.y;
}
