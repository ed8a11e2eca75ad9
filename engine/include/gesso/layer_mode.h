/* The blend modes of W3C Compositing and Blending Level 1, for the compositor and the canvas. */
#ifndef GESSO_LAYER_MODE_H
#define GESSO_LAYER_MODE_H

#include <gesso/base.h>

GSO_BEGIN_DECLARATIONS

/* How the colours mix where the source and the backdrop overlap. */
typedef enum gso_layer_mode {
    GSO_MODE_NORMAL = 0,
    GSO_MODE_MULTIPLY = 1,
    GSO_MODE_SCREEN = 2,
    GSO_MODE_OVERLAY = 3,
    GSO_MODE_DARKEN = 4,
    GSO_MODE_LIGHTEN = 5,
    GSO_MODE_COLOR_DODGE = 6,
    GSO_MODE_COLOR_BURN = 7,
    GSO_MODE_HARD_LIGHT = 8,
    GSO_MODE_SOFT_LIGHT = 9,
    GSO_MODE_DIFFERENCE = 10,
    GSO_MODE_EXCLUSION = 11,
    GSO_MODE_HUE = 12,
    GSO_MODE_SATURATION = 13,
    GSO_MODE_COLOR = 14,
    GSO_MODE_LUMINOSITY = 15
} gso_layer_mode;

GSO_END_DECLARATIONS

#endif
