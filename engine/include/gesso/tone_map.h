/* The curves that bring linear light of any brightness into a display's range. */
#ifndef GESSO_TONE_MAP_H
#define GESSO_TONE_MAP_H

typedef enum gso_tone_map {
    GSO_TONE_MAP_DEFAULT = 0, /* neutral; none for a scene drawn into a float target */
    GSO_TONE_MAP_NEUTRAL = 1, /* Khronos PBR Neutral */
    GSO_TONE_MAP_ACES = 2,
    GSO_TONE_MAP_NONE = 3,
    GSO_TONE_MAP_AGX = 4
} gso_tone_map;

#endif
