/* How a mesh or a material tells its users that it has changed, without knowing what they are. */
#ifndef GESSO_SCENE_ASSETS_WATCH_H
#define GESSO_SCENE_ASSETS_WATCH_H

#include "base/list.h"

typedef struct gso_watcher {
    gso_link link;
    void (*changed)(void *user);
    void *user;
} gso_watcher;

static inline void gso_watchers_notify(const gso_list *watchers)
{
    for (gso_link *link = watchers->first; link; link = link->next) {
        const gso_watcher *watcher = GSO_LIST_ITEM(link, gso_watcher, link);
        watcher->changed(watcher->user);
    }
}

#endif
