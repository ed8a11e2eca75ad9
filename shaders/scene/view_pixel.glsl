// Patterns go by this, so that they are the same wherever a view is drawn, and whichever way up.

#include <gesso/scene/frame.glsl>

// From the top left of the view as it will be shown, or in a shadow's tile from that of its layer.
vec2 gso_view_pixel() {
    vec2 pixel = gso_fragment_position() - gso_frame.cluster_grid.xy;
    return vec2(pixel.x, abs(gso_frame.flipped_rows - pixel.y));
}
