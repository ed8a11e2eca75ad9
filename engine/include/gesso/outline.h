/* Outlines around selected nodes, of a constant width in the picture. */
#ifndef GESSO_OUTLINE_H
#define GESSO_OUTLINE_H

#include <gesso/scene.h>

GSO_BEGIN_DECLARATIONS

#define GSO_MAX_OUTLINE_WIDTH 32

/* One line around all that its nodes and their descendants cover together. */
typedef struct gso_outline {
    const gso_node *nodes; /* those that are null or destroyed are left out */
    int node_count;
    gso_optional_color color; /* sRGB, straight alpha; it is not tone mapped. Default: white */
    float width;              /* in the target's pixels, up to 32. Default: 2 */
    bool shows_hidden;        /* it also goes around the parts that other nodes hide */
    uint64_t reserved[4];
} gso_outline;

GSO_END_DECLARATIONS

#endif
