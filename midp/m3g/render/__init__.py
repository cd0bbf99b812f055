"""The software renderer: OpenGL 1.3's fixed pipeline, as far as M3G uses it.

In Python, `scene` sorts a tree into submeshes and sprites, and `submesh` hands each to the kernels,
with its state packed by `packing` into the `records`. `target` holds the buffers, and clears them.

    pipeline       the loop over one submesh's triangles, which calls the rest:
    vertex_stage   transforms vertices, and has `lighting` colour them
    clipping       cuts triangles to the view volume
    rasteriser     finds the pixels that a triangle covers, and interpolates its values there
    texturing      samples and blends a texture
    compositing    applies fog, tests alpha and blends into the target

Fragments from many triangles wait in a batch, and each of the later stages is a plain loop over
it. So no loop tests the state for each pixel, and LLVM can vectorise most of them. That changes no
result, since each lane does the same IEEE operations.
"""
