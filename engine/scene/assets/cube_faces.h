/* Six square pictures as seen from the centre of a cube, and unfolding them into a panorama. */
#ifndef GESSO_SCENE_ASSETS_CUBE_FACES_H
#define GESSO_SCENE_ASSETS_CUBE_FACES_H

#include "scene/assets/environment.h"
#include "scene/geometry.h"

/* The camera that sees a face, in the order of gso_environment_faces. */
vec3s gso_cube_face_forward(int face);
vec3s gso_cube_face_up(int face);

/* The panorama is four faces wide, and each pixel is the mean of `samples` x `samples` points. The
 * caller frees its pixels. */
gso_result gso_cube_faces_unfold(gso_context *ctx, const gso_panorama faces[GSO_CUBE_FACES],
                                 int samples, gso_panorama *panorama);

gso_result gso_cube_faces_read(gso_context *ctx, const gso_environment_faces *desc,
                               gso_panorama *panorama);

#endif
