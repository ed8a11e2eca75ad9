#ifndef GESSO_SIMPLIFY_H
#define GESSO_SIMPLIFY_H

#include <gesso/scene.h>

#endif
