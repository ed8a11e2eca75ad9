/* What the text of a material's own functions tells of them. It has its includes, and no comments.
 */
#ifndef GESSO_SCENE_ASSETS_OWN_GLSL_H
#define GESSO_SCENE_ASSETS_OWN_GLSL_H

#include <stdbool.h>

typedef struct gso_glsl_span {
    const char *start;
    const char *end;
} gso_glsl_span;

/* Finds one of the functions in a stage's source. The span is empty if the material has none. */
gso_glsl_span gso_own_glsl(const char *source, const char *marker);

bool gso_glsl_mentions(gso_glsl_span text, const char *word);
bool gso_glsl_mentions_view(gso_glsl_span text);

/* Whether the other text has a name that the first declares outside its functions, or defines. */
bool gso_glsl_shares_names(gso_glsl_span declaring, gso_glsl_span other);

/* Whether a vertex function, or a surface or light function, would not work in a compute shader. */
bool gso_glsl_needs_stage(gso_glsl_span text);
bool gso_glsl_needs_fragment_stage(gso_glsl_span text);

#endif
