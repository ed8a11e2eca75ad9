/* Loads a view a little at a time, so that a window can keep showing its progress. Afterwards,
 * drawing into a target of that size allocates nothing and compiles nothing. */
#ifndef WICK_VIEW_LOADING_H
#define WICK_VIEW_LOADING_H

#include "view/view.h"

bool view_is_loaded(const view *self);

/* Any failure that the context has had so far is a failure of this. It may draw into the target. */
gso_result view_load_some(view *self, gso_target target);
gso_result view_draw_loading(const view *self, gso_target target);

#endif
