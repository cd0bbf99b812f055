"""M3G 1.1 (JSR 184), the 3D API of J2ME phones, with a software renderer.

The classes have Java's names and methods. They know nothing of the JVM, whose wrappers are in
`midp/jvm/library/jsr/m3g`, and none is public. Arguments are trusted to have the types that Java
gives them, but any value may come, NaN included.

A game can see every result, so all arithmetic is IEEE's +, -, *, / and square root, in a fixed
order. That rules out `**`, `sum` of floats, `math`'s other functions, and numpy's `@` and sums.

    object3d, transformable, node                   the base classes
    group, camera, light, mesh, sprite              the scene graph
    vertices, image, texture, appearance, background    what nodes are made of
    morphing, skinning/                             meshes that change shape
    matrix, quaternion, transform                   the mathematics
    animation/, alignment, picking/                 operations on a scene
    loader/                                         .m3g files
    graphics3d, render/                             drawing
    limits, work                                    what a scene may hold, and a call may do
"""
