// Resampling filters, at `offset` pixels from the centre. `shape` holds the radius in pixels, the
// inverse of the filter's unit, and the radius in units of a smooth filter that is the Gaussian.

// sinc(x) sinc(x / 3) within 0.00003: its zeroes, times a polynomial fitted by least squares.
// That is quicker than GLSL's sin(), and more exact.
float gso_weight_lanczos3(float offset, vec4 shape) {
    float u = offset * offset * (shape.y * shape.y);
    float last_zero = max(1.0 - u * (1.0 / 9.0), 0.0);
    float zeroes = (1.0 + u * (0.25 * u - 1.25)) * last_zero * last_zero;
    float tail = -5.77226331e-3 + u * (3.43468949e-4 - u * 9.53661635e-6);
    return zeroes * (1.0 + u * (-3.55332822e-1 + u * (5.84985619e-2 + u * tail)));
}

float gso_weight_box(float offset, vec4 shape) {
    float half_width = 0.5 / shape.y;
    return max(min(offset + 0.5, half_width) - max(offset - 0.5, -half_width), 0.0);
}

float gso_weight_bilinear(float offset, vec4 shape) {
    return max(1.0 - abs(offset) * shape.y, 0.0);
}

// Mitchell and Netravali's family of cubics.
float gso_cubic(float offset, float b, float c) {
    float x = min(abs(offset), 2.0);
    float inner = ((12.0 - 9.0 * b - 6.0 * c) * x + (12.0 * b + 6.0 * c - 18.0)) * x * x + 6.0 - 2.0 * b;
    float outer = (2.0 - x) * (2.0 - x) * ((2.0 * b + 6.0 * c) - (b + 6.0 * c) * x);
    return (x < 1.0 ? inner : outer) / 6.0;
}

float gso_weight_catmull_rom(float offset, vec4 shape) {
    return gso_cubic(offset * shape.y, 0.0, 0.5);
}

float gso_weight_mitchell(float offset, vec4 shape) {
    return gso_cubic(offset * shape.y, 1.0 / 3.0, 1.0 / 3.0);
}

// A Gaussian, or a quadratic B-spline, which is 0 wherever a Gaussian is cut off.
float gso_weight_smooth(float offset, vec4 shape) {
    float x = abs(offset) * shape.y;
    float outer = max(1.5 - x, 0.0);
    float inner = max(0.5 - x, 0.0);
    float spline = outer * outer - 3.0 * inner * inner;
    return x < shape.z ? exp2(-0.72134752 * x * x) : spline;
}
