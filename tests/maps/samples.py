"""Small Tiled maps for the tests to vary. Their art is in the `folder` fixture."""

import base64
import struct

TSX = """<?xml version="1.0" encoding="UTF-8"?>
<tileset name="art" tilewidth="2" tileheight="2" spacing="1" margin="1">
 <image source="art.png" trans="030303"/>
 <tile id="1"><animation><frame tileid="1" duration="100"/><frame tileid="3" duration="50"/>
 </animation></tile>
</tileset>"""
TMX = """<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="3" height="2" tilewidth="2" tileheight="2">
 <tileset firstgid="1" source="sets/art.tsx"/>
 <tileset firstgid="5" name="more" tilewidth="2" tileheight="2">
  <image source="sets/art.png"/></tileset>
 <layer name="ground" width="3" height="2"><data encoding="csv">
1,2,0,
3,4,5
</data></layer>
 <group name="g" offsetx="4" visible="0">
  <layer name="ground" width="3" height="2" offsety="1">
   <data encoding="csv">0,0,0,0,0,1</data></layer>
 </group>
 <objectgroup name="things">
  <object id="1" name="Début" type="spawn" x="2.5" y="3" width="2" height="1">
  <properties><property name="speed" type="float" value="0.1"/></properties></object></objectgroup>
</map>"""
CSV_DATA = '<data encoding="csv">\n1,2,0,\n3,4,5\n</data>'


def cells(layer):
    return [
        [layer.getCell(x, y) for x in range(layer.getColumns())] for y in range(layer.getRows())
    ]


def packed(numbers, compress=bytes):
    return base64.b64encode(compress(struct.pack(f"<{len(numbers)}I", *numbers))).decode()


def changed(old, new):
    """TMX with one piece of its text replaced."""
    assert TMX.count(old) == 1
    return TMX.replace(old, new)
