/* Many copies of a node's mesh, placed by buffers on the GPU, such as those that a kernel writes.
 *
 *     gso_node_set_instances(ctx, node, &(gso_instances_desc){
 *         .count = 100000, .positions = {buffer}, .bounds = {{-9, 0, -9}, {9, 5, 9}}});
 */
#ifndef GESSO_INSTANCES_H
#define GESSO_INSTANCES_H

#include <gesso/scene.h>

GSO_BEGIN_DECLARATIONS

/* Each range holds four floats for each copy, in a buffer with GSO_BUFFER_VERTEX, which the node
 * keeps alive. Only `positions` is required. A copy is scaled, rotated and moved within the node's
 * space. Copies are drawn in the buffers' order, as one draw, and picking passes through them. They
 * share one winding, so a copy that is mirrored needs a double-sided material. */
typedef struct gso_instances_desc {
    int count;
    gso_bounds bounds;          /* around all the copies, whole, in the node's space */
    gso_buffer_range positions; /* x, y and z, and in w a scale: 0 draws nothing */
    gso_buffer_range rotations; /* quaternions. A flat billboard is rotated within the picture */
    gso_buffer_range scales;    /* x, y and z multiply that scale */
    gso_buffer_range tints;     /* multiply the node's */
    gso_buffer_range data;      /* takes the place of the node's */
    int stride; /* bytes from one copy to the next in each range, up to 252. Default: 16 */
    uint64_t reserved[8];
} gso_instances_desc;

/* The node needs a mesh, whose pose all the copies share. NULL leaves it with its one copy. Calling
 * it in each frame, to swap buffers or change the count, allocates nothing. */
GSO_API gso_result gso_node_set_instances(gso_context *ctx, gso_node node,
                                          const gso_instances_desc *desc);

GSO_END_DECLARATIONS

#endif
