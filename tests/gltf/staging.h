/* Samples on the scene tests' stage. */
#ifndef GESSO_TESTS_GLTF_STAGING_H
#define GESSO_TESTS_GLTF_STAGING_H

#include "../scene/fixtures.h"
#include "samples.h"

/* The stage shows base colours. */
void open_both(stage *set, sample *file, void **state);

gso_model load_sample(const stage *set, sample *file, gso_model_desc desc);
gso_node place_model(const stage *set, gso_model model, const gso_instance_desc *desc);

/* Draws the sample alone, and returns the pixel at the centre. */
const uint8_t *draw_sample(stage *set, sample *file);

/* Gives the material a base colour texture, from an image with these members. */
void paint_sample(sample *file, const char *image_members);

#endif
