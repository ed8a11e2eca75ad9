/* Steps that several operations are built from. Each takes nodes and returns one. */
#ifndef GESSO_COMPOSITE_STEPS_H
#define GESSO_COMPOSITE_STEPS_H

#include "composite/graph.h"

#include <gesso/picture_layers.h>

/* Numbers in descs stay within this, so that products of two are finite. */
#define GSO_LARGE_NUMBER 1e18

/* sources.c */

int gso_step_texture(gso_builder *builder, gso_texture texture);
int gso_step_image(gso_builder *builder, const gso_image *image);

/* What a shader reads from, or must write to, storage with this format and these tags. */
gso_form gso_form_of(gso_format format, gso_color_space space, gso_alpha_mode alpha_mode);

/* `color` is sRGB and straight. */
int gso_step_color(gso_builder *builder, int width, int height, gso_color color);

/* forms.c */

/* A desc's colour space, checked, or `fallback`. */
gso_color_space gso_working_space(gso_builder *builder, gso_color_space space,
                                  gso_color_space fallback);

/* Data keeps its values and stays data. Asking for data leaves the colour space as it is. */
int gso_step_convert(gso_builder *builder, int input, gso_color_space space, bool premultiplied);

/* Premultiplied in `space`, as a filter needs it, unless the values are to be taken as they are. */
int gso_step_for_filter(gso_builder *builder, int input, gso_color_space space);

/* Brings colours that a filter has overshot back into range. Data is left alone, and so is
 * everything if the filter has `changed` nothing. */
int gso_step_settle(gso_builder *builder, int input, gso_color_space space, bool changed);

/* The largest value that a colour of the node may have. */
float gso_node_ceiling(const gso_picture_node *node);

/* views.c */

int gso_step_copy(gso_builder *builder, int input, bool stored);

/* One of two nodes of the same form, with the other dormant. */
int gso_step_choose(gso_builder *builder, int first, int second, bool takes_second);

/* A node of the canvas's size, transparent but for `input` at the canvas's x and y. */
int gso_step_place(gso_builder *builder, int input, gso_rect canvas);
int gso_step_flip(gso_builder *builder, int input, bool left_right, bool top_bottom);
int gso_step_quarter_turns(gso_builder *builder, int input, int turns);

/* resample.c */

/* Of the desc, the mode and `never_enlarge` are not used, and no field is left at a default. */
int gso_step_resize(gso_builder *builder, int input, const gso_resize_desc *desc);

/* These take values as they are, and clamp at the edges. Reducing adds a border, so that clamping
 * the result is like clamping the input; expanding to the first size takes the border off. */
int gso_step_blur(gso_builder *builder, int input, double sigma);
int gso_step_blur_reduced(gso_builder *builder, int input, double sigma); /* before expanding */
int gso_step_reduce(gso_builder *builder, int input, int factor);
int gso_step_expand(gso_builder *builder, int input, int factor, int width, int height);

/* warp.c */

int gso_step_warp(gso_builder *builder, int input, const gso_warp_desc *desc);

/* layers.c */

/* The two have one size. Of the desc, only the mode, operator, opacity and space are used. */
int gso_step_layer(gso_builder *builder, int backdrop, int source, const gso_layer_desc *desc);

#endif
