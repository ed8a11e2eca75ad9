/* The way that a render's pixels reach its target: straight, or through a buffer of the scene's. */
#ifndef GESSO_SCENE_ROUTE_H
#define GESSO_SCENE_ROUTE_H

#include "scene/renderer.h"

typedef struct gso_route {
    gso_rect area;              /* of the target; empty for a minimised window */
    gso_output_features output; /* that the target needs */
    bool buffered;
    /* A texture is upside down to GL, which mirrors the pattern of its samples. Drawing it upside
     * down again gives the edges that a window or a browser has. */
    bool upside_down;
    bool develops; /* the buffer holds linear light, which is tone mapped on the way out */
    gso_color_buffer_key buffer; /* its size is that of what is drawn, buffered or not */
} gso_route;

/* Checks the desc, apart from its camera. */
gso_result gso_route_plan(gso_context *ctx, const gso_graph *graph, const gso_render_desc *desc,
                          gso_route *route);

/* What a shader with this encoding outputs for an sRGB colour with straight alpha. */
gso_color gso_output_color(gso_color color, gso_encoding encoding);

#endif
