<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="coin" tilewidth="12" tileheight="12" tilecount="4" columns="4">
 <image source="coin.png" width="48" height="12"/>
 <tile id="0" type="coin">
  <animation>
   <frame tileid="0" duration="120"/>
   <frame tileid="1" duration="120"/>
   <frame tileid="2" duration="120"/>
   <frame tileid="3" duration="120"/>
  </animation>
 </tile>
</tileset>
