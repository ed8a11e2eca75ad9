// Grading with colour look-up tables.

#include <gesso/kit/lut.glsl>
