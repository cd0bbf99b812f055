"""javax.microedition.m3g 1.1 (JSR 184). Each class wraps its `peer`, of that name in `midp.m3g`.

    bridge      how a table of signatures becomes methods that call the peer
    charging    what a call costs in virtual time and in memory
    base        Object3D, Transformable and Transform
    nodes       the scene graph, and RayIntersection
    vertices    vertex arrays and buffers, and index buffers
    images      Image2D, Texture2D and Background
    appearance  Appearance and its other components
    animation   keyframes, tracks and controllers
    graphics3d  Graphics3D
    loader      Loader

Every library module is imported at start-up, so these import `midp.m3g` only as they run. That is
why the constants are written here as well as there.
"""

PACKAGE = "javax/microedition/m3g"
