<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="flag" tilewidth="16" tileheight="32" tilecount="4" columns="4">
 <image source="flag.png" width="64" height="32"/>
 <tile id="0">
  <objectgroup id="2">
   <object id="1" x="0" y="29" width="2" height="3"/>
  </objectgroup>
  <animation>
   <frame tileid="0" duration="150"/>
   <frame tileid="1" duration="150"/>
   <frame tileid="2" duration="150"/>
   <frame tileid="3" duration="150"/>
  </animation>
 </tile>
</tileset>
