// The second half of an exact distance transform. The input holds each pixel's distance to the
// nearest seed in its own row.

float gso_through_row(ivec2 p, int row, ivec4 area) {
    int y = clamp(row, area.y, area.w);
    vec2 away = vec2(gso_input_within(ivec2(p.x, y)).x, float(y - p.y));
    return dot(away, away);
}

// Goes outward from the pixel's row, until no farther row could hold a nearer seed.
float gso_squared_distance(ivec2 p, int reach, float largest) {
    ivec4 area = gso_input_area();
    int nearest = max(max(area.y - p.y, p.y - area.w), 0);
    int farthest = min(reach, max(p.y - area.y, area.w - p.y));
    float least = largest;
    for (int away = nearest; away <= farthest && float(away) * float(away) < least; away++) {
        least = min(least, gso_through_row(p, p.y - away, area));
        least = min(least, gso_through_row(p, p.y + away, area));
    }
    return least;
}
