<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="3" columns="3">
 <image source="tiles.png" width="48" height="16"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
</tileset>
