/* The work that a frequency filter does before its pass. A spectrum is a buffer with two planes of
 * complex numbers, red + i green and blue + i alpha, each the picture with a mirrored margin. */
#ifndef GESSO_COMPOSITE_FREQUENCY_H
#define GESSO_COMPOSITE_FREQUENCY_H

#include "composite/node.h"

uint64_t gso_spectrum_peak_bytes(const gso_picture_node *node);
gso_result gso_spectrum_create(gso_context *ctx, const gso_picture_node *node,
                               gso_buffer *spectrum);

/* Transforms the planes, takes out the high frequencies and transforms them back. */
gso_result gso_spectrum_filter(gso_context *ctx, const gso_picture_node *node, gso_buffer spectrum,
                               gso_lowering lowering);

#endif
