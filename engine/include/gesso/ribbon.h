#ifndef GESSO_RIBBON_H
#define GESSO_RIBBON_H

#include <gesso/scene.h>

#endif
