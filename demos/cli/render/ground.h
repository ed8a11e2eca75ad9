/* A soft shadow under the model, on a ground that is otherwise not there. */
#ifndef GESSO_CLI_RENDER_GROUND_H
#define GESSO_CLI_RENDER_GROUND_H

#include "studio.h"

/* Casts it for the model as it is posed now, if it was asked for. The ground never rises. */
bool ground_update(studio *set);

/* It is for the lit view alone. */
void ground_show(const studio *set, bool shown);

#endif
