"""Check midp's 3D renderer against Mesa's software OpenGL (Debian's libosmesa6).

M3G is defined in terms of OpenGL 1.3, so a scene can be handed to OpenGL almost as it is. This side
shares no drawing code with midp: it reads scenes through the javadoc's getters alone.

    gl                              the library, through ctypes
    graphics                        a Graphics3D that draws with it
    transforms, vertices, state     nodes, geometry and appearances as OpenGL calls
    quads                           backgrounds and sprites
    scenes/                         what is drawn, a feature at a time
    compare                         drawing a scene with both, and measuring the difference
    pins.json                       a digest of our picture of each scene
"""
