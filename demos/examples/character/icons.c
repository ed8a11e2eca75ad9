#include "icons.h"

#include <stdio.h>

static const char start[] =
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 48 48' stroke-linejoin='round' "
    "stroke-linecap='round'>"
    "<linearGradient id='gold' x2='.4' y2='1'><stop stop-color='#ffe9a3'/>"
    "<stop offset='1' stop-color='#d18a24'/></linearGradient>"
    "<linearGradient id='shine' x2='.6' y2='1'><stop stop-color='#fff' stop-opacity='.55'/>"
    "<stop offset='.6' stop-color='#fff' stop-opacity='0'/></linearGradient>";

static const char *const bodies[ICON_COUNT] = {
    [ICON_SWORD] = "<g transform='rotate(45 24 24)'>"
                   "<path d='M24-3l4.5 7v28h-9V4z' fill='currentColor'/>"
                   "<path d='M24-3v35h-4.5V4z' fill='#fff' opacity='.6'/>"
                   "<rect x='22' y='35' width='4' height='10' fill='#8a5632'/>"
                   "<path d='M13 30q11 4 22 0l-1 5q-10 3-20 0z' fill='url(#gold)'/>"
                   "<circle cx='24' cy='46' r='3.3' fill='url(#gold)'/></g>",
    [ICON_SHIELD] = "<path id='a' d='M24 4q8 5 17 5c1 18-5 29-17 35C12 38 6 27 7 9q9 0 17-5z' "
                    "fill='currentColor' stroke='url(#gold)' stroke-width='3'/>"
                    "<path d='M24 6v36C13 36 8 26 8.5 10.5q8-.5 15.5-4.5z' fill='url(#shine)'/>"
                    "<path d='M24 13l3 7 7 3-7 3-3 8-3-8-7-3 7-3z' fill='#fff'/>",
    [ICON_POTION] =
        "<path d='M20 9v9a13.5 13.5 0 1 0 8 0V9z' fill='#cfe3ff' fill-opacity='.2' "
        "stroke='#cfe3ff' stroke-width='1.6'/>"
        "<path d='M13.2 28q5-3 10.8 0t10.8 0a11.2 11.2 0 1 1-21.6 0z' fill='currentColor'/>"
        "<rect x='18.5' y='4' width='11' height='6' rx='2' fill='#b07a4a'/>"
        "<g fill='#fff' opacity='.6'><circle cx='20' cy='34' r='2'/>"
        "<circle cx='27' cy='37' r='1.2'/></g>",
    [ICON_GEM] = "<path d='M14 8h20l9 11-19 23L5 19z' fill='currentColor'/>"
                 "<path d='M14 8l3 11H5zm10 0l7 11H17z' fill='#fff' opacity='.55'/>"
                 "<path d='M17 19h14l-7 23zM34 8l9 11H31z' fill='#fff' opacity='.25'/>"
                 "<path d='M31 19h12L24 42z' opacity='.25'/>",
    [ICON_KEY] = "<path d='M21 21l20 20m-8-8l-5 5m10 0l-4 4M15 6a9 9 0 1 0 .01 0z' fill='none' "
                 "stroke='url(#gold)' stroke-width='4'/>"
                 "<circle cx='15' cy='15' r='4' fill='currentColor'/>",
    [ICON_SCROLL] = "<path d='M11 9h26v30H11z' fill='#efdcb0'/>"
                    "<path d='M9 9h30M9 39h30' stroke='#c9a968' stroke-width='6'/>"
                    "<path d='M16 18h16m-16 5h16m-16 5h8' stroke='#8a6f3e' stroke-width='1.6'/>"
                    "<circle cx='31' cy='31' r='4.5' fill='currentColor'/>",
    [ICON_RING] =
        "<circle cx='24' cy='30' r='12' fill='none' stroke='url(#gold)' stroke-width='4.5'/>"
        "<path d='M19 5h10l4 6-9 10-9-10z' fill='currentColor'/>"
        "<path d='M19 5h10l4 6H15z' fill='#fff' opacity='.45'/>",
    [ICON_COIN] = "<circle cx='24' cy='24' r='22' fill='url(#gold)'/>"
                  "<circle cx='24' cy='24' r='16' fill='none' stroke='#a86a14' stroke-width='2.5'/>"
                  "<path d='M24 13l7 11-7 11-7-11z' fill='#a86a14'/>",
    [ICON_FLAME] =
        "<path d='M25 3c1 11 14 14 14 27a15 15 0 0 1-30 0q0-8 6-13 0 6 4 7c-2-9 1-16 6-21z' "
        "fill='currentColor'/>"
        "<path d='M25 24c1 6 6 7 6 13a7 7 0 0 1-14 0c0-6 6-7 8-13z' fill='#ffeeb0'/>",
    [ICON_BOLT] = "<path d='M29 3L10 27h12l-4 18 20-26H26z' fill='currentColor'/>"
                  "<path d='M29 3L10 27h12l-4 18 20-26H26z' fill='url(#shine)'/>",
    [ICON_FROST] = "<g stroke='currentColor' stroke-width='3' fill='none'>"
                   "<path id='a' d='M24 4v40M18 8l6 6 6-6M18 40l6-6 6 6'/>"
                   "<use href='#a' transform='rotate(60 24 24)'/>"
                   "<use href='#a' transform='rotate(120 24 24)'/></g>",
    [ICON_LEAF] = "<path d='M41 6C16 6 5 20 12 36c17 7 30-6 29-30z' fill='currentColor'/>"
                  "<path d='M7 42q9-16 25-26M19 27v-8m0 8h9' fill='none' stroke='#e2ffd9' "
                  "stroke-width='2.2'/>",
};

gso_svg icon_create(gso_context *ctx, icon_name name)
{
    char file[2048];
    const int size = snprintf(file, sizeof file, "%s%s</svg>", start, bodies[name]);
    return gso_svg_create(ctx,
                          &(gso_svg_desc){.data = file, .size = (size_t)size, .label = "icon"});
}
