// What a layer with a blend mode needs.

#include <gesso/composite/operators.glsl>
#include <gesso/kit/blend_modes.glsl>
