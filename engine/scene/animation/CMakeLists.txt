target_sources(gesso PRIVATE
    additive.c
    advance.c
    clocks.c
    events.c
    keyframes.c
    kinematics.c
    lookup.c
    mixing.c
    playback.c
    posing.c
    retarget.c
    rig.c
    root_motion.c
    root_travel.c
    sampling.c
    tracks.c
)
