// Where the centres of pixels fall along an axis of another length.

// (position + 0.5) x numerator / denominator, as a whole number and a remainder in halves of
// 1 / denominator. Floats give a guess, and integers that may wrap give its exact error.
ivec2 gso_scaled_centre(int position, int numerator, int denominator) {
    int guess = int((float(position) + 0.5) * (float(numerator) / float(denominator)));
    uint remainder = uint(2 * position + 1) * uint(numerator) - uint(guess) * uint(2 * denominator);
    return ivec2(guess, int(remainder));
}

int gso_nearest_index(int position, int numerator, int denominator) {
    const int BIAS = 16; // keeps the division from seeing a negative number
    ivec2 centre = gso_scaled_centre(position, numerator, denominator);
    return centre.x + (centre.y + BIAS * 2 * denominator) / (2 * denominator) - BIAS;
}

// `ratio` holds the axis as a unit vector, the numerator and the denominator.
ivec2 gso_nearest_pixel(ivec2 p, ivec4 ratio) {
    int position = ratio.y != 0 ? p.y : p.x;
    return p + ratio.xy * (gso_nearest_index(position, ratio.z, ratio.w) - position);
}
