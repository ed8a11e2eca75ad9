/* The particle emitters. A size is the flame's width in metres. */
#ifndef WICK_ART_EFFECTS_H
#define WICK_ART_EFFECTS_H

#include <gesso/particles.h>

gso_emitter_desc flame_effect(float size);
gso_emitter_desc smoke_effect(float size);
gso_emitter_desc spark_effect(float size);
gso_emitter_desc halo_effect(void);
gso_emitter_desc firefly_effect(void);
gso_emitter_desc leaf_fall_effect(void);

/* These wait for gso_emitter_burst() or gso_emitter_start(). */
gso_emitter_desc dust_effect(void);
gso_emitter_desc splash_effect(void);
gso_emitter_desc glitter_effect(void);
gso_emitter_desc firework_effect(void);
gso_emitter_desc sky_lantern_effect(gso_mesh lantern, gso_material material);

#endif
