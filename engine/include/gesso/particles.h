#ifndef GESSO_PARTICLES_H
#define GESSO_PARTICLES_H

#include <gesso/scene.h>

#endif
