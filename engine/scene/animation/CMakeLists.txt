target_sources(gesso PRIVATE
    keyframes.c
    playback.c
    posing.c
    rig.c
    sampling.c
    tracks.c
)
