/* Gesso: rendering, compositing and compute on OpenGL and OpenGL ES. */
#ifndef GESSO_GESSO_H
#define GESSO_GESSO_H

#include <gesso/animation.h>
#include <gesso/base.h>
#include <gesso/binding.h>
#include <gesso/buffer.h>
#include <gesso/capabilities.h>
#include <gesso/context.h>
#include <gesso/dump.h>
#include <gesso/effect.h>
#include <gesso/extension.h>
#include <gesso/format.h>
#include <gesso/graph.h>
#include <gesso/host.h>
#include <gesso/image.h>
#include <gesso/inspect.h>
#include <gesso/kernel.h>
#include <gesso/light.h>
#include <gesso/material.h>
#include <gesso/mesh.h>
#include <gesso/model.h>
#include <gesso/pass.h>
#include <gesso/picture_color.h>
#include <gesso/picture_filters.h>
#include <gesso/picture_geometry.h>
#include <gesso/picture_layers.h>
#include <gesso/pipeline.h>
#include <gesso/primitives.h>
#include <gesso/program.h>
#include <gesso/readback.h>
#include <gesso/recovery.h>
#include <gesso/render.h>
#include <gesso/sampler.h>
#include <gesso/scene.h>
#include <gesso/scope.h>
#include <gesso/spatial.h>
#include <gesso/stream.h>
#include <gesso/target.h>
#include <gesso/texture.h>
#include <gesso/texture_image.h>
#include <gesso/tone_map.h>

#endif
