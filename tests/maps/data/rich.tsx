<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.12.0" name="art" class="set" tilewidth="2" tileheight="2" spacing="1" margin="1" tilecount="4" columns="2" objectalignment="center" tilerendersize="tile" fillmode="stretch">
 <tileoffset x="0" y="0"/>
 <image source="art.png" trans="030303" width="7" height="7"/>
 <tile id="1" type="foe" probability="1">
  <properties><property name="hp" type="int" value="3"/></properties>
  <animation><frame tileid="1" duration="100"/><frame tileid="3" duration="50"/></animation>
 </tile>
</tileset>
