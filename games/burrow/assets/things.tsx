<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="16" tileheight="16" tilecount="17" columns="17">
 <image source="things.png" width="272" height="16"/>
 <tile id="5" type="beetle"/>
 <tile id="9" type="spitter"/>
 <tile id="11" type="carrot"/>
 <tile id="12" type="mushroom"/>
 <tile id="14" type="lantern"/>
</tileset>
