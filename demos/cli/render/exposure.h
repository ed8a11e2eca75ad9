/* Judging the file's own lights, from a small picture of what they light. */
#ifndef GESSO_CLI_RENDER_EXPOSURE_H
#define GESSO_CLI_RENDER_EXPOSURE_H

#include "studio.h"

/* Exposes so that the model is about as bright as the studio would make it: white stays white,
 * where metering would make it grey. Without an environment, the studio also fills in its dark
 * side. */
bool exposure_balance(studio *set, gso_camera camera);

/* Warns if the picture will be nearly white or black. */
bool exposure_check(const studio *set, gso_camera camera);

/* Has a render's automatic exposure settle on the whole view, before that is drawn in tiles. */
bool exposure_settle(const studio *set, gso_render_desc render);

#endif
