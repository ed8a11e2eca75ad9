/* A planar mirror's picture is a render of its own, from the eye's image behind the plane. */
#ifndef GESSO_SCENE_RENDER_INDIRECT_PLANAR_MIRROR_H
#define GESSO_SCENE_RENDER_INDIRECT_PLANAR_MIRROR_H

#include "scene/render/renderer.h"

/* The job points to the rest, so it must not be moved. */
typedef struct gso_mirror_render {
    gso_render_job job;
    gso_render_desc desc;
    gso_reflections reflections;
} gso_mirror_render;

/* Gives `job` a texture for the picture, and starts the render into that. */
gso_result gso_planar_mirror_start(gso_render_job *job, gso_mirror_render *mirror);

/* Aims that render, and fills in the mirror's part of the job's block. False if the job's camera
 * does not see the front of the plane, and there is nothing to draw. */
bool gso_planar_mirror_aim(gso_render_job *job, gso_mirror_render *mirror);

#endif
