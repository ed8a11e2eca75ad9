// Widens a mask. Along a row it finds the nearest covered pixel, as its distance and its coverage.
// Along a column it finds the nearest of those, and draws the band outside the mask.

uniform sampler2D mask;
uniform sampler2D rows;
uniform ivec4 area; // its first and last texels, beyond which nothing is known
uniform float width;
uniform vec4 color;

out vec4 result;

vec2 read(sampler2D image, ivec2 offset) {
    return texelFetch(image, clamp(ivec2(gl_FragCoord.xy) + offset, area.xy, area.zw), 0).rg;
}

// A sliver of a far part between two near ones may have been taken for hidden. This closes such cracks.
float inside() {
    float across = min(read(mask, ivec2(-1, 0)).r, read(mask, ivec2(1, 0)).r);
    float along = min(read(mask, ivec2(0, -1)).r, read(mask, ivec2(0, 1)).r);
    return max(read(mask, ivec2(0)).r, max(across, along));
}

void main() {
    int reach = int(ceil(width));
    float least = 1e9; // from the pixel's far side to the mask's edge
#ifdef GSO_ALONG_COLUMNS
    for (int step = -reach; step <= reach; step++) {
        vec2 found = read(rows, ivec2(0, step));
        float gap = length(vec2(round(found.x * 255.0), step)) - found.y;
        least = found.y > 0.0 ? min(least, gap) : least;
    }
    result = color * (clamp(width - least, 0.0, 1.0) * (1.0 - inside()));
#else
    result = vec4(0.0);
    for (int step = -reach; step <= reach; step++) {
        float coverage = read(mask, ivec2(step, 0)).r;
        float gap = float(abs(step)) - coverage;
        if (coverage > 0.0 && gap < least) {
            least = gap;
            result = vec4(float(abs(step)) / 255.0, coverage, 0.0, 0.0);
        }
    }
#endif
}
