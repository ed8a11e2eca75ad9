/* Numbers as shapes. A share is from 0 to 1. */
#ifndef GESSO_EXAMPLES_GAUGES_H
#define GESSO_EXAMPLES_GAUGES_H

#include "look.h"

/* A row of five, filled as far as `rating`. */
void draw_stars(const screen_look *look, gso_vec2 first_center, float radius, float rating);

void draw_bar(const screen_look *look, gso_box box, float share, gso_color color);

/* An ability that is ready again when `share` reaches 1. */
void draw_cooldown(const screen_look *look, gso_vec2 center, icon_name icon, gso_color color,
                   float share, float seconds);

void draw_area_chart(const screen_look *look, gso_box box, const float *shares, int count,
                     gso_color color);

#endif
