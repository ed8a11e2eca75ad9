/* Models are tables of parts: balls, rounded boxes, and shapes turned as on a lathe. Each is cut as
 * finely as the builder's tolerance asks, so one table gives every level of detail. */
#ifndef WICK_ART_PARTS_H
#define WICK_ART_PARTS_H

#include "art/builder.h"

typedef enum part_shape {
    BALL,   /* `size` is its radii */
    BOX,    /* `size` is its sides */
    TURNED, /* its rings are joined by straight lines, and `size` scales them */
    CURVED  /* they are joined by a smooth curve */
} part_shape;

/* A cross-section. The surface faces outward where the rings rise. */
typedef struct ring {
    float y;
    float radius;
    uint32_t color; /* up to the next ring. Default: the part's, which alone is dyed */
    int joint;      /* Default: the part's */
    float x, z;     /* of its centre */
} ring;

typedef struct part {
    part_shape shape;
    gso_vec3 at;
    gso_vec3 size; /* Default: (1, 1, 1) */
    uint32_t color;
    int joint;
    gso_vec3 turn; /* yaw, pitch and roll */
    const ring *rings;
    int ring_count;
    float glow;    /* it emits this much of its colour. It becomes the vertices' uv.x, */
    bool dyed;     /* and uv.y is 1 where the node's data multiplies the colour */
    bool mirrored; /* it has a twin on the other side of X */
} part;

#define RINGS(array) .rings = (array), .ring_count = GSO_COUNT(array)

void add_part(builder *mesh, const part *added);
void add_parts(builder *mesh, const part *parts, int count);

/* A round bar with closed ends. */
void add_rod(builder *mesh, gso_vec3 from, gso_vec3 to, float radius, uint32_t color);

#endif
